"""Pages that wait for the worker move on by themselves."""

from zipfile import ZipFile

from django.test import Client
from playwright.sync_api import expect

from campaigns.jobs.running import run_jobs
from campaigns.notices.services.letter_delivery import send_letters_due
from tests.campaigns.notices.conftest import post_office  # noqa: F401
from tests.combat.duels import Duel


def test_a_zip_shows_its_progress_and_is_then_downloaded(visitor, live_server):
    duel, client, page = Duel().start(), Client(), visitor()
    client.force_login(duel.ana)
    session = {"name": "sessionid", "value": client.cookies["sessionid"].value, "url": live_server.url}
    page.context.add_cookies([session])
    page.goto(duel.campaign.get_absolute_url())
    page.get_by_role("link", name="to read offline").click()
    expect(page.get_by_role("progressbar", name="About to start")).to_be_visible()

    run_jobs()

    with page.expect_download() as download:
        page.get_by_role("button", name="Download campaign-").click()
    assert "index.html" in ZipFile(download.value.path()).namelist()


def test_a_reset_says_sent_once_it_is(visitor, post_office):  # noqa: F811
    page = visitor()
    page.goto("/accounts/password/reset/")
    page.get_by_label("Email").fill("ana@example.org")
    page.get_by_role("button", name="Ask for a link").click()
    expect(page.locator("#letter")).to_contain_text("is waiting to be sent")

    send_letters_due()

    expect(page.locator("#letter")).to_contain_text("has been sent")
