"""What the referee's own pages say of a campaign that has just arrived."""

import pytest

from tests.combat.duels import Duel, words
from tests.palestra.transfer.files import exported, imported

pytestmark = pytest.mark.django_db


def test_the_referee_is_led_to_the_players_links_and_told_why_a_fight_is_paused():
    duel = Duel().start()
    campaign = imported(exported(duel.referee, duel.campaign), duel.referee)
    assert "Bring the players back" in words(duel.get(duel.referee, campaign.get_absolute_url()))
    assert "Paused after a move" in words(duel.get(duel.referee, "/desk/"))
