import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.players import sign_up


def expect_accessible(page):
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    assert [violation["id"] for violation in Axe().run(page).response["violations"]] == []


@pytest.mark.parametrize("scripts", [True, False])
def test_a_player_makes_a_token_uses_it_and_revokes_it(visitor, scripts):
    page = visitor("es", width=320, java_script_enabled=scripts)
    page.goto("/accounts/signup/?next=/accounts/preferences/")
    sign_up(page, "nuria")
    page.get_by_role("link", name="Tokens de la API").click()
    page.fill("#new-token [name=name]", "Mi bot")
    page.click("#new-token button")
    headers = {"Authorization": f"Bearer {page.get_by_label('Tu nuevo token').input_value()}"}
    assert page.request.get("/api/v1/me", headers=headers).json() == {"name": "nuria", "may_play": False}
    if scripts:
        expect_accessible(page)

    page.reload()
    expect(page.get_by_label("Tu nuevo token")).to_have_count(0)
    page.get_by_role("button", name="Revocar: Mi bot").click()
    expect(page.get_by_text("Ese token ya no funciona.")).to_be_visible()
    assert page.request.get("/api/v1/me", headers=headers).status == 401


def test_the_reference_works_under_the_content_security_policy(visitor):
    page = visitor("es", width=320)
    page.goto("/api/v1/docs")
    page.locator("section", has_text="Responder a una decisión").get_by_role("link", name="Answer").click()
    expect(page.locator("#Answer h3")).to_be_in_viewport()
    expect_accessible(page)
