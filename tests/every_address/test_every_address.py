"""Every address against every role, with its campaign's ids and with another's, and every control shown."""

from dataclasses import replace
from functools import cache
from operator import attrgetter

import pytest
from django.db import connection, transaction
from django.test import override_settings
from django.urls import get_resolver, resolve, reverse

from campaigns.models import Campaign, Member, Role
from combat.models.fights import today
from palestra.api.models import Token
from palestra.arena.services.duels import meet_anyone
from palestra.leaving.services import archive_campaign
from palestra.practice.services import practise
from tests.combat.duels import script_dice
from tests.every_address.api_table import API
from tests.every_address.controls import Controls
from tests.every_address.crawling import Crawl
from tests.every_address.filling import filled
from tests.every_address.table import BARE, OPERATOR, PREVIEWED, REFEREE, ROLES, TABLE
from tests.every_address.visiting import Caller, Visitor
from tests.every_address.world import WEBHOOK_HOST, World
from tests.palestra.api.calling import token_for
from tests.palestra.arena.climbers import Climber

pytestmark = pytest.mark.django_db

SITE_WIDE = {address.name for address in TABLE if not address.of}


@pytest.fixture(scope="module")
def worlds(django_db_setup, django_db_blocker):
    """Twin campaigns, by whether each is public. One's referee is the other's foreign referee."""
    with (
        django_db_blocker.unblock(),
        pytest.MonkeyPatch.context() as patch,
        override_settings(WEBHOOK_HOSTS=[WEBHOOK_HOST]),
        transaction.atomic(),
    ):
        faces = script_dice(patch)
        made = {public: World(faces, public) for public in (True, False)}
        for public, world in made.items():
            world.anonymous, world.foreign_referee = None, made[not public].referee
            world.visitors = {role: Visitor(getattr(world, role)) for role in ROLES}
            users = [getattr(world, role) for role in ROLES]
            world.callers, world.readers = (
                [Caller(user and token_for(user, may_play), signed_in=world.referee) for user in users]
                for may_play in (True, False)
            )
        Token.objects.update(last_used=today())
        # Or PostgreSQL would check all these rows' keys again at the end of every test.
        connection.check_constraints()
        yield made
        transaction.set_rollback(True)


def argument(world, word):
    if not word[0].isalpha():
        return word.strip("'")
    thing = attrgetter(word)(world)
    return getattr(thing, "pk", thing)


def path_of(world, name, *words):
    return reverse(name, args=[argument(world, word) for word in words])


def sender_of(address):
    """The last role that may post. An import's preview is the one form that is answered with a page."""
    last = address.post.rfind("W" if address.post != REFEREE else "R")
    return ROLES[last] if last >= 0 else None


@cache
def presses_on(visitor, page):
    return Controls(page, visitor.get(page).response.text).presses


def data_for(world, address):
    sender, path = sender_of(address), path_of(world, address.name, *address.of.split())
    if address.on == BARE or not sender:
        return address.data or {}
    page = path_of(world, *address.on.split()) if address.on else path
    visitor = world.visitors[sender]
    presses = presses_on(visitor, page)
    if address.button == PREVIEWED:
        preview = visitor.post(path, data_for(world, replace(address, button="")))
        presses = Controls(page, preview.response.text).presses
    for press in presses:
        marks = {"", *press.data, *press.button.values(), *press.form.fields.get("act", ())}
        if press.action == path and address.button in marks:
            return filled(world, press) | (address.data or {})
    raise AssertionError(f"{page} shows the {sender} no form for {address}")


def routes(patterns, prefix=""):
    for pattern in patterns:
        route = prefix + str(pattern.pattern).removeprefix("^")
        yield from routes(pattern.url_patterns, route) if hasattr(pattern, "url_patterns") else [route]


def test_every_address_is_listed(worlds):
    listed = {resolve(path_of(worlds[True], one.name, *one.of.split())).route for one in (*TABLE, *API)}
    assert set(routes(get_resolver().url_patterns)) - listed == set(), "Add these to table.py."


def test_the_health_check_answers_everyone_alike(worlds):
    """It is no pattern: a middleware answers it, before the session is read."""
    visits = [visitor.get("/healthz") for visitor in worlds[False].visitors.values()]
    assert len({(visit.response.status_code, visit.response.text) for visit in visits}) == 1
    assert (visits[0].response.json()["database"], [one.changed for one in visits if one.changed]) == (
        "ok",
        [],
    )


# The inbox marks its notices as read, and allauth files the user's address when he first lists his own.
ON_OPENING = {"inbox": {"notices_notice"}, "account_email": {"account_emailaddress"}}
# A zip is queued when it is asked for, and marked once it is downloaded.
ON_OPENING |= {"campaign_zip": {"jobs_job"}, "job_file": {"jobs_job"}}
# A scene notes how far its reader has got, which settles his notices of it.
ON_OPENING |= {name: {"campaigns_scenereader", "notices_notice"} for name in ("scene", "talk")}
# These stand for the rest in `make test`.
SMOKE = {"fight", "decide", "scene", "warrior", "campaign"}
# The public campaign takes every address to both databases. The other crawls repeat its queries.
ONE_DATABASE = pytest.mark.any_database
CASES = [
    pytest.param(
        address,
        public,
        id=f"{address}, {'public' if public else 'private'}",
        marks=[*([] if address.name in SMOKE else [pytest.mark.slow]), *([] if public else [ONE_DATABASE])],
    )
    for address in TABLE
    for public in ((True, False) if address.of else (True,))
]


@pytest.mark.parametrize(("address", "public"), CASES)
def test_each_role_gets_its_answer(worlds, address, public):
    world = worlds[public]
    path, data = path_of(world, address.name, *address.of.split()), data_for(world, address)
    gets = [visitor.get(path) for visitor in world.visitors.values()]
    posts = [visitor.post(path, data) for visitor in world.visitors.values()]
    answers = tuple("".join(visit.answer for visit in visits) for visits in (gets, posts))
    assert answers == address.answers(public), (answers, {error for one in posts for error in one.errors})
    own = ON_OPENING.get(address.name, set())
    assert [
        visit.changed - own for visit in gets + posts if visit.answer != "W" and visit.changed - own
    ] == []
    if not public and not address.by_token:
        refusals = [one.response for one in (*gets[:3], *posts[:3])]
        assert not any(world.campaign.name in response.text for response in refusals)


@pytest.mark.parametrize("public", [True, pytest.param(False, marks=ONE_DATABASE)], ids=["public", "private"])
@pytest.mark.parametrize("address", API, ids=str)
@pytest.mark.slow
def test_each_roles_token_gets_its_answer(worlds, address, public):
    world = worlds[public]
    path, data = (
        path_of(world, address.name, *address.of.split()),
        address.data(world) if address.data else {},
    )
    gets = [caller.get(path) for caller in world.callers]
    posts = [caller.post(path, data) for caller in world.callers]
    answers = tuple("".join(visit.answer for visit in visits) for visits in (gets, posts))
    assert answers == address.answers(public), {one.response.text[:200] for one in posts}
    assert [visit.changed for visit in gets + posts if visit.answer != "W" and visit.changed] == []
    assert all(visit.response.json() for visit in gets + posts)


@pytest.mark.parametrize("address", [one for one in API if "W" in one.post], ids=str)
@pytest.mark.parametrize("obstacle", ["only reads", "is forbidden", "archived"])
@pytest.mark.slow
def test_a_token_writes_nothing_where_it_may_not(worlds, address, obstacle):
    world = worlds[True]
    path, data = path_of(world, address.name, *address.of.split()), address.data(world)
    Campaign.objects.update(forbids_tokens=obstacle == "is forbidden", archived=obstacle == "archived")
    caller = (world.readers if obstacle == "only reads" else world.callers)[address.post.rfind("W")]
    visit = caller.post(path, data)
    assert (visit.answer, visit.changed) == ("409" if obstacle == "archived" else "x", set())


@pytest.mark.parametrize("address", [one for one in TABLE if "W" in one.post], ids=str)
@pytest.mark.slow
@ONE_DATABASE
def test_a_form_sent_twice_takes_effect_once(worlds, address):
    world = worlds[True]
    path, data = path_of(world, address.name, *address.of.split()), data_for(world, address)
    second = world.visitors[sender_of(address)].post_twice(path, data)
    assert (second.changed, second.errors) == (set(), [])
    assert second.response.status_code in (200, 302)


EDITS = [
    "pad",
    "scene_notes",
    "warrior_notes",
    "preferences",
    "device",
    "discord_mention",
    "campaign_settings",
    "house_rules",
    "deadlines",
    "epitaph",
    "outfit",
    "keep_warrior",
    "hand_over",
    "edit_weapon",
    "edit_armour",
    "edit_style",
    "propose_style",
    "training_points",
    "edit_post",
    "fight_orders",
    "fight_clock",
    "amend_warrior",
    "edit_stunt",
    "character",
    "edit_scene",
    "recruiting",
    "scene_waits",
    "edit_scene_post",
]


@pytest.mark.parametrize("name", EDITS)
def test_an_edit_says_what_it_was_drawn_with(worlds, name):
    address = next(one for one in TABLE if one.name == name)
    assert data_for(worlds[True], address)["drawn"] != [""]


@pytest.fixture
def twins(worlds):
    """Everyone who may do a thing in the first may do it in the second, so only the ids can be at fault."""
    ours, theirs = worlds[True], worlds[False]
    for user, role in ((ours.referee, Role.REFEREE), (ours.owner, Role.PLAYER), (ours.player, Role.PLAYER)):
        Member.objects.create(campaign=theirs.campaign, user=user, role=role)
        other = {ours.owner: theirs.owner, ours.player: theirs.player}.get(user)
        theirs.campaign.warriors.filter(owner=other, owner__isnull=False).update(owner=user)
    return ours, theirs


NESTED = [one for one in TABLE if len(words := one.of.split()) == 2 and words[1].isidentifier()]


@pytest.mark.parametrize("address", [one for one in NESTED if "ruling" not in one.of], ids=str)
@pytest.mark.slow
@ONE_DATABASE
def test_another_campaigns_id_in_the_path_is_refused(twins, address):
    (ours, theirs), (outer, inner) = twins, address.of.split()
    path = reverse(address.name, args=[argument(ours, outer), argument(theirs, inner)])
    data, visitor = data_for(ours, address), ours.visitors[sender_of(address) or "referee"]
    for visit in (visitor.get(path), visitor.post(path, data)):
        assert (visit.answer in "-.>?", visit.changed) == (True, set())


# What one database takes and the other fails on: numbers too big for a column, NUL and long strings.
AWKWARD_NUMBERS = ["9" * 30, str(2**31), "40000"]
AWKWARD_TEXTS = ["a%00b", "x" * 600]
# An unknown value in a path gets a 404. These answer an unknown last value otherwise, by GET and by POST.
ANSWERS_TO_UNKNOWN = {
    # They say that the key has expired, or that the thing is gone.
    "account_confirm_email": "R-",
    "account_reset_password_from_key": "RR",
    "accept_join_request": ".?",
    "decline_join_request": ".?",
    "change_role": ">>",
    "remove_member": ">>",
    "amend_ruling": "R?",
    # They forbid any fighter but the player's own.
    "fight_phrase": ".x",
    "fight_preferences": ".x",
    "fight_style": ".x",
    "fight_draw": ".x",
    "fight_orders": "xx",
    "fight_sensibly": ".x",
}


# Every number is a face, and no database is asked for it.
LOOKED_UP = [one for one in TABLE if one.of and one not in OPERATOR and one.name != "face"]


@pytest.mark.parametrize("address", LOOKED_UP, ids=str)
@pytest.mark.slow
def test_no_address_crashes(worlds, address):
    """One value in the path is awkward. The rest of the request is real, so only that value is refused."""
    world, role = worlds[True], sender_of(address) or ("owner" if address.get[-1] == "-" else "referee")
    visitor, data = world.visitors[role], data_for(world, address)
    real = [argument(world, word) for word in address.of.split()]
    path = reverse(address.name, args=real)

    def answers(path):
        return visitor.get(path).answer + visitor.post(path, data).answer

    usual = answers(path)
    assert usual == "".join(letters[ROLES.index(role)] for letters in address.answers(public=True))
    assert set(usual) - set(".-"), "The real ids must lead somewhere."
    not_found = "".join("." if one == "." else "-" for one in usual)
    wrong = {}
    for place, value in enumerate(real):
        is_last = place == len(real) - 1 or address.by_token
        refused = ANSWERS_TO_UNKNOWN.get(address.name, not_found) if is_last else not_found
        is_number = isinstance(value, int) or address.of.split()[place].isdigit()
        marked = reverse(address.name, args=[*real[:place], "987654321", *real[place + 1 :]])
        for awkward in AWKWARD_NUMBERS if is_number else AWKWARD_TEXTS:
            found = answers(marked.replace("987654321", awkward))
            # Most patterns match no path with a NUL in it.
            if found != refused and not ("%00" in awkward and found == "--"):
                wrong[place, awkward[:10]] = found
    assert wrong == {}


NOT_IDS = ("token", "next", "picture", "phrase", "drawn")


@pytest.fixture(scope="module")
def foreign_fields(worlds):
    """For each id in a form: the address, what the form sends, and that field as the twin has it."""
    found = []
    for address in TABLE:
        # Declining a summons reads none of the loadout that its form sends along.
        is_read = (address.name, address.button) != ("summons", "decline")
        if address.of and not address.by_token and "W" in address.post and is_read:
            ours, theirs = (data_for(worlds[public], address) for public in (True, False))
            differing = {key: value for key, value in theirs.items() if ours.get(key) != value}
            ids = {key: value for key, value in differing.items() if key not in NOT_IDS and value != [""]}
            # Where the id is in a field's name, the twin's field takes the place of ours.
            shared = {key: value for key, value in ours.items() if key in theirs}
            found += [(address, ours if key in ours else shared, {key: value}) for key, value in ids.items()]
    return found


@pytest.mark.slow
@ONE_DATABASE
def test_another_campaigns_id_in_a_form_is_refused(foreign_fields, twins):
    ours, taken = twins[0], []
    for address, data, foreign in foreign_fields:
        path = path_of(ours, address.name, *address.of.split())
        visit = ours.visitors[sender_of(address)].post(path, data | foreign)
        if visit.changed or visit.answer not in "x-?>":
            taken.append((str(address), foreign, visit.answer))
    assert not taken, "\n".join(map(str, taken))
    assert {"warrior", "rival", "main", "match", "result", "original", "injury"} <= {
        key for _address, _data, foreign in foreign_fields for key in foreign
    }


@pytest.mark.parametrize("role", [role for role in ROLES if role != "foreign_referee"])
@pytest.mark.slow
@ONE_DATABASE
def test_every_control_shown_works(worlds, role):
    crawl = Crawl(worlds[True], role).start_at("/")
    assert not crawl.faults, "\n".join(crawl.faults)
    assert {"fight", "warrior", "tournament", "season"} <= crawl.reached


@pytest.mark.parametrize("role", ["owner", "referee"])
@pytest.mark.slow
@ONE_DATABASE
def test_every_control_shown_in_an_archived_campaign_works(worlds, role):
    world = worlds[True]
    archive_campaign(user=world.referee, campaign=Campaign.objects.get(pk=world.campaign.pk))
    crawl = Crawl(world, role, skipping=SITE_WIDE).start_at(world.campaign.get_absolute_url())
    assert not crawl.faults, "\n".join(crawl.faults)
    assert "fight" in crawl.reached


@pytest.mark.parametrize("role", ["anonymous", "outsider", "player"])
@pytest.mark.slow
@ONE_DATABASE
def test_every_control_shown_in_the_arena_works(worlds, role, monkeypatch):
    world, dice = worlds[True], script_dice(monkeypatch)
    Climber(user=world.outsider).begin().win(dice)
    rival = Climber().begin().win(dice)
    meet_anyone(user=rival.user, career=rival.career)
    Climber(user=world.player).begin("martial")
    skipping = {name for name in SITE_WIDE if not name.startswith("arena")} | {"campaign", "rulebook"}
    crawl = Crawl(world, role, skipping=skipping).start_at("/arena/")
    assert not crawl.faults, "\n".join(crawl.faults)
    assert {"arena_board", "arena_duels", "warrior", "fight"} <= crawl.reached


@pytest.mark.slow
@ONE_DATABASE
def test_every_control_shown_in_a_practice_duel_works(worlds):
    world = worlds[False]
    fight = practise(user=world.outsider, school="swordsman")
    crawl = Crawl(world, "outsider", skipping=SITE_WIDE).start_at(fight.get_absolute_url())
    assert not crawl.faults, "\n".join(crawl.faults)
    assert "decide" in crawl.reached
