"""Four warriors, on phones, from the announcement to the crown. The referee undoes a blow on the way."""

from playwright.sync_api import expect

from campaigns.models import Role
from combat.models import Fight
from combat.tournaments.selectors import won_tournaments
from tests.browser.players import decide, load_dice, open_as, send
from tests.factories import CampaignFactory, WarriorFactory, member
from warriors.armoury.selectors import weapons
from warriors.rules.body import CHARACTERISTICS

# In the order of their seeds. The higher DEX acts first.
DEX = {"Aulus": 12, "Brennus": 14, "Cato": 13, "Drusa": 15}


def confirm(tournament, *pages):
    for page in pages:
        page.goto(tournament)
        page.get_by_role("button", name="Go to the fight").click()
        page.click("#accept details:has([name=phrase]) > summary")
        page.fill("#accept [name=phrase]", "for the wreath")
        send(page, "#accept")
    return pages[0].url.partition("?")[0].partition("#")[0]


def act(page, fight, option, text=""):
    page.goto(fight)
    decide(page, option, text)


def test_four_warriors_to_a_champion_with_an_undo(visitor, monkeypatch):
    load_dice(monkeypatch).update(attack=50, reaction=90, damage=2)
    campaign = CampaignFactory()
    gladius = weapons(campaign).get(key="gladius")
    referee = open_as(visitor(), member(campaign, Role.REFEREE), campaign)
    referee.click(".tabs [href$='/fights/']")
    referee.click(".tab-pages [href$='/tournaments/']")
    referee.get_by_role("button", name="Announce a tournament").click()
    referee.fill("[name=name]", "Winter Games")
    referee.get_by_label("Seeded by the referee").check()
    referee.get_by_label("At first blood").check()
    send(referee, "#announce")
    tournament = referee.url

    pages = []
    for name, dex in DEX.items():
        numbers = dict.fromkeys(CHARACTERISTICS, 12) | {"dex": dex}
        warrior = WarriorFactory(campaign=campaign, name=name, characteristics=numbers, main=gladius)
        pages.append(open_as(visitor(), warrior.owner, campaign.tournaments.get()))
        send(pages[-1], "#enter")
    aulus, brennus, cato, drusa = pages
    referee.reload()
    send(referee, "#start")
    expect(referee.locator(".match.current")).to_have_count(2)

    for winner, loser in ((drusa, aulus), (brennus, cato)):
        fight = confirm(tournament, winner, loser)
        act(winner, fight, "attack")
        act(referee, fight, "close")

    final = confirm(tournament, drusa, brennus)
    act(drusa, final, "attack", "Before the horn has sounded.")
    assert Fight.objects.latest("pk").winner == "red"
    referee.goto(final)
    post = referee.locator("#thread .post", has_text="Before the horn")
    post.locator(".post-menu > summary").click()
    post.get_by_role("link", name="Correct").click()
    referee.get_by_label("Undo this post").check()
    referee.fill("#undo [name=text]", "A false start.")
    send(referee, "#undo")
    expect(referee.locator("#thread")).to_contain_text("A false start.")
    expect(referee.locator("#thread")).to_contain_text("Before the horn")
    drusa.goto(final)
    drusa.click("#decision summary")
    decide(drusa, "pass")
    act(brennus, final, "attack")
    cato.goto(tournament)
    expect(cato.locator(".match.current")).to_have_count(1)
    act(referee, final, "close")

    # Cato's page, left open, learns of it by itself.
    expect(cato.locator(".laurels")).to_contain_text("Brennus")
    expect(cato.locator(".bracket .through a")).to_have_text(["Drusa", "Brennus", "Brennus"])
    assert cato.evaluate("document.documentElement.scrollWidth") == 390
    assert won_tournaments(campaign).get().champion.name == "Brennus"
