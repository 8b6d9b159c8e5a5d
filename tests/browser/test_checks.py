"""A referee asks for an opposed check, and a player answers it from Home."""

from playwright.sync_api import expect

from tests.browser.players import open_as, send
from tests.campaigns.scenes.tavern import Tavern


def test_a_check_from_the_asking_to_the_verdict(visitor, monkeypatch):
    faces = [55, 5]
    monkeypatch.setattr("warriors.sheets.services.changes.roll_die", lambda _sides: faces.pop(0))
    inn = Tavern()
    referee = open_as(visitor(width=1280), inn.referee, inn.scene)
    referee.get_by_role("button", name="Ask for a check").click()
    referee.get_by_label("Aulus", exact=True).check()
    expect(referee.locator("[name=number]")).to_be_hidden()
    expect(referee.locator("[name=rival_number]")).to_be_hidden()
    referee.select_option("[name=rival]", "character")
    expect(referee.locator("[name=rival_trait]")).to_be_hidden()
    referee.fill("[name=rival_name]", "The thief")
    referee.fill("[name=rival_number]", "70")
    send(referee, "#narration")
    expect(referee.locator(".check-card")).to_contain_text("Yet to roll")

    ana = open_as(visitor(), inn.ana, inn.scene)
    ana.goto("/")
    send(ana, ".roll-button")
    expect(ana.locator(".check-card")).to_contain_text("Aulus beats The thief.")
    expect(referee.locator(".check-card")).to_contain_text("Aulus beats The thief.", timeout=15_000)
