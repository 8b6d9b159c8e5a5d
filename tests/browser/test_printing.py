import re
from io import BytesIO

import pytest
from django.core.files.base import ContentFile
from PIL import Image

from tests.combat.duels import Duel, script_dice
from tests.combat.standings.finished_fights import beat
from warriors.rules.body import LOCATIONS
from warriors.rules.skills import SKILLS


@pytest.fixture
def veteran(transactional_db, monkeypatch, settings, tmp_path):
    """A monk with a portrait, a long story, every style, ten injuries and five rivals."""
    settings.MEDIA_ROOT = tmp_path
    script_dice(monkeypatch)
    duel = Duel(house_rules={"martial_arts": True})
    for number in range(5):
        beat(duel, duel.red, duel.warrior(f"Gaius Valerius Catullus the Younger {number}"))
    warrior = duel.red
    warrior.refresh_from_db()
    warrior.description = "He fought in the north, and then in the south. " * 8 + "\n\nAnd again." * 30
    warrior.skill_gains = dict.fromkeys(SKILLS, 90)
    picture = BytesIO()
    Image.new("RGB", (300, 400), "tan").save(picture, "WEBP")
    warrior.portrait.save("aulus.webp", ContentFile(picture.getvalue()))
    warrior.styles.set(duel.campaign.styles.all())
    for location in (LOCATIONS * 2)[:10]:
        warrior.injuries.create(
            name="A cut from Gaius", location=location, kind="other", characteristic="app", points=1
        )
    return warrior


def test_a_sheet_prints_on_one_page(visitor, veteran):
    for language in ("en", "es"):
        page = visitor(language)
        page.goto(veteran.get_absolute_url())
        for paper in ("A4", "Letter"):
            printed = page.pdf(format=paper, margin=dict.fromkeys(("top", "right", "bottom", "left"), "13mm"))
            assert len(re.findall(rb"/Type\s*/Page\b", printed)) == 1, (language, paper)
