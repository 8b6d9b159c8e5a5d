import pytest

from tests.combat.duels import Duel, Forms, words
from warriors.armoury.selectors import weapons
from warriors.house import services as house
from warriors.models import Warrior
from warriors.rules.beasts import BEASTS
from warriors.rules.body import CHARACTERISTICS
from warriors.sheets.selectors.numbers import sheet_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def duel(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    return Duel(public=False)


def send(duel, path, form, **changes):
    return duel.post(duel.referee, path, **Forms(duel.get(duel.referee, path)).found[form][1] | changes)


@pytest.mark.parametrize("beast", ["", *BEASTS])
def test_rolling_is_outside_the_limits(duel, beast):
    path = f"/campaigns/{duel.campaign.pk}/house/"
    assert duel.post(duel.ana, path, beast=beast).status_code == 403
    sheet = send(duel, path, "roll", beast=beast).url
    rolled = Warrior.objects.get(house=True)
    assert (rolled.owner, rolled.status, bool(rolled.main)) == (None, "active", bool(beast))
    assert rolled.name in words(duel.get(duel.ana, sheet))
    assert rolled.name in words(duel.get(duel.ana, path))
    assert ('class="crest"' in duel.get(duel.ana, sheet).text) == (not beast)


def test_a_typed_beast_keeps_weapons_that_no_player_can_take(duel):
    numbers = dict.fromkeys(CHARACTERISTICS, 60) | {"attack": 150, "defence": 20}
    path = f"/campaigns/{duel.campaign.pk}/house/type-in/"
    assert "both a name" in words(send(duel, path, "house-type-in", name="Wyrm", natural="Jaws", **numbers))
    send(duel, path, "house-type-in", name="Wyrm", natural="Jaws", damage="2D8", hide=8, **numbers)
    wyrm = Warrior.objects.get(house=True)
    assert wyrm.beast
    assert wyrm.main not in weapons(duel.campaign)
    send(duel, f"/warriors/{wyrm.pk}/keep/", "keep", description="Old and cross")
    send(duel, f"/warriors/{wyrm.pk}/keep/", "retire", retire="1")
    wyrm.refresh_from_db()
    assert (wyrm.main.damage, wyrm.armour.points) == ("2d8", 8)
    assert (wyrm.description, wyrm.status) == ("Old and cross", "retired")


def test_copies_have_the_numbers_and_names_of_their_own(duel):
    copies = [house.copy(user=duel.referee, original=duel.red) for _ in range(2)]
    assert [copy.name for copy in copies] == ["Aulus 2", "Aulus 3"]
    assert sheet_of(copies[0]) == sheet_of(duel.red)
    assert duel.get(duel.referee, f"/warriors/{duel.red.pk}/keep/").status_code == 403
