"""The editors that show a reader only what bears on his choice."""

from playwright.sync_api import expect

from campaigns.models import Role
from combat.policies.standing_orders import Order
from tests.browser.players import begin_fight, open_as, send
from tests.factories import WarriorFactory, martial_campaign, member


def test_standing_orders_grow_a_row_at_a_time(visitor):
    first = WarriorFactory()
    fight = begin_fight(first, WarriorFactory(campaign=first.campaign))
    page = open_as(visitor(), first.owner, fight)
    page.get_by_role("link", name="Queue a turn, or leave orders").click()
    shown = page.locator(".orders :is(select, input):visible")
    expect(shown).to_have_count(1)

    page.select_option("[name=order0-when]", "hp_at_most")
    expect(shown).to_have_count(4)
    page.fill("[name=order0-amount]", "4")
    page.select_option("[name=order0-then]", "yield")
    send(page, "#orders")
    assert list(fight.combatants.get(number=0).standing_orders) == [Order("hp_at_most", "yield", 4)]


def test_a_chosen_technique_is_explained_under_its_menu(visitor):
    campaign = martial_campaign()
    page = open_as(visitor(), member(campaign, Role.REFEREE), campaign)
    page.goto(f"/campaigns/{campaign.pk}/styles/new/")
    explained = page.locator(".technique-slot dl").first
    page.select_option("[name=first]", "bear_hug")
    expect(explained).to_contain_text(page.inner_text("#technique-bear_hug dd"))
    page.select_option("[name=first]", "")
    expect(explained).to_be_empty()


def test_an_invitation_is_copied_with_one_press(visitor):
    campaign = martial_campaign()
    page = visitor(permissions=["clipboard-read", "clipboard-write"])
    open_as(page, member(campaign, Role.REFEREE), campaign).goto(f"/campaigns/{campaign.pk}/members/")
    send(page, "#invite")
    page.get_by_role("button", name="Copy the link").click()
    expect(page.get_by_text("Copied.")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()").endswith(f"/{campaign.invitations.get().token}/")
