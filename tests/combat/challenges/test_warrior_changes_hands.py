import pytest

from combat.challenges.services.duels import accept, challenge
from combat.challenges.services.melees import open_melee
from combat.challenges.services.places import Candidate
from combat.engine.state import Terms
from combat.fights.selectors.lists import waiting_for_player
from tests.combat.duels import Duel
from tests.combat.standings import finished_fights
from tests.combat.tournaments.driver import TournamentDriver
from tests.factories import member
from tests.notices import told
from warriors.ownership.services import retire_as_referee, transfer_warrior

pytestmark = pytest.mark.django_db


def give(duel, warrior, owner):
    transfer_warrior(user=duel.referee, warrior=warrior, owner=owner)


def test_an_unanswered_challenge_goes_to_the_new_player():
    duel = Duel().challenge()
    heir = member(duel.campaign)
    give(duel, duel.blue, heir)
    assert (list(waiting_for_player(duel.ben)), told(duel.ben, "challenge")) == ([], [])
    assert (list(waiting_for_player(heir)), len(told(heir, "challenge"))) == ([duel.fight], 1)
    assert duel.post(duel.ben, "call-off/").status_code == 403
    accept(user=heir, fight=duel.fight, entry=Candidate(duel.blue))
    assert duel.now.status == "live"


@pytest.mark.parametrize(("warrior", "owner"), [("red", "referee"), ("blue", None), ("blue", "ana")])
def test_one_that_the_new_player_cannot_answer_is_called_off(warrior, owner):
    duel = Duel(max_living_warriors=2).challenge()
    warrior = getattr(duel, warrior)
    give(duel, warrior, owner and getattr(duel, owner))
    assert duel.now.status == "cancelled"
    for player in (duel.ana, duel.ben):
        (notice,) = told(player, "called_off")
        assert notice.endswith(f"{warrior} has changed hands.")


def test_retiring_calls_it_off():
    duel = Duel().challenge()
    retire_as_referee(user=duel.referee, warrior=duel.blue)
    assert told(duel.ana)[0].endswith("Brennus has retired.")


def test_dying_in_another_fight_calls_it_off(dice):
    duel = Duel()
    duel.faces, cato = dice, duel.warrior("Cato")
    pending = challenge(user=cato.owner, entry=Candidate(cato), rival=duel.blue, terms=Terms())
    finished_fights.kill(duel, duel.red, duel.blue)
    pending.refresh_from_db()
    assert (pending.status, told(cato.owner)[0].endswith("Brennus has died.")) == ("cancelled", True)


def test_a_melee_goes_on_without_him():
    duel = Duel()
    melee = open_melee(user=duel.ana, entry=Candidate(duel.red), terms=Terms(), places=3, teams=False)
    accept(user=duel.ben, fight=melee, entry=Candidate(duel.blue))
    give(duel, duel.blue, member(duel.campaign))
    assert [one.name for one in melee.combatants.all()] == ["Aulus"]
    assert told(duel.ben, "lost_place")[0].endswith("Brennus has changed hands.")


def test_a_match_that_he_had_confirmed_is_made_again(django_capture_on_commit_callbacks):
    cup = TournamentDriver(2).open()
    accept(user=cup.ana, fight=cup.match(1, 2).fight, entry=Candidate(cup.red))
    heir = member(cup.campaign)
    with django_capture_on_commit_callbacks(execute=True):
        give(cup, cup.red, heir)
    match = cup.match(1, 2)
    assert ([one.player for one in match.fight.combatants.all()], match.called_off) == ([heir, cup.ben], 0)
