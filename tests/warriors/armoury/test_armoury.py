import pytest
from django.utils import translation

from tests.factories import CampaignFactory, WarriorFactory
from warriors.armoury.selectors import armours, weapons
from warriors.armoury.starting_items import seed_armoury
from warriors.creation.services.rolling import make_ready_made
from warriors.rules.equipment import STARTING_ARMOURS, starting_weapons
from warriors.sheets.selectors.numbers import sheet_of
from warriors.sheets.selectors.rosters import free_warriors

pytestmark = pytest.mark.django_db


def test_a_campaign_starts_with_the_rulebooks_equipment_once():
    campaign = CampaignFactory()
    seed_armoury(campaign=campaign)
    assert [row.pinned() for row in weapons(campaign)] == list(starting_weapons().values())
    assert [row.pinned() for row in armours(campaign)] == list(STARTING_ARMOURS.values())


def test_an_item_is_named_in_the_readers_language():
    shield = weapons(CampaignFactory()).get(key="round_shield")
    with translation.override("es"):
        assert str(shield) == "Rodela"
    with translation.override("en"):
        assert str(shield) == "Round shield"


def test_a_ready_made_warrior_is_active_with_the_numbers_given():
    model = WarriorFactory()
    warrior = make_ready_made(
        campaign=model.campaign,
        owner=None,
        name="Brutus",
        characteristics=model.characteristics,
        attack=55,
        defence=45,
        main="gladius",
        off=None,
        armour="padding",
    )
    sheet = sheet_of(warrior)
    assert (sheet.attack, sheet.defence, sheet.loadout.main.damage) == (55, 45, "1d6+1")
    assert warrior in free_warriors(model.campaign)
