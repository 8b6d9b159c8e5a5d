"""Three strangers, on phones and in Spanish, from signing up to the experience on a sheet."""

from playwright.sync_api import expect

from combat.models import Fight
from tests.browser.players import catch_up, choose, decide, expect_in_sight, load_dice, send, sign_up
from warriors.models import Warrior

INJURY = "Rodilla de cristal"


def found_campaign(page):
    """Give the address of an invitation."""
    page.goto("/accounts/signup/")
    sign_up(page, "marta")
    page.get_by_role("button", name="Fundar").click()
    page.fill("[name=name]", "La Arena Roja")
    send(page, "main form")
    page.click(".tabs [href$='/warriors/']")
    page.click(".tab-pages [href$='/members/']")
    send(page, "#invite")
    return page.input_value("input[type=url]")


def join_with_warrior(page, invitation, player, warrior):
    page.goto(invitation)
    page.click("main [href*=signup]")
    sign_up(page, player)
    send(page, "main form")
    page.locator("main [href$='/warriors/new/']").first.click()
    send(page, "#roll")
    page.fill("[name=name]", warrior)
    page.select_option(
        "[name=main]", page.locator("[name=main] option", has_text="Gladio").get_attribute("value")
    )
    page.get_by_role("button", name="al árbitro").click()
    expect(page.locator("h1")).to_contain_text(warrior)


def test_a_duel_with_a_complex_action_and_an_injury(visitor, monkeypatch):
    faces = load_dice(monkeypatch)
    marta, ana, bruno = (visitor("es") for _ in range(3))
    invitation = found_campaign(marta)
    # All fives against all fours, so that Livia acts first.
    monkeypatch.setattr("warriors.creation.services.rolling.randbelow", lambda sides: 4)
    join_with_warrior(ana, invitation, "ana", "Livia")
    monkeypatch.setattr("warriors.creation.services.rolling.randbelow", lambda sides: 3)
    join_with_warrior(bruno, invitation, "bruno", "Ordoño")
    marta.goto("/desk/")
    send(marta, ".approval")
    send(marta, ".approval")

    ana.click(".tabs [href$='/fights/']")
    ana.click("main [href$='/challenge/']")
    ana.select_option("[name=rival]", label="Ordoño (bruno)")
    ana.fill("#challenge [name=text]", "Te espero en la arena, *si te atreves*.")
    send(ana, "#challenge")
    ana.click("details:has(#phrase) > summary")
    send(ana, "#phrase")
    bruno.goto("/")
    bruno.locator("main [href^='/fights/']").first.click()
    send(bruno, "#accept")
    bruno.click("#controls-1 summary")
    bruno.select_option("[name=reaction]", "ask")
    send(bruno, "#controls-1")

    catch_up(ana)
    choose(ana, "propose")
    ana.select_option("[name=proposal-aim]", "left_leg")
    decide(ana, text="Me agacho y busco su rodilla.")
    marta.goto("/desk/")
    marta.check(".matter [value^=change]")
    marta.fill("[name=approval-modifier]", "-10")
    send(marta, ".matter")
    faces.update(attack=50, reaction=90, damage=2, modifier=1)
    catch_up(ana)
    decide(ana, "go_ahead")
    catch_up(bruno)
    decide(bruno, "dodge", "Salto hacia atrás.")
    wound = bruno.locator("#thread .post", has_text="Salto hacia atrás.")
    expect(wound).to_contain_text("pierna izquierda")
    expect_in_sight(wound)

    marta.goto(ana.url)
    marta.click("[href$='/intervene/']")
    marta.select_option("[name=effect0-effect]", "injury")
    marta.select_option("[name=effect0-on]", label="Ordoño")
    marta.select_option("[name=effect0-location]", "left_leg")
    marta.select_option("[name=effect0-kind]", "broken")
    marta.fill("[name=effect0-name]", INJURY)
    marta.fill("#impose [name=text]", "La rodilla cruje.")
    send(marta, "#impose")
    expect_in_sight(marta.locator("#thread .post", has_text="La rodilla cruje."))
    catch_up(bruno)
    expect(bruno.locator("#thread")).to_contain_text(INJURY)
    bruno.click("#decision summary")
    decide(bruno, "yield", "Basta. Es tuya.")
    faces.update(experience=100)
    catch_up(marta)
    decide(marta, "close")

    expect(marta.locator(".verdict")).to_contain_text("Livia")
    assert Fight.objects.get().status == Fight.Status.CLOSED
    bruno.locator(".fighter-name", has_text="Ordoño").click()
    expect(bruno.locator("main")).to_contain_text(INJURY)
    ana.goto(Warrior.objects.get(name="Livia").get_absolute_url())
    expect(ana.locator("main")).to_contain_text("Experiencia: +1 FUE, +1 CON, +1 DES, +6 Ataque")
    # STR 16 + DEX 16 + 25 of training + 6 of experience.
    expect(ana.locator("summary", has_text="Ataque 63").first).to_be_visible()
