"""The decision form on a phone: it fits one screen, and its switches, figure and hint keep what was typed."""

import pytest
from playwright.sync_api import expect

from tests.browser.players import choose, open_as, send
from tests.combat.duels import HIT, script_dice, three_way, with_stunts

CHOSEN = "#decision [name=option]:checked"


@pytest.mark.parametrize("language", ["en", "es"])
def test_the_last_card_the_options_and_the_button_fit_one_screen(visitor, monkeypatch, language):
    dice = script_dice(monkeypatch)
    duel = with_stunts().start()
    duel.decide(duel.ana)
    dice["attack"] = [HIT]
    duel.decide(duel.ben, option="attack:0:main:lunge", text="He throws himself forward.")
    page = open_as(visitor(language), duel.ana, duel.fight)
    rows, card = page.locator("#decision .choice:visible"), page.locator("#thread .roll-card").last
    expect(rows).to_have_count(4)
    button = page.locator("#decision [type=submit]").first
    for part in (card, *rows.all(), button):
        expect(part).to_be_in_viewport(ratio=1)
    strip, last = page.locator("#panel").bounding_box(), rows.last.bounding_box()
    assert card.bounding_box()["y"] >= strip["y"] + strip["height"]
    assert last["y"] + last["height"] <= button.bounding_box()["y"]
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert page.locator("#decision .odds-note").inner_text().count(" ") < 4


def test_the_figure_the_target_and_the_hint_keep_the_words_and_the_stunt(visitor, monkeypatch):
    dice = script_dice(monkeypatch)
    duel = three_way(with_stunts())
    page = open_as(visitor(), duel.ana, duel.fight)
    page.fill("#decision [name=text]", "For Cato.")
    choose(page, "attack:1:main:aim_chest")
    page.click("#decision .aiming [data-part=head]")
    expect(page.locator(CHOSEN)).to_have_value("attack:1:main:aim_head")
    page.get_by_role("group", name="Target").get_by_role("button", name="Cato").click()
    expect(page.locator(CHOSEN)).to_have_value("attack:2:main:aim_head")
    page.get_by_role("button", name="Hint").click()
    expect(page.locator("#decision .advice")).to_be_focused()
    page.reload()
    expect(page.locator(CHOSEN)).to_have_value("attack:2:main:aim_head")
    expect(page.locator("#decision [name=text]")).to_have_value("For Cato.")
    dice["attack"] = [30]
    send(page, "#decision")
    assert [fighter.hp < fighter.full_hp for fighter in duel.state.fighters] == [False, False, True]


@pytest.mark.parametrize("scripts", [True, False])
def test_a_proposal_shows_its_odds_before_it_is_sent(visitor, scripts):
    duel = with_stunts(armed=False).start()
    page = open_as(visitor(java_script_enabled=scripts), duel.ana, duel.fight)
    choose(page, "propose")
    page.check("[name=proposal-charge]")
    if not scripts:
        page.click("#decision [name=show]")
    # At 46: 4, 5, 14 and 23 faces get past 95, 90, 75 and 50 dodges.
    expect(page.locator("#decision .outlook")).to_contain_text("30%")
    assert duel.waiting == ("turn", duel.ana)
