"""Sites with a busy arena."""

from campaigns.accounts.models import User
from combat.engine.decisions import Option
from combat.engine.state import Terms
from combat.models import Fight
from palestra.arena.models import Career
from palestra.arena.rules.schools import ARMED
from palestra.arena.services.bouts import begin_bout
from palestra.arena.services.duels import meet_anyone
from palestra.arena.services.founding import ensure_arena
from palestra.search.services import catch_up
from tests.benchmarks.worlds.copying import cloned
from tests.benchmarks.worlds.world import World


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
