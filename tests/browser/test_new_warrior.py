import pytest
from django.urls import reverse
from playwright.sync_api import expect

from tests.factories import PASSWORD, CampaignFactory, member
from warriors.models import Warrior


@pytest.mark.parametrize("scripts", [True, False])
def test_a_player_rolls_equips_and_submits_a_warrior(visitor, monkeypatch, scripts):
    # Every die shows 4, which makes Attack 12 + 12 + 20.
    monkeypatch.setattr("warriors.creation.services.rolling.randbelow", lambda sides: 3)
    campaign = CampaignFactory()
    page = visitor(java_script_enabled=scripts)
    page.goto(reverse("new_warrior", args=[campaign.pk]))
    page.fill("[name=login]", member(campaign).username)
    page.fill("[name=password]", PASSWORD)
    page.press("[name=password]", "Enter")
    page.get_by_role("button", name="Roll a warrior").click()
    page.get_by_label("Name").fill("Íñigo")
    page.get_by_label("Main hand").select_option(str(campaign.weapons.get(key="gladius").pk))
    if not scripts:
        page.get_by_role("button", name="Save the draft").click()
    page.locator("summary", has_text="Attack 69").click()
    expect(page.get_by_text("= Attack 44 + Gladius 25")).to_be_visible()
    page.get_by_role("button", name="Submit to the referee").click()
    expect(page.get_by_text("Awaiting approval")).to_be_visible()
    warrior = Warrior.objects.get()
    assert (warrior.name, warrior.main.key) == ("Íñigo", "gladius")
