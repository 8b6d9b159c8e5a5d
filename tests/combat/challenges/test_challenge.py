import pytest

from combat.models import Fight
from tests.combat.duels import Duel, Forms, words
from warriors.armoury.selectors import weapons

pytestmark = pytest.mark.django_db


def send_challenge(duel, **changes):
    path = f"/campaigns/{duel.campaign.pk}/challenge/"
    return duel.post(
        duel.ana, path, **duel.form(duel.ana, "challenge", f"{path}?rival={duel.blue.pk}") | changes
    )


def accept_form(duel, user):
    return next(data for to, data in Forms(duel.get(user)).found.values() if to == duel.url + "accept/")


def accept(duel, user, **changes):
    return duel.post(user, "accept/", **accept_form(duel, user) | changes)


def test_a_challenge_keeps_its_terms_and_binds_nobody_yet():
    duel = Duel()
    send_challenge(duel, first_blood="yes", round_limit=7, text="Face me")
    fight = Fight.objects.get()
    assert (fight.status, fight.first_blood, fight.friendly, fight.round_limit) == (
        "proposed",
        True,
        False,
        7,
    )
    assert list(fight.combatants.values_list("accepted", "engaged")) == [(True, False), (False, False)]
    assert fight.posts.get().text == "Face me"


def test_the_same_challenge_is_made_once_but_an_open_one_is_another():
    duel = Duel()
    codes = [send_challenge(duel, **rival).status_code for rival in ({}, {}, {"rival": ""}, {"rival": ""})]
    assert codes == [302, 422, 302, 422]


@pytest.mark.parametrize("bad", [{"round_limit": 0}, {"rival": "9" * 30}, {"main": "\0"}, {"style": "tiger"}])
def test_bad_terms_are_refused_and_the_words_kept(bad):
    response = send_challenge(Duel(), text="Face me", **bad)
    assert (response.status_code, Fight.objects.count()) == (422, 0)
    assert "Face me" in words(response)


def test_an_impossible_loadout_is_refused():
    duel = Duel()
    two_handed = weapons(duel.campaign).filter(hands=2).first()
    assert send_challenge(duel, main=two_handed.pk).status_code == 422
    assert not Fight.objects.exists()


def test_anothers_warrior_is_refused():
    duel = Duel()
    assert send_challenge(duel, warrior=duel.blue.pk).status_code == 403


def test_a_warrior_who_retired_meanwhile_is_refused_and_the_words_kept():
    duel = Duel()
    gone = duel.warrior("Old", owner=duel.ana, status="retired")
    page = words(send_challenge(duel, warrior=gone.pk, text="Face me"))
    assert "Old is not free to fight" in page
    assert "Face me" in page


def test_accepting_begins_the_fight_and_engages_both():
    duel = Duel().challenge()
    accept(duel, duel.ben)
    assert duel.waiting == ("turn", duel.ana)
    assert duel.campaign.warriors.filter(engaged=True).count() == 2


def test_a_changed_loadout_goes_back_to_the_challenger():
    duel = Duel().challenge()
    accept(duel, duel.ben, off="")
    assert duel.now.status == "proposed"
    accept(duel, duel.ana)
    assert duel.state.fighters[1].off is None


def test_an_open_challenge_goes_to_the_first_and_the_second_keeps_his_words():
    duel = Duel().challenge(anyone=True)
    late = duel.warrior("Late").owner
    form = accept_form(duel, late) | {"text": "Wait for me"}
    accept(duel, duel.ben)
    response = duel.post(late, "accept/", **form)
    assert [one.name for one in duel.now.combatants.all()] == ["Aulus", "Brennus"]
    assert Forms(response).found["aside"][1]["text"] == "Wait for me"


def test_a_warrior_fights_one_fight_at_a_time():
    duel = Duel().challenge(anyone=True)
    waiting, third = duel.fight, duel.warrior("Third").owner
    form = accept_form(duel, third)
    duel.start()
    assert duel.post(third, f"/fights/{waiting.pk}/accept/", **form).status_code == 422
    assert waiting.combatants.count() == 1


@pytest.mark.parametrize("path", ["accept/", "call-off/", "story/", "aside/"])
def test_words_sent_to_a_declined_challenge_are_given_back(path):
    duel = Duel().challenge()
    duel.post(duel.ben, "call-off/")
    response = duel.post(duel.ana, path, text="A long speech")
    assert (duel.now.status, response.status_code) == ("cancelled", 422)
    assert "A long speech" in words(response)


def test_approval_is_the_referees():
    duel = Duel(fights_need_approval=True).start()
    assert duel.post(duel.ana, "approve/").status_code == 403
    assert duel.trace == (0, 0, 0, "agreed")
    duel.post(duel.referee, "approve/")
    assert duel.waiting == ("turn", duel.ana)


def test_refusing_approval_frees_the_warriors():
    duel = Duel(fights_need_approval=True).start()
    duel.post(duel.referee, "call-off/")
    assert duel.now.status == "cancelled"
    assert not duel.campaign.warriors.filter(engaged=True).exists()
