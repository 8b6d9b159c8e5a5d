"""What the site's scripts do for every form, tried on a campaign's talk, settings and members."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from campaigns.models import Role
from campaigns.talk.services import post_remark
from tests.factories import PASSWORD, CampaignFactory, WarriorFactory, member
from warriors.ownership.services import offer_claim

BOAST = "I shall have your shield for a soup bowl."


@pytest.fixture
def campaign(transactional_db):
    return CampaignFactory()


@pytest.fixture
def ana(campaign):
    return member(campaign, Role.REFEREE, username="ana")


@pytest.fixture
def talk(visitor, campaign, ana):
    """Ana's browser, on the talk page."""
    page = visitor(timezone_id="Europe/Madrid")
    page.goto(f"/accounts/login/?next=/campaigns/{campaign.pk}/talk/")
    sign_in(page)
    return page


def sign_in(page):
    page.fill("[name=login]", "ana")
    page.fill("[name=password]", PASSWORD)
    page.press("[name=password]", "Enter")
    page.wait_for_url("**/talk/")


def send(page, text):
    page.fill("#post textarea", text)
    page.click("#post [type=submit]:not([name])")


def poll(page):
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def test_a_post_neither_reloads_nor_moves_the_focus_and_leaves_no_draft(talk):
    talk.evaluate("window.unbroken = true")

    send(talk, BOAST)

    expect(talk.locator("#posts")).to_contain_text(BOAST)
    expect(talk.locator("#post [type=submit]:not([name])")).to_be_focused()
    expect(talk.locator("#post textarea")).to_have_value("")
    assert talk.evaluate("window.unbroken")
    talk.reload()
    expect(talk.locator("#post textarea")).to_have_value("")


def test_a_double_click_sends_once(talk):
    posts = []
    talk.on("request", lambda request: request.method == "POST" and posts.append(request))
    talk.fill("#post textarea", BOAST)

    talk.dblclick("#post [type=submit]:not([name])", delay=150)

    expect(talk.locator("#posts .post")).to_have_count(1)
    assert len(posts) == 1


def test_a_refused_text_stays_in_the_form_and_in_the_draft(talk):
    too_long = "blah " * 4100

    send(talk, too_long)

    expect(talk.locator(".field-error")).to_be_in_viewport()
    expect(talk.locator("#post textarea")).to_have_value(too_long)
    talk.goto(talk.url)
    expect(talk.locator("#post textarea")).to_have_value(too_long)


def test_a_draft_outlives_a_visit_to_another_page(talk):
    talk.fill("#post textarea", BOAST)

    talk.click(".tabs >> text=Rules")
    talk.click(".tabs >> text=Story")
    talk.click(".tab-pages >> text=Talk")

    expect(talk.locator("#post textarea")).to_have_value(BOAST)


def test_a_draft_outlives_an_expired_sign_in(talk):
    talk.context.clear_cookies(name="sessionid")

    send(talk, BOAST)
    talk.wait_for_url("**/accounts/login/?next=*")
    sign_in(talk)

    expect(talk.locator("#post textarea")).to_have_value(BOAST)


@pytest.mark.parametrize(
    ("status", "message"),
    [
        (None, "did not answer"),
        (403, "may not do that"),
        (404, "no longer there"),
        (413, "smaller file"),
        (502, "on our side"),
    ],
)
def test_a_failure_says_so_and_the_form_can_be_sent_again(talk, browser_errors, status, message):
    talk.route("**/talk/", lambda route: route.fulfill(status=status) if status else route.abort(), times=1)

    send(talk, BOAST)

    expect(talk.get_by_role("alert")).to_contain_text(message)
    expect(talk.locator("#post textarea")).to_have_value(BOAST)
    talk.click("#post [type=submit]:not([name])")
    expect(talk.locator("#posts")).to_contain_text(BOAST)
    expect(talk.get_by_role("alert")).to_have_count(0)
    browser_errors.clear()


def test_an_import_that_is_too_large_says_the_limit(talk, campaign, settings):
    settings.UPLOAD_LIMIT = 1024
    talk.goto(reverse("import_weapons", args=[campaign.pk]))
    talk.set_input_files("[type=file]", {"name": "a.csv", "mimeType": "text/csv", "buffer": b"x" * 2048})

    talk.locator("#table button").first.click()

    expect(talk.locator(".toast")).to_contain_text("accepts up to 1.0")


def test_a_claim_link_revoked_under_its_page_says_so(talk, campaign, ana):
    claim = offer_claim(user=ana, warrior=WarriorFactory(campaign=campaign, owner=None))
    talk.goto(reverse("claim", args=[claim.token]))
    claim.delete()

    talk.locator("main button[type=submit]").click()

    expect(talk.locator(".toast")).to_contain_text("the link was revoked")


def test_an_open_page_says_that_its_sign_in_expired_and_leads_back(talk):
    talk.fill("#post textarea", BOAST)
    talk.context.clear_cookies(name="sessionid")

    poll(talk)

    expect(talk.locator(".toast")).to_contain_text("sign-in has expired")
    talk.click(".toast a")
    sign_in(talk)
    expect(talk.locator("#post textarea")).to_have_value(BOAST)


def test_news_arrives_without_disturbing_the_writer(talk, campaign):
    talk.fill("#post textarea", BOAST)

    post_remark(user=member(campaign), campaign=campaign, text="Come and take it.")

    expect(talk.locator("#posts")).to_contain_text("Come and take it.")
    expect(talk.locator("#post textarea")).to_be_focused()
    expect(talk.locator("#post textarea")).to_have_value(BOAST)


def test_a_poll_that_redraws_a_form_keeps_its_choices_folds_and_focus(talk):
    redrawn = """<div id="posts" hx-get="?revision=0" hx-trigger="poll from:body" hx-swap="outerHTML">
      <h2>Round {}</h2><details><summary>Sums</summary>1 + 1</details>
      <form id="turn"><input type="radio" name="hand" value="main" checked>
      <input type="radio" name="hand" value="off"><input name="cry"></form></div>"""
    rounds = [1]
    talk.route("**/*revision=*", lambda route: route.fulfill(body=redrawn.format(rounds[-1])))
    poll(talk)
    talk.click("text=Sums")
    talk.check("[value=off]")
    talk.fill("[name=cry]", "Ha!")

    rounds.append(2)
    poll(talk)

    expect(talk.locator("#posts h2")).to_have_text("Round 2")
    expect(talk.locator("[value=off]")).to_be_checked()
    expect(talk.locator("#posts details")).to_have_attribute("open", "")
    expect(talk.locator("[name=cry]")).to_have_value("Ha!")
    expect(talk.locator("[name=cry]")).to_be_focused()


def test_a_failed_poll_is_silent(talk, browser_errors):
    talk.route("**/*revision=*", lambda route: route.abort())

    with talk.expect_event("requestfailed"):
        poll(talk)

    expect(talk.get_by_role("alert")).to_have_count(0)
    talk.close()
    browser_errors.clear()


def test_a_poll_brings_the_count_of_what_waits(talk):
    talk.route("**/*revision=*", lambda route: route.fulfill(status=204, headers={"X-Waiting": "2"}))

    poll(talk)

    expect(talk.locator("#waiting-count")).to_have_text("2")
    expect(talk).to_have_title("(2) Talk · Palestra")


def test_saving_keeps_the_scroll_and_brings_the_message_to_the_reader(talk, campaign):
    talk.goto(f"/campaigns/{campaign.pk}/settings/")
    save = talk.get_by_role("button", name="Save")
    save.scroll_into_view_if_needed()
    scroll = talk.evaluate("scrollY")

    save.click()

    expect(talk.locator(".toast")).to_be_in_viewport()
    assert talk.evaluate("scrollY") == scroll > 0


def test_an_error_above_the_button_is_brought_into_view(talk, campaign):
    talk.goto(f"/campaigns/{campaign.pk}/settings/")
    talk.fill("[name=name]", " ")

    talk.get_by_role("button", name="Save").click()

    expect(talk.locator(".field-error")).to_be_in_viewport()


def test_a_form_that_leads_elsewhere_changes_the_address_and_can_be_gone_back_from(talk, campaign):
    bruno = member(campaign).memberships.get()
    talk.goto(f"/campaigns/{campaign.pk}/members/{bruno.pk}/role/")
    talk.check("[value=referee]")

    talk.get_by_role("button", name="Change role").click()

    talk.wait_for_url("**/members/")
    expect(talk).to_have_title("Members · Palestra")
    expect(talk.locator("main")).to_be_focused()
    assert talk.evaluate("scrollY") == 0
    talk.go_back()
    expect(talk.locator("[value=referee]")).to_be_checked()


def test_the_browser_tells_its_time_zone(talk):
    assert {cookie["name"]: cookie["value"] for cookie in talk.context.cookies()}[
        "time_zone"
    ] == "Europe/Madrid"
