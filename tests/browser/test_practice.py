import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.players import decide, expect_in_sight, load_dice, sign_up

CRY = "Avanzo con el escudo en alto."


def enter(page, school):
    page.goto("/accounts/signup/?next=/practice/")
    sign_up(page, "nuria")
    page.click(f"#practice [value={school}]")
    expect(page.locator("#decision")).to_be_visible()


@pytest.mark.parametrize(("school", "scheme"), [("swordsman", "light"), ("monk", "dark")])
@pytest.mark.smoke
def test_a_stranger_signs_up_and_sees_a_first_blow(visitor, monkeypatch, school, scheme):
    load_dice(monkeypatch).update(attack=60, reaction=90, damage=1)
    page = visitor("es", color_scheme=scheme, bypass_csp=True)
    enter(page, school)

    decide(page, text=CRY)

    blow = page.locator("#thread .post", has_text=CRY)
    expect_in_sight(blow)
    expect(blow.locator(".d100-result b").first).to_have_text("60")
    expect(page.locator("#decision")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert [violation["id"] for violation in Axe().run(page).response["violations"]] == []


def test_the_first_blow_needs_no_javascript(visitor):
    page = visitor("es", java_script_enabled=False)
    enter(page, "swordsman")

    page.fill("#decision [name=text]", CRY)
    page.locator("#decision button[type=submit]").first.click()

    expect(page.locator("#thread .post", has_text=CRY).locator(".roll-headline").first).to_be_in_viewport()
