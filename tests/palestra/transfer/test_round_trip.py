"""A campaign with one of everything, and every kind of secret, is moved into its own site."""

from datetime import timedelta

import pytest
from django.core.files.storage import default_storage
from django.db import transaction
from django.test import override_settings
from django.utils import timezone

from campaigns.accounts.models import User
from campaigns.lore.models import LoreSettings
from campaigns.lore.services import create_page
from campaigns.models import Role
from campaigns.notes.services import save_note
from campaigns.pictures.services import set_banner, upload_picture
from combat.fights.services.posts import post_story
from combat.models import Bookmark, Fight, Post
from combat.models.deadlines import Deadlines
from combat.models.scene_fights import SceneFight
from combat.models.standings import Result
from palestra.transfer import tables
from palestra.transfer.tables import TABLES
from tests.combat.duels import script_dice
from tests.every_address.planting import READERS, SecretWorld
from tests.every_address.world import WEBHOOK_HOST, picture
from tests.palestra.transfer.files import Unpacked, exported, follow, imported

pytestmark = [pytest.mark.django_db, pytest.mark.slow]

# What each plain key points at, said again here so that the test does not lean on what it tests.
PLAIN_KEYS = {
    "warrior_id": "warriors.Warrior",
    "fight_id": "combat.Fight",
    "scene_post_id": "campaigns.ScenePost",
    "tournament_id": "combat.Tournament",
    "reads_after": "campaigns.ScenePost",
    "read_to": "campaigns.ScenePost",
}
# Counters, caches and clocks, which begin again.
RESET = {"revision", "token", "due", "remind_at", "clock_key", "clock_hours", "clock_since", "clock_bank"}
# What its arrival changes in a fight that is not over.
ON_ARRIVAL = {"seed", "commitment", "earlier_commitments", "updated", "waiting_since"}
ON_PAUSE = {
    "pause",
    "paused_until",
    "paused_for",
    "waits_for",
    "waits_for_referee",
    "question",
    "thread_length",
}


@pytest.fixture(scope="module")
def world(django_db_setup, django_db_blocker):
    with (
        django_db_blocker.unblock(),
        pytest.MonkeyPatch.context() as patch,
        override_settings(WEBHOOK_HOSTS=[WEBHOOK_HOST]),
        transaction.atomic(),
    ):
        world = SecretWorld(script_dice(patch))
        # This world's dice are scripted, so they follow from no seed.
        patch.setattr("combat.verification.audit._dice", lambda *fight: ())
        world.plant()
        _add_the_rest(world)
        yield world
        transaction.set_rollback(True)


def _add_the_rest(world):
    campaign, by_referee = world.campaign, {"user": world.referee, "campaign": world.campaign}
    world.unposted = upload_picture(user=world.player, campaign=campaign, upload=picture(), alt="Unposted")
    chart = upload_picture(upload=picture(), alt="A chart", **by_referee)
    create_page(title="Charts", text=chart.markup, **by_referee)
    set_banner(picture=chart, place=world.place.key, **by_referee)
    save_note(text="My own pad", **by_referee)
    post_story(user=world.owner, fight=world.live, text="[secret dice=markerhiddendicex]1d6[/dice] Hm.")
    world.allowed["markerhiddendicex"] = {"referee"}
    Deadlines.objects.create(campaign=campaign, turn_hours=5)
    LoreSettings.objects.create(campaign=campaign, players_edit=True)
    world.scene.waits_for.add(world.owner)
    world.scene.bookmarks.update_or_create(user=world.referee, defaults={"read_to": world.scene_post.pk})
    Bookmark.objects.create(fight=world.live, user=world.referee, read=2)
    SceneFight.objects.create(fight=world.closed, scene=world.scene, opening=world.scene_post)
    world.scar.scene_post_id = world.scene_post.pk
    world.scar.save()
    campaign.prizes.create(title_en="Promised", tournament_id=world.running.pk, fight_id=world.closed.pk)
    campaign.weapons.filter(key="gladius").update(winner=world.red)
    result = Result.objects.filter(warrior=world.red).first()
    result.memo["mending"] = [[world.scar.pk, 9]]
    result.save()
    world.live.combatants.update(preferences={"reaction": "dodge"}, orders=[])
    # Dates that differ from the moment of the import.
    for table in TABLES:
        for field in table.model._meta.concrete_fields:
            if getattr(field, "auto_now", False) or getattr(field, "auto_now_add", False):
                table.rows_of(campaign).update(**{field.name: timezone.now() - timedelta(days=3)})


class Dump:
    """Every field of every row, with each id replaced by its row's place among the campaign's."""

    def __init__(self, campaign):
        self.campaign = campaign
        self.rows = {table: list(self._rows_of(table)) for table in TABLES}
        self.places = {
            (table.label, row.pk): place
            for table, rows in self.rows.items()
            for place, row in enumerate(rows)
        }
        self.keys = {one.key: f"key{place}" for place, one in enumerate(self.rows[tables.NAMED["pictures"]])}

    def _rows_of(self, table):
        rows = table.rows_of(self.campaign)
        if table.model is Post:
            rows = rows.exclude(act=Post.Act.MOVED)
        return rows.order_by(*([table.path] if table.with_fight else []), "pk")

    def tables(self):
        return {table.name: [self._row(table, row) for row in rows] for table, rows in self.rows.items()}

    def _row(self, table, row):
        skipped = {"id", "campaign", *RESET}
        if isinstance(row, Fight):
            skipped |= ON_ARRIVAL if row.status in Fight.OPEN else set()
            skipped |= ON_PAUSE if row.status in Fight.UNDER_WAY else set()
        fields = [one for one in table.model._meta.concrete_fields if one.name not in skipped]
        return {one.name: self._value(row, one, getattr(row, one.attname)) for one in fields}

    def _value(self, row, field, value):
        if field.name == "face" and field.null:
            return value or row.pk
        if not value or field.related_model is User:
            return value or None
        if field.is_relation:
            return self.places[field.related_model._meta.label, value]
        if field.name in PLAIN_KEYS or field.name == "row_id":
            return self.places[PLAIN_KEYS.get(field.name) or row.model, value]
        if field.name == "memo":
            hands = [key and self.places["warriors.Weapon", key] for key in value["hands"]]
            mending = [(self.places["warriors.Injury", key], weeks) for key, weeks in value["mending"]]
            return value | {"hands": hands, "mending": mending}
        if field.get_internal_type() == "FileField":
            with default_storage.open(value.name) as file:
                return file.read()
        if isinstance(value, str):
            for key, name in self.keys.items():
                value = value.replace(key, name)
        return value


def test_a_round_trip_loses_only_what_is_the_players_own(world):
    content = exported(world.referee, world.campaign)
    assert set(Unpacked(content).rows) == {table.name for table in TABLES}
    moved = imported(content, world.referee)
    follow(moved, *(User.objects.get(username=str(one)) for one in moved.placeholders.all()))

    others = {"user__in": User.objects.exclude(pk=world.referee.pk)}
    for name in ("bookmarks", "scene_bookmarks"):
        tables.NAMED[name].rows_of(world.campaign).filter(**others).delete()
    world.campaign.notes.filter(owner=world.owner).delete()
    world.campaign.pictures.filter(pk=world.unposted.pk).delete()
    unset = {"preferences": {}, "queued": None, "queued_text": "", "queued_readers": None}
    world.live.combatants.update(**unset)
    before, after = Dump(world.campaign).tables(), Dump(moved).tables()
    differences = [
        (name, field, old[field], new[field])
        for name in before
        for old, new in zip(before[name], after[name], strict=True)
        for field in old
        if old[field] != new[field]
    ]
    assert not differences, differences
    roles = dict(world.campaign.members.values_list("user", "role")) | {world.ben.pk: Role.PLAYER}
    assert dict(moved.members.values_list("user", "role")) == roles
    assert list(User.objects.filter(is_active=False)) == [world.placeholder.user]


@pytest.mark.parametrize("role", ["referee", "ben"])
def test_the_file_has_the_secrets_that_its_referee_may_read_and_no_others(world, role):
    file = Unpacked(exported(getattr(world, role), world.campaign))
    assert {one for one in world.allowed if one in file.text} == {
        marker for marker, readers in world.allowed.items() if role in readers
    }
    people = [user for name in READERS if (user := getattr(world, name))]
    never = [world.invitation.token, world.claim.token, world.subscription.feed_token, WEBHOOK_HOST]
    never += [*(user.email for user in people), *(user.password for user in people), world.unposted.key]
    never += world.campaign.fights.exclude(status__in=Fight.FINISHED).values_list("seed", flat=True)
    assert [secret for secret in never if secret in file.text] == []
    assert sum(bool(one["preferences"]) for one in file.rows["fighters"]) == (role == "ben")
    assert ("My own pad" in file.text) == (role == "referee")
    imported(exported(getattr(world, role), world.campaign))


def test_the_pages_of_a_moved_campaign_open_before_anyone_has_followed_it(world):
    moved = imported(exported(world.referee, world.campaign), world.outsider)
    things = [moved, *moved.fights.all(), *moved.warriors.all(), *moved.scenes.all(), *moved.seasons.all()]
    paths = [one.get_absolute_url() for one in (*things, *moved.tournaments.all(), *moved.lore_pages.all())]
    paths += [
        "/",
        "/desk/",
        *(f"/campaigns/{moved.pk}/{page}/" for page in ("members", "awaited", "pictures")),
    ]
    assert {
        path: code for path in paths if (code := world.get(world.outsider, path).status_code) != 200
    } == {}
    shown = moved.pictures.get(alt="A jug")
    assert world.get(None, shown.get_absolute_url()).status_code == 200
    assert shown.key != world.picture.key
    assert shown.key in world.get(None, moved.scenes.get(title="The inn").get_absolute_url()).text
