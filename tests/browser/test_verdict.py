"""The end of a fight's thread."""

from playwright.sync_api import expect

from combat.refereeing.services.interventions import end_fight
from tests.browser.test_accessibility import Auditor
from tests.combat.duels import Duel


def test_a_referees_verdict_is_shown_once(visitor, live_server):
    duel, page = Duel().start(), visitor("en")
    end_fight(user=duel.referee, fight=duel.fight, winner="red", reason="Enough")
    Auditor(page, live_server.url).open(duel.ana, duel.url)
    verdict = page.locator("#ending-heading").text_content()
    expect(page.locator("#thread").get_by_text(verdict).filter(visible=True)).to_have_count(1)
    expect(page.locator(".verdict").get_by_text("Scars and gains")).to_be_visible()
