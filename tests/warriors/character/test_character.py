import pytest

from tests.combat.duels import Duel
from warriors.house import services as house

pytestmark = pytest.mark.django_db


def test_a_player_chooses_the_sex_and_ambushes_but_no_manner():
    duel = Duel()
    duel.post(
        duel.ana, f"/warriors/{duel.red.pk}/character/", sex="female", allows_ambush="on", manner="best"
    )
    duel.red.refresh_from_db()
    assert (duel.red.sex, duel.red.allows_ambush, duel.red.manner) == ("female", True, "plain")


def test_consent_to_ambushes_does_not_pass_to_a_new_owner():
    duel = Duel()
    duel.post(duel.ana, f"/warriors/{duel.red.pk}/character/", allows_ambush="on")
    duel.post(duel.referee, f"/warriors/{duel.red.pk}/hand-over/", owner=duel.ben.pk)
    duel.red.refresh_from_db()
    assert (duel.red.owner, duel.red.allows_ambush) == (duel.ben, False)


def test_a_copy_of_a_house_warrior_keeps_the_manner():
    duel = Duel()
    wolf = house.roll(user=duel.referee, campaign=duel.campaign, beast="wolf")
    duel.post(duel.referee, f"/warriors/{wolf.pk}/character/", sex="female", manner="cunning")
    wolf.refresh_from_db()
    twin = house.copy(user=duel.referee, original=wolf)
    assert (twin.sex, twin.manner) == ("female", "cunning")
