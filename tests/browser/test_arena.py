import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.players import load_dice, sign_up


def expect_accessible(page):
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert [violation["id"] for violation in Axe().run(page).response["violations"]] == []


@pytest.mark.parametrize("scripts", [True, False])
def test_a_stranger_signs_up_fights_a_bout_and_goes_on(visitor, monkeypatch, scripts):
    load_dice(monkeypatch).update(attack=25, reaction=90, damage=8, location=10, experience=1)
    page = visitor("es", java_script_enabled=scripts, bypass_csp=True)
    page.goto("/")
    page.click(".hero [role=button]")
    sign_up(page, "nuria")
    page.click("#next button")
    page.fill("#next [name=name]", "Íñigo")
    expect(page.locator("#next [name=main]")).to_be_hidden()
    page.check("#next [value=own]")
    expect(page.locator("#next [name=main]")).to_be_visible()
    if scripts:
        expect_accessible(page)
    page.click("#next button")
    expect(page.locator("#asking")).to_contain_text("cuarenta hogazas")

    while not page.locator("#ending").count():
        asked = page.locator("#decision [name=decision]").input_value()
        page.locator("#decision button[type=submit]").first.click()
        expect(page.locator(f'#decision [name=decision][value="{asked}"]')).to_have_count(0)
        page.wait_for_load_state()
    page.locator("#asking [role=button]").first.click()

    expect(page.locator(".climber")).to_contain_text("Íñigo")
    expect(page.locator("#next [value=fight]").last).to_be_visible()
    if scripts:
        expect_accessible(page)
