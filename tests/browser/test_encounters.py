from playwright.sync_api import expect

from tests.browser.players import open_as, send
from tests.combat.duels import script_dice
from tests.combat.encounters.staged import Stage, allow_ambushes


def expect_to_fit(page):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_an_ambush_and_a_rescue_on_a_phone(visitor, monkeypatch):
    script_dice(monkeypatch)
    stage = Stage()
    allow_ambushes(stage.red)
    wolf = stage.beast()

    referee = open_as(visitor("es"), stage.referee, stage.campaign)
    referee.goto(f"/campaigns/{stage.campaign.pk}/arrange/")
    surprised = referee.locator(f"[name=surprised-{stage.red.pk}]")
    expect(surprised).to_be_hidden()
    referee.select_option(f"[name=side-{stage.red.pk}]", "red")
    referee.select_option(f"[name=side-{wolf.pk}]", "blue")
    surprised.check()
    referee.select_option(f"[name=manner-{wolf.pk}]", "cunning")
    referee.get_by_label("Título").fill("El vado")
    referee.get_by_label("Barro").check()
    referee.get_by_label("Tender una emboscada").check()
    expect_to_fit(referee)
    send(referee, "#arrange")
    expect(referee.locator("h1")).to_have_text("El vado")

    referee.get_by_role("link", name="Traer refuerzos").click()
    referee.select_option(f"[name=side-{stage.blue.pk}]", "red")
    expect_to_fit(referee)
    send(referee, "#reinforce")

    player = open_as(visitor(), stage.ben, stage.campaign)
    player.goto("/")
    player.get_by_role("link", name="Does Brennus join the fight?").click()
    expect(player.locator("#summons")).to_contain_text("With Aulus")
    expect_to_fit(player)
    send(player, "#summons")
    expect(player.get_by_text("Brennus is on the way").first).to_be_visible()


def test_a_melee_of_eight_fits_beside_the_thread(visitor, monkeypatch):
    script_dice(monkeypatch)
    stage = Stage().start()
    stage.call(*(stage.beast(f"Wolf {n}") for n in range(6)))
    page = open_as(visitor(), stage.ana, stage.campaign)
    page.set_viewport_size({"width": 1280, "height": 900})
    page.goto(stage.fight.get_absolute_url())
    expect(page.locator(".fighter")).to_have_count(8)
    assert page.locator("#panel").evaluate("panel => panel.scrollHeight <= panel.clientHeight")
    last = page.locator(".fighter").last
    last.locator("summary").click()
    expect(last.locator(".fighter-gear")).to_be_visible()


def test_the_buttons_never_cover_the_question(visitor, monkeypatch):
    script_dice(monkeypatch)
    stage = Stage().start()
    page = open_as(visitor(), stage.ana, stage.campaign)
    page.set_viewport_size({"width": 390, "height": 520})
    page.goto(stage.fight.get_absolute_url())
    page.locator("#decision legend").first.evaluate("question => question.scrollIntoView({block: 'end'})")
    question, buttons = (
        page.locator(f"#decision {part}").first.bounding_box() for part in ("legend", ".send")
    )
    assert buttons["y"] > question["y"] + question["height"]


def test_a_fighter_who_has_read_everything_opens_on_the_latest_post(visitor, monkeypatch):
    script_dice(monkeypatch)
    stage = Stage().start()
    stage.play_to_round(4)
    page = open_as(visitor(), stage.ben, stage.campaign)
    for path in (stage.fight.get_absolute_url(), "/", stage.fight.get_absolute_url()):
        page.goto(path)
    expect(page.locator("#decision")).to_have_count(0)
    expect(page.locator("#thread .post").last).to_be_in_viewport()
