"""How a death in a melee reaches the sheets and the hall of the fallen."""

import pytest

from combat.challenges.services.duels import accept
from combat.challenges.services.melees import arrange
from combat.challenges.services.places import Candidate
from combat.engine.effects import Effect
from combat.engine.state import Terms
from combat.models.standings import Death
from combat.refereeing.services.undo import undo
from palestra.accounts.services import delete_account
from palestra.leaving.services import leave_campaign
from tests.combat.duels import HIT, Duel, script_dice, words
from tests.combat.standings.finished_fights import answer_by_default, begin, finish
from tests.factories import PASSWORD
from warriors.models import Warrior
from warriors.rules.body import LOCATIONS

pytestmark = pytest.mark.django_db


@pytest.fixture
def duel(monkeypatch):
    duel = Duel()
    duel.faces = script_dice(monkeypatch)
    return duel


@pytest.fixture
def melee(duel):
    """A free-for-all of three, in which Brennus has just died."""
    warriors = duel.red, duel.blue, duel.warrior("Cato", 11)
    picks = list(zip(warriors, ("red", "blue", "green"), strict=True))
    duel.fight = arrange(user=duel.referee, campaign=duel.campaign, picks=picks, terms=Terms())
    duel.url = duel.fight.get_absolute_url()
    for warrior in warriors:
        accept(user=warrior.owner, fight=duel.fight, entry=Candidate(warrior))
    duel.impose(Effect("damage", 1, 20))
    return duel


def go_back_to(melee, post):
    undo(user=melee.referee, fight=melee.fight, to=post.number, reason="A slip")


@pytest.mark.parametrize(
    "effects",
    [
        [Effect("damage", 1, 20)],
        [Effect("damage", 1, 6), *(Effect("bleed", 1, location=part) for part in LOCATIONS)],
    ],
    ids=["effect", "bleeding"],
)
def test_a_kill_that_no_blow_dealt_is_credited(duel, effects):
    duel.faces["attack"] = [HIT]
    begin(duel, duel.red, duel.blue)
    while duel.state.round < 2:
        answer_by_default(duel)
    duel.impose(*effects)
    while not duel.state.verdict:
        answer_by_default(duel)
    finish(duel)
    assert Warrior.objects.get(pk=duel.red.pk).kills == 1
    assert "Slain by Aulus" in words(duel.get(None, duel.blue.get_absolute_url()))


def test_the_dead_stay_dead_when_their_player_leaves(melee):
    leave_campaign(user=melee.ben, campaign=melee.campaign)
    finish(melee)
    assert Warrior.objects.get(pk=melee.blue.pk).status == "dead"
    assert Death.objects.get().warrior == melee.blue


def test_undoing_a_later_post_leaves_him_dead(melee):
    leave_campaign(user=melee.ben, campaign=melee.campaign)
    last = melee.fight.posts.latest("number")
    melee.impose(Effect("damage", 2, 1))
    go_back_to(melee, last)
    finish(melee)
    assert Warrior.objects.get(pk=melee.blue.pk).status == "dead"


def test_undoing_the_death_of_a_deleted_players_warrior_forfeits_him(melee):
    before = melee.fight.posts.filter(last_event__gt=0).order_by("-number")[1]
    delete_account(user=melee.ben, password=PASSWORD)
    go_back_to(melee, before)
    assert melee.state.fighters[1].forfeited
    finish(melee)
    assert Warrior.objects.get(pk=melee.blue.pk).status == "retired"
