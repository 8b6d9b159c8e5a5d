import pytest
from django.core.exceptions import ValidationError
from django.urls import reverse

from tests.factories import CampaignFactory, WarriorFactory, member
from warriors.creation.forms import KitForm
from warriors.creation.services.outfitting import equip
from warriors.sheets.selectors.numbers import Kit

pytestmark = pytest.mark.usefixtures("referee")

FALCATA = {
    "name_es": "Falcata",
    "damage": "1D8 + 1",
    "kind": "edged",
    "hands": 1,
    "attack": 15,
    "defence": -5,
    "initiative": 3,
    "armour_points": 2,
}


def test_a_weapon_is_added_once(client, campaign):
    address = reverse("new_weapon", args=[campaign.pk])
    assert [client.post(address, FALCATA).status_code for _ in "12"] == [302, 422]
    assert campaign.weapons.get(name_es="Falcata").pinned().damage == "1d8+1"


@pytest.mark.parametrize(
    "wrong", [{"name_es": ""}, {"name_es": "DAGGER"}, {"damage": "99d6"}, {"attack": 10**9}]
)
def test_a_bad_weapon_is_refused(client, campaign, wrong):
    assert client.post(reverse("new_weapon", args=[campaign.pk]), FALCATA | wrong).status_code == 422
    assert campaign.weapons.count() == 23


def test_a_warrior_puts_down_what_an_edit_makes_impossible(client, campaign):
    campaign.house_rules["heaviest_armour"] = "light"
    campaign.save()
    club, padding = campaign.weapons.get(key="club"), campaign.armours.get(key="padding")
    warrior = WarriorFactory(campaign=campaign, main=club, off=club, armour=padding)
    client.post(reverse("edit_weapon", args=[campaign.pk, club.pk]), FALCATA | {"hands": 2})
    heavy = {"name_en": "Padding", "weight": "heavy", "points": 1, "dodge_penalty": 0, "attack_penalty": 0}
    client.post(reverse("edit_armour", args=[campaign.pk, padding.pk]), heavy)
    warrior.refresh_from_db()
    assert (warrior.main, warrior.off, warrior.armour) == (club, None, None)
    assert "Can no longer hold: Padding." in client.get(warrior.get_absolute_url()).text


def test_a_retired_weapon_is_kept_but_not_taken_up_until_restored(client, campaign):
    club = campaign.weapons.get(key="club")
    bearer, other = WarriorFactory(campaign=campaign, main=club), WarriorFactory(campaign=campaign)
    address = reverse("retire_weapon", args=[campaign.pk, club.pk])
    assert "Retired weapons (1)" in client.post(address, follow=True).text
    club.refresh_from_db()
    assert [KitForm({"main": club.pk}, warrior=one).is_valid() for one in (bearer, other)] == [True, False]
    equip(user=bearer.owner, warrior=bearer, kit=Kit(club, None, campaign.armours.first()))
    with pytest.raises(ValidationError):
        equip(user=other.owner, warrior=other, kit=Kit(club))
    client.post(address, {"restore": 1})
    assert KitForm({"main": club.pk}, warrior=other).is_valid()


def test_only_this_campaigns_referee_edits(client, campaign):
    foreign = CampaignFactory().weapons.first()
    for item_id in (foreign.pk, 10**30):
        assert client.post(reverse("edit_weapon", args=[campaign.pk, item_id]), FALCATA).status_code == 404
    client.force_login(member(campaign))
    assert client.post(reverse("new_weapon", args=[campaign.pk]), FALCATA).status_code == 403
