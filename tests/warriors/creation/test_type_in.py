import pytest
from django.urls import reverse

from tests.factories import CampaignFactory, member
from warriors.models import Warrior, Weapon
from warriors.rules.body import CHARACTERISTICS
from warriors.sheets.selectors.numbers import sheet_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def type_in(client):
    campaign = CampaignFactory()
    client.force_login(member(campaign))
    data = dict.fromkeys(CHARACTERISTICS, 11) | {"name": "Íñigo", "attack": 70, "defence": 50}
    data |= {"bonus_included": "no", "main": Weapon.objects.get(key="gladius").pk}
    return lambda **changes: client.post(reverse("type_in_warrior", args=[campaign.pk]), data | changes)


@pytest.mark.parametrize(("included", "skills"), [("no", (70, 50)), ("yes", (70 - 25, 50 - 5))])
def test_the_weapons_bonus_is_never_counted_twice(type_in, client, included, skills):
    type_in(bonus_included=included)
    warrior = Warrior.objects.get()
    sheet = sheet_of(warrior)
    assert (sheet.attack, sheet.defence) == skills
    assert "Typed in, not rolled here" in client.get(warrior.get_absolute_url()).text


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({"bonus_included": ""}, "bonus_included"),
        ({"bonus_included": "yes", "main": ""}, "main"),
        ({"bonus_included": "yes", "attack": 20}, "attack"),
        ({"str": 0}, "str"),
        ({"defence": 10**30}, "defence"),
        ({"armour": 10**30}, "armour"),
        ({"off": "\0"}, "off"),
    ],
)
def test_a_mistake_is_named_and_nothing_typed_is_lost(type_in, changes, field):
    response = type_in(**changes)
    assert response.status_code == 422
    assert list(response.context["form"].errors) == [field]
    assert "Íñigo" in response.text
    assert not Warrior.objects.exists()
