"""On phones: a fumble is disputed, and the referee amends it, acts for a player and undoes that."""

from playwright.sync_api import expect

from tests.combat.duels import FUMBLE, Duel, script_dice


def arrive(visitor, duel, user):
    page = visitor("es")
    page.goto(duel.url)
    cookies = duel.client(user).cookies.values()
    page.context.add_cookies(
        [{"name": one.key, "value": one.value, "url": page.url.split("/fights")[0]} for one in cookies]
    )
    page.reload()
    return page


def give_reason(page, form, reason):
    page.fill(f"{form} [name=text]", reason)
    page.locator(f"{form} [type=submit]").first.click()
    expect(page.locator("#thread")).to_contain_text(reason)


def test_a_dispute_an_amendment_and_an_undo(visitor, monkeypatch):
    script_dice(monkeypatch)["attack"] = [FUMBLE]
    duel = Duel().start()
    duel.decide(duel.ana)
    ana = arrive(visitor, duel, duel.ana)
    ana.locator("details:has(.review) > summary").last.click()
    ana.locator(".review").last.click()
    give_reason(ana, "#dispute", "Demasiado castigo")

    referee = arrive(visitor, duel, duel.referee)
    referee.click("#held a")
    referee.click("[href*='/rulings/']")
    referee.check("[name=option][value=nothing]")
    give_reason(referee, "#stand-in", "Solo fue un traspié")
    referee.click("[href$='/act-for/']")
    give_reason(referee, "#stand-in", "Está de viaje")
    referee.locator("details:has(.review) > summary").last.click()
    referee.locator(".review").last.click()
    give_reason(referee, "#undo", "Ya ha vuelto")

    expect(referee.locator(".post.is-void .prose")).to_have_css("text-decoration-line", "line-through")
    assert duel.waiting == ("turn", duel.ben)
