"""`check_fights` on sheets and ratings. The demo and the released sites are checked in their own tests."""

from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db.models import F

from combat.models.standings import Standing
from combat.refereeing.services.annulment import annul
from combat.verification.sheets import audit_warriors
from tests.combat.duels import Duel
from tests.combat.standings.finished_fights import finish
from tests.palestra.arena.climbers import Climber
from warriors.amending.services import amend
from warriors.creation.services.rolling import make_ready_made
from warriors.models import Change, Warrior
from warriors.rules.body import CHARACTERISTICS


@pytest.fixture
def duel(db):
    """Aulus, whom the referee has amended, has beaten Brennus."""
    duel = Duel(house_rules={"martial_arts": True})
    duel.red = make_ready_made(
        campaign=duel.campaign,
        owner=duel.ana,
        name="Aulus the Second",
        characteristics=dict.fromkeys(CHARACTERISTICS, 13),
        attack=50,
        defence=40,
        main="gladius",
        off=None,
        armour=None,
        skills={"grapple": 40},
    )
    amend(
        user=duel.referee, warrior=duel.red, values={"dex": 15, "attack": 60, "grapple": 45}, reason="A gift"
    )
    duel.start()
    finish(duel)
    return duel


def sheet(**columns):
    return lambda warrior: Warrior.objects.filter(pk=warrior.pk).update(**columns)


def standing(**columns):
    return lambda warrior: Standing.objects.filter(warrior=warrior).update(**columns)


DAMAGE = {
    "siz is 18, but should be 13": sheet(characteristics=dict.fromkeys(CHARACTERISTICS, 13) | {"siz": 18}),
    "what was added to attack is": sheet(attack_training=F("attack_training") + 1),
    "what was added to grapple is 99": sheet(skill_gains={"grapple": 99}),
    "the training in grapple is 5, but should be 0": sheet(skill_points={"grapple": 5}),
    "wins is 2, but should be 1": sheet(wins=2),
    "kills is 1, but should be 0": sheet(kills=1),
    "rating is 1600, but should be 1516": standing(rating=1600),
    "ranked_fights is 0, but should be 1": standing(ranked_fights=0),
    "is loss, but should be win": lambda warrior: warrior.results.update(outcome="loss"),
    "history cannot be read": lambda warrior: warrior.history.filter(kind=Change.Kind.FOUGHT).update(data={}),
}


@pytest.mark.parametrize("report", DAMAGE)
def test_a_tampered_sheet_or_rating_is_reported(duel, report):
    assert not any(found for _warrior, found in audit_warriors())
    DAMAGE[report](duel.red)

    with pytest.raises(CommandError, match=r"Warriors checked: 3\. With differences: 1"):
        call_command("check_fights", stdout=(output := StringIO()))

    assert output.getvalue().startswith(f"Warrior {duel.red.pk}: ")
    assert report in output.getvalue()


def test_an_annulled_fight_counts_for_nothing(duel):
    annul(user=duel.referee, fight=duel.now, reason="A mistake")

    assert [found for _warrior, found in audit_warriors()] == [[], [], []]


def test_a_bout_that_went_with_an_erased_account_is_no_difference(duel):
    """As the arena's erasure leaves it: the fight has gone, and the sheet keeps its record."""
    Change.objects.update(fight_id=None)
    duel.fight.delete()
    Standing.objects.all().delete()

    assert [found for _warrior, found in audit_warriors()] == [[], [], []]


@pytest.mark.parametrize("school", ["armed", "martial"])
def test_a_warrior_of_the_arena_agrees_with_his_history(db, school):
    climber = Climber()
    climber.next(school=school)
    climber.next()

    assert climber.warrior.status == Warrior.Status.ACTIVE
    assert not any(found for _warrior, found in audit_warriors())
