"""Sites of many fights, or of long ones."""

from django.db import connection

from combat.engine.decisions import Option
from combat.engine.state import Terms
from combat.models import Fight
from combat.selectors.fights import part_in
from combat.tournaments import services as tournaments
from tests.benchmarks.worlds.copying import cloned, copy_with_events
from tests.benchmarks.worlds.world import World
from tests.factories import WarriorFactory
from warriors.models import Change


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


def neighbours():
    """A campaign whose duels go on, and others that have heavy things to ask for."""
    playing, large, small, games = World(), World(), World(), World()
    fights = [playing.duel(3).pk for _ in range(10)]
    for world, copies in ((large, 300), (small, 10)):
        list(copy_with_events(world.duel(20), copies))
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
        copies = list(copy_with_events(fight, int(size) - 1))
        for row in left:
            type(row).objects.bulk_create(cloned(row, fight_id=copy.pk) for copy in copies)
        made[size] = world.campaign.pk
    # Or the first import would pay for indexing these.
    with connection.cursor() as cursor:
        cursor.execute("DELETE FROM search_queue")
    return made
