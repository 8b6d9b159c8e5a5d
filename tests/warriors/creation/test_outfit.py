import pytest
from bs4 import BeautifulSoup
from django.core.exceptions import ValidationError
from django.urls import reverse

from tests.factories import CampaignFactory, WarriorFactory, member
from warriors.armoury import selectors as armoury
from warriors.creation.services.outfitting import equip
from warriors.fighting.services import engage
from warriors.sheets.selectors.numbers import SLOTS, Kit, check_kit, kit_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def warrior(client):
    warrior = WarriorFactory()
    client.force_login(warrior.owner)
    return warrior


def kit(campaign, main=None, off=None, armour=None):
    weapons, armours = armoury.weapons(campaign), armoury.armours(campaign)
    return Kit(
        *(rows.filter(key=key).first() for rows, key in [(weapons, main), (weapons, off), (armours, armour)])
    )


def fields(kit):
    return {slot: getattr(getattr(kit, slot), "pk", "") for slot in SLOTS}


def test_the_numbers_follow_a_choice_without_saving_it(warrior, client):
    chosen = kit(warrior.campaign, "gladius", "round_shield", "bezainted")
    page = BeautifulSoup(client.get(reverse("try_on", args=[warrior.pk]), fields(chosen)).text, "html.parser")
    assert {" ".join(each.text.split()) for each in page.select(".sum")} >= {
        "HP 12 = (CON 12 + SIZ 12) ÷ 2, rounded up",
        "FP 1 = SIZ 12 − CON 12, and at least 1",
        "Initiative 15 = DEX 12 + Gladius 3",
        "Dodge 40 = Defence 50 − armour 10",
        "Attack 80 = Attack 60 + Gladius 25 − armour 5",
        "Parry 60 = Defence 50 + Round shield 15 − armour 5",
        "Damage 1d6+1 = Gladius 1d6+1, DM 0",
    }
    warrior.refresh_from_db()
    assert kit_of(warrior) == Kit()


def test_trying_on_an_impossible_kit_says_why(warrior, client):
    chosen = kit(warrior.campaign, "halberd", "buckler")
    assert "takes both hands" in client.get(reverse("try_on", args=[warrior.pk]), fields(chosen)).text


def test_a_change_of_equipment_is_one_line_of_history(warrior, client):
    chosen = kit(warrior.campaign, "trident", armour="padding")
    for _ in range(2):
        response = client.post(reverse("outfit", args=[warrior.pk]), fields(chosen), follow=True)
    assert response.text.count("Took up: Trident, Padding.") == 1


def test_each_impossible_slot_is_named(warrior):
    warrior.campaign.house_rules["heaviest_armour"] = "medium"
    warrior.injuries.create(location="left_arm", kind="broken", weeks=2)
    own = kit(warrior.campaign, off="buckler", armour="plate")
    with pytest.raises(ValidationError) as refusal:
        check_kit(warrior, Kit(kit(CampaignFactory(), "dagger").main, own.off, own.armour))
    codes = {slot: errors[0].code for slot, errors in refusal.value.error_dict.items()}
    assert codes == {"main": "foreign", "off": "useless_arm", "armour": "armour_too_heavy"}


def test_in_a_fight_only_the_description_can_change(warrior, client):
    chosen, url = kit(warrior.campaign, "dagger"), reverse("outfit", args=[warrior.pk])
    equip(user=warrior.owner, warrior=warrior, kit=chosen)
    engage(warriors=[warrior])
    stale = client.post(url, fields(Kit()) | {"description": "A long scar."})
    assert stale.status_code == 422
    assert "A long scar." in stale.text
    client.post(url, {"description": "A long scar.", "name": "Somebody else"})
    warrior.refresh_from_db()
    assert (warrior.description, kit_of(warrior)) == ("A long scar.", chosen)
    assert warrior.name != "Somebody else"


def test_an_overlong_description_is_refused_and_kept(warrior, client):
    response = client.post(reverse("outfit", args=[warrior.pk]), {"description": "x" * 20_001})
    assert response.status_code == 422
    assert "x" * 20_001 in response.text


@pytest.mark.parametrize("name", ["outfit", "retire_warrior", "reroll", "review_warrior"])
def test_another_player_cannot_touch_him(warrior, client, name):
    client.force_login(member(warrior.campaign))
    assert client.post(reverse(name, args=[warrior.pk])).status_code == 403
