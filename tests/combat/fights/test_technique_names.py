import pytest
from bs4 import BeautifulSoup

from tests.combat.duels import Duel
from warriors.rules.techniques import TECHNIQUES

pytestmark = pytest.mark.django_db


def test_preferences_call_a_technique_as_the_declared_style_does():
    duel = Duel(house_rules={"martial_arts": True})
    heron = duel.campaign.styles.create(
        name_en="Heron", techniques=["crane_beak", "bear_hug"], renamed={"crane_beak": "Spear bill"}
    )
    duel.red.styles.set([duel.campaign.styles.get(key="crane"), heron])
    duel.start(style=heron.pinned().key)

    def offered():
        page = BeautifulSoup(duel.get(duel.ana).text, "html.parser")
        return page.select_one("[name=technique] [value=crane_beak]").text

    assert offered() == "Spear bill"
    duel.post(duel.ana, "fighters/0/style/", style="crane")
    assert offered() == TECHNIQUES["crane_beak"].name.en
