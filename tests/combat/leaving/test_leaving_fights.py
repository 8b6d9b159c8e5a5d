import pytest

from combat.engine.effects import Effect
from palestra.home.selectors import waiting_count
from palestra.leaving import services as leaving
from tests.combat.duels import CRITICAL, Duel, script_dice, words
from warriors.rules.body import Injury

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("by", ["ben", "referee"])
def test_a_player_who_goes_forfeits_without_harm(by):
    duel = Duel().start()
    duel.impose(Effect("injury", 1, injury=Injury("head")))
    leaving.remove_member(user=getattr(duel, by), campaign=duel.campaign, person=duel.ben)
    duel.decide(duel.referee)
    duel.blue.refresh_from_db()
    assert (duel.now.status, duel.fight.winner) == ("closed", "red")
    assert (duel.blue.status, duel.blue.losses, duel.blue.injuries.count()) == ("retired", 1, 0)
    assert "Brennus" in words(duel.get(None))


def test_leaving_calls_off_a_fight_that_has_not_begun():
    duel = Duel(fights_need_approval=True).start()
    leaving.leave_campaign(user=duel.ben, campaign=duel.campaign)
    duel.red.refresh_from_db()
    assert (duel.now.status, duel.red.engaged, waiting_count(duel.referee)) == ("cancelled", False, 0)


def test_archiving_in_the_middle_of_a_ruling_draws_and_closes(monkeypatch):
    script_dice(monkeypatch).update(attack=[CRITICAL])
    duel = Duel().start()
    duel.decide(duel.ana)
    form = duel.form(duel.referee) | {"text": "My ruling"}
    leaving.archive_campaign(user=duel.referee, campaign=duel.campaign)
    duel.red.refresh_from_db()
    assert (duel.now.status, duel.red.draws, duel.red.engaged) == ("closed", 1, False)
    response = duel.post(duel.referee, "decide/", **form)
    assert (response.status_code, "My ruling" in words(response)) == (422, True)
