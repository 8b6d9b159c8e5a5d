import pytest
from axe_playwright_python.sync_playwright import Axe


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_rulebook_fits_the_narrowest_phone_and_is_accessible(visitor, scheme):
    page = visitor("es", width=320, color_scheme=scheme, bypass_csp=True)

    page.goto("/rules/")

    assert page.evaluate("document.documentElement.scrollWidth") == 320
    assert [violation["id"] for violation in Axe().run(page).response["violations"]] == []
