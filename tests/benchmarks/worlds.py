"""Fills a database for the benchmarks, through the real services, and prints what a browser needs."""

# ruff: noqa: E402 (models can be imported only once Django is set up)

import json
import os
import random
import sys
from datetime import timedelta

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "palestra.settings"
django.setup()

from django.core.management import call_command
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext

from campaigns.accounts.models import User
from campaigns.models import Role, ScenePost
from campaigns.notices.models import Notice
from campaigns.scenes.services.posts import post_in_scene
from campaigns.scenes.services.scenes import open_scene
from combat.challenges.services.duels import accept, challenge
from combat.challenges.services.places import Candidate
from combat.engine.decisions import Answer, Option
from combat.engine.state import Terms
from combat.fights.services.playing import answer
from combat.fights.services.posts import post_story
from combat.models import Combatant, Event, Fight, Post
from combat.narration.labels import RULING
from combat.selectors.fights import part_in
from combat.tournaments import services as tournaments
from palestra.arena.models import Career
from palestra.arena.rules.schools import ARMED
from palestra.arena.services.bouts import begin_bout
from palestra.arena.services.duels import meet_anyone
from palestra.arena.services.founding import ensure_arena
from palestra.search.services import catch_up
from tests.benchmarks.browser import PROSE
from tests.factories import CampaignFactory, WarriorFactory
from warriors.models import Change
from warriors.rules.body import CHARACTERISTICS

# So hardy that a fight lasts as long as it is measured, though blows land and wound as usual.
HARDY = dict.fromkeys(CHARACTERISTICS, 12) | {"str": 3, "con": 400, "siz": 500}


class World:
    terms = Terms(100)

    def __init__(self, campaign=None):
        self.campaign = campaign or CampaignFactory(automatic_rulings=list(RULING))
        self.campaign.house_rules["damage_modifiers"]["rows"] = [[1000, "0"]]
        self.campaign.save()
        self.sessions = {}
        self.referee = self.member(Role.PLAYER if self.campaign.arena else Role.REFEREE)

    def member(self, role=Role.PLAYER):
        user = User.objects.create(username=f"player{User.objects.count()}", language="en", time_zone="UTC")
        self.campaign.members.create(user=user, role=role)
        self.sessions[user.pk] = self.client(user).cookies["sessionid"].value
        return user

    def client(self, user):
        client = Client(SERVER_NAME="127.0.0.1")
        client.force_login(user)
        return client

    def warrior(self, defence_training=-362, **traits):
        kit = {"main": "broadsword", "off": "round_shield"}
        kit = {slot: self.campaign.weapons.get(key=key) for slot, key in kit.items()}
        kit["armour"] = self.campaign.armours.get(key="hard_leather")
        owner = self.member()
        return WarriorFactory(
            campaign=self.campaign,
            owner=owner,
            characteristics=HARDY | traits,
            defence_training=defence_training,
            **kit,
        )

    def begin(self, first, second):
        first.refresh_from_db()
        fight = challenge(user=first.owner, entry=Candidate(first), rival=second, terms=self.terms)
        accept(user=second.owner, fight=fight, entry=Candidate(second))
        return fight

    def answer(self, fight, option=None):
        part = part_in(self.referee, fight)
        user, asked = part.awaited.player if part.awaited else self.referee, part.state.decision
        reply, text = Answer(asked.id, option or asked.default), f"{PROSE}({fight.pk}, {asked.id})"
        answer(user=user, fight=fight, reply=reply, text=text)

    def duel(self, posts, turns_in=1):
        """One post in every `turns_in` is a turn, since no duel has room for 500 of them."""
        fight = self.begin(self.warrior(), self.warrior())
        while fight.thread_length < posts:
            if fight.thread_length % turns_in:
                post_story(user=fight.waits_for, fight=fight, text=PROSE)
            else:
                self.answer(fight)
        return fight

    def past(self, total):
        """Ten duels among twenty warriors are fought and closed, and their rows copied up to the total."""
        fought = []
        for _ in range(10):
            fought.append(fight := self.begin(self.warrior(), self.warrior()))
            for option in (None, Option("yield"), None):
                self.answer(fight, option)
        for fight in fought:
            _copy(fight, total // len(fought) - 1)
        return fought[0].combatants.first()

    def queries(self, user, path, **headers):
        client = self.client(user)
        client.get(path, headers=headers)
        with CaptureQueriesContext(connection) as queries:
            assert client.get(path, headers=headers).status_code < 300
        return len(queries)


def cloned(row, **changes):
    values = {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}
    return type(row)(**values | {"id": None} | changes)


def _copy_with_events(fight, times):
    posts, events = list(fight.posts.all()), list(fight.events.all())
    for copy in Fight.objects.bulk_create(cloned(fight) for _ in range(times)):
        Combatant.objects.bulk_create(
            cloned(row, fight_id=copy.pk, engaged=False) for row in fight.combatants.all()
        )
        fighters = dict(
            zip(
                fight.combatants.values_list("pk", flat=True),
                copy.combatants.values_list("pk", flat=True),
                strict=True,
            )
        )
        copied = Post.objects.bulk_create(
            cloned(row, fight_id=copy.pk, combatant_id=fighters.get(row.combatant_id)) for row in posts
        )
        ids = {old.pk: new.pk for old, new in zip(posts, copied, strict=True)}
        Event.objects.bulk_create(cloned(row, fight_id=copy.pk, post_id=ids[row.post_id]) for row in events)
        yield copy


def _copy(fight, times):
    dates = (fight.closed - timedelta(hours=n) for n in range(1, times + 1))
    copies = type(fight).objects.bulk_create(cloned(fight, closed=date) for date in dates)
    for row in (*fight.combatants.all(), *fight.posts.all(), *fight.results.all(), fight.bout):
        type(row).objects.bulk_create(cloned(row, fight_id=copy.pk) for copy in copies)
    for row in Notice.objects.filter(path=fight.get_absolute_url()):
        Notice.objects.bulk_create(cloned(row, topic=f"fight:{copy.pk}", mail_due=None) for copy in copies)
    for combatant in fight.combatants.all():
        for row in combatant.warrior.history.filter(fight_id=fight.pk):
            type(row).objects.bulk_create(cloned(row, fight_id=copy.pk) for copy in copies)


def threads():
    world = World()
    fights = {
        "read": world.duel(15),
        "written": world.duel(15),
        "50": world.duel(50, 4),
        "500": world.duel(500, 4),
    }
    read, address = fights["read"], fights["read"].get_absolute_url()
    poll = f"{address}?revision={read.revision}"
    return {
        "sessions": world.sessions,
        "fights": {name: fight.pk for name, fight in fights.items()},
        "unseen": [world.duel(15).pk for _ in range(25)],
        "queries": {
            "page": world.queries(read.waits_for, address),
            "poll": world.queries(read.waits_for, poll, **{"HX-Request": "true"}),
        },
    }


def league(total):
    world = World()
    veteran = world.past(int(total))
    world.begin(veteran.warrior, world.warrior(dex=3))
    world.answer(world.duel(5), Option("yield"))
    pages = {
        "home": (veteran.player, "/"),
        "campaign": (veteran.player, world.campaign.get_absolute_url()),
        "sheet": (veteran.player, veteran.warrior.get_absolute_url()),
        "desk": (world.referee, "/desk/"),
    }
    return {
        name: [world.sessions[user.pk], path, world.queries(user, path)]
        for name, (user, path) in pages.items()
    }


def crowd(duels):
    world = World()
    fights = [world.duel(3) for _ in range(int(duels))]
    pages = [[fight.pk, one.player_id] for fight in fights for one in fight.combatants.all()]
    return {"sessions": world.sessions, "pages": pages}


def arena_crowd(fights):
    world = World(ensure_arena())
    world.terms = Terms(100, friendly=True)
    duels = [world.duel(3) for _ in range(int(fights) // 2)]
    pages = [[fight.pk, one.player_id] for fight in duels for one in fight.combatants.all()]
    for _ in duels:
        # The sixth opponent weighs every choice, and his plate lasts as long as the benchmark.
        career = Career.objects.create(warrior=world.warrior(), school=ARMED, rung=5)
        bout = begin_bout(user=career.warrior.owner, career=career, rung=6)
        pages += [[bout.pk, career.warrior.owner_id], [bout.pk, world.member().pk]]
    return {"sessions": world.sessions, "pages": pages}


def climbers(total):
    """One player fights ten short bouts and leaves an open challenge. The others are copies of his rows."""
    world = World(ensure_arena())
    warrior = world.warrior(dex=30)
    user, career = warrior.owner, Career.objects.create(warrior=warrior, school=ARMED)
    for rung in range(10):
        Career.objects.update(rung=rung)
        bout = begin_bout(user=user, career=career, rung=rung + 1)
        world.answer(bout, Option("yield"))
    Career.objects.update(rung=1, bouts=99)
    meet_anyone(user=user, career=career)
    _copy_climber(Career.objects.get(), int(total) - 1)
    # Or the worker would be indexing them while pages are timed.
    catch_up(float("inf"))
    pages = {
        "Home": "/",
        "The list of campaigns": "/campaigns/",
        "The arena": "/arena/",
        "The board": "/arena/board/",
        "The duels": "/arena/duels/",
        "Applying": "/arena/apply/",
        "A bout": bout.get_absolute_url(),
        "A sheet": warrior.get_absolute_url(),
        "An opponent's sheet": bout.combatants.last().warrior.get_absolute_url(),
    }
    step = {"step": "fight", "warrior": warrior.pk, "rung": 2}
    return {"session": world.sessions[user.pk], "pages": pages, "next": step}


def _copy_climber(career, times):
    warrior, user = career.warrior, career.warrior.owner
    users = User.objects.bulk_create(cloned(user, username=f"climber{n}") for n in range(times))
    member = user.memberships.get()
    type(member).objects.bulk_create(cloned(member, user_id=one.pk) for one in users)
    copies = type(warrior).objects.bulk_create(cloned(warrior, owner_id=one.pk) for one in users)
    Career.objects.bulk_create(
        Career(warrior=one, school=ARMED, fought=10, rung=1 + one.pk % 10, bouts=10) for one in copies
    )
    for fight in list(Fight.objects.all()):
        fights = Fight.objects.bulk_create(cloned(fight, proposer_id=one.pk) for one in users)
        rows = (*fight.combatants.all(), *fight.posts.all(), *fight.results.all())
        for row in (*rows, *warrior.history.filter(fight_id=fight.pk)):
            made = [cloned(row, fight_id=one.pk) for one in fights]
            if getattr(row, "warrior_id", None) == warrior.pk:
                for one, copy in zip(made, copies, strict=True):
                    one.warrior_id, one.player_id = copy.pk, copy.owner_id
            type(row).objects.bulk_create(made)


def neighbours():
    """A campaign whose duels go on, and others that have heavy things to ask for."""
    playing, large, small, games = World(), World(), World(), World()
    fights = [playing.duel(3).pk for _ in range(10)]
    for world, copies in ((large, 300), (small, 10)):
        list(_copy_with_events(world.duel(20), copies))
    tournament = tournaments.announce(
        user=games.referee,
        campaign=games.campaign,
        name="Ludi",
        format="knockout",
        seeding="lot",
        terms=Terms(friendly=True),
    )
    for _ in range(32):
        warrior = WarriorFactory(campaign=games.campaign, owner=None, house=True)
        tournaments.sign_up(user=games.referee, tournament=tournament, warrior=warrior)
    return {
        "sessions": playing.sessions,
        "fights": fights,
        "large": [large.campaign.pk, [large.sessions[large.referee.pk]]],
        "small": [small.campaign.pk, [small.sessions[small.member().pk] for _ in range(8)]],
        "tournament": [tournament.pk, games.campaign.pk, games.sessions[games.referee.pk]],
    }


def duels():
    world = World()
    return {"fights": [world.duel(3).pk for _ in range(5)], "sessions": world.sessions}


def histories(*sizes):
    """For each size, a campaign of so many copies of one closed duel of 15 posts, with what it left."""
    made = {}
    for size in sizes:
        world = World()
        # As tough as the limits of a sheet allow, since an import checks those.
        fight = world.begin(*(world.warrior(con=100, siz=100, defence_training=-62) for _ in range(2)))
        while fight.thread_length < 13:
            world.answer(fight)
        while part_in(world.referee, fight).state.decision.kind != "turn":
            world.answer(fight)
        world.answer(fight, Option("yield"))
        while fight.status != Fight.Status.CLOSED:
            world.answer(fight)
        left = [*fight.results.all(), fight.bout, *Change.objects.filter(fight_id=fight.pk)]
        copies = list(_copy_with_events(fight, int(size) - 1))
        for row in left:
            type(row).objects.bulk_create(cloned(row, fight_id=copy.pk) for copy in copies)
        made[size] = world.campaign.pk
    # Or the first import would pay for indexing these.
    with connection.cursor() as cursor:
        cursor.execute("DELETE FROM search_queue")
    return made


def scenes():
    """Scenes of several lengths, in which two warriors and the narrator speak in turn."""
    world = World()
    cast = [world.warrior(), world.warrior()]
    voices = [(one.owner, {"voice": "warrior", "warrior_id": one.pk}) for one in cast]
    voices.append((world.referee, {"voice": "narrator"}))
    made = {"session": world.sessions[cast[0].owner_id]}
    for length in (15, 50, 5000):
        scene = open_scene(
            user=world.referee, campaign=world.campaign, title="An inn", cast=[one.pk for one in cast]
        )
        posts = [post_in_scene(user=user, scene=scene, text=PROSE, **voice) for user, voice in voices]
        ScenePost.objects.bulk_create(
            cloned(posts[n % 3], text=f"{PROSE}({length}, {n})") for n in range(3, length)
        )
        made[length] = scene.get_absolute_url()
        world.client(cast[0].owner).get(f"{made[length]}?end")
    return made


def archive(total):
    """A scene of 15 posts, a duel, and a scene of very many. Those have 40 words each, of 5,000 made up.

    "Sword" is in all of them, "lantern" in one of a hundred, and "basilisk" in three old ones.
    """
    world, chance = World(), random.Random(1)
    warrior = world.warrior()
    voice = {"user": warrior.owner, "voice": "warrior", "warrior_id": warrior.pk}
    short, long = (open_scene(user=world.referee, campaign=world.campaign, title=name) for name in "AB")
    for n in range(15):
        post_in_scene(scene=short, text=f"{PROSE}({n})", **voice)
    fight = world.duel(3)
    for n in range(12):
        post_story(user=fight.waits_for, fight=fight, text=f"{PROSE}My sword is heavy. ({n})")
    syllables = [consonant + vowel for consonant in "bcdfglmnprt" for vowel in "aeiou"]
    vocabulary = ["".join(chance.choices(syllables, k=3)) for _ in range(5000)]
    weights = [1 / rank for rank in range(1, 5001)]

    def text(n):
        said = " ".join(chance.choices(vocabulary, weights, k=38))
        return f"{said} {'swords' if n % 10 else '*sword*'} {'rope' if n % 100 else 'lantern'}."

    first = post_in_scene(scene=long, text=text(0), **voice)
    batch = ScenePost.objects.bulk_create(cloned(first, text=text(n)) for n in range(1, 1000))
    columns = ", ".join(
        f'"{field.column}"' for field in ScenePost._meta.concrete_fields if not field.primary_key
    )
    table = ScenePost._meta.db_table
    with connection.cursor() as cursor:
        for _ in range(int(total) // 1000 - 1):
            copy = f"INSERT INTO {table} ({columns}) SELECT {columns} FROM {table} WHERE id BETWEEN %s AND %s"
            cursor.execute(copy, [first.pk, batch[-1].pk])
        ScenePost.objects.filter(pk__in=[post.pk for post in batch[:3]]).update(
            text=f"{PROSE} A basilisk sword!"
        )
        catch_up(float("inf"))
        if connection.vendor == "postgresql":
            # As autovacuum soon would.
            cursor.execute("ANALYZE")
    return {"session": world.sessions[warrior.owner_id], "scene": short.get_absolute_url()}


if __name__ == "__main__":
    call_command("migrate", verbosity=0)
    with transaction.atomic():
        worlds = {
            world.__name__: world
            for world in (
                threads,
                scenes,
                archive,
                league,
                crowd,
                arena_crowd,
                climbers,
                neighbours,
                duels,
                histories,
            )
        }
        made = worlds[sys.argv[1]](*sys.argv[2:])
    print(json.dumps(made))
