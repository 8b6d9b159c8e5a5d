"""`visitor` fails any test whose page breaks the content security policy."""

from django.urls import reverse
from playwright.sync_api import expect

from campaigns.models import Invitation
from tests.browser.players import open_as, send, sign_up
from tests.combat.duels import Duel

LISTEN = (
    "window.breaches = []; addEventListener('securitypolicyviolation', (e) => breaches.push(e.blockedURI))"
)


def test_the_policy_is_strict_and_the_pages_keep_to_it(visitor):
    duel, page = Duel().start(), visitor()
    page.add_init_script(LISTEN)

    def look_at(*paths):
        for path in paths:
            policy = page.goto(path).headers["content-security-policy"]
            assert set(policy.split("; ")) == {
                "default-src 'self'",
                "img-src 'self' data:",
                "object-src 'none'",
                "base-uri 'none'",
                "form-action 'self'",
                "frame-ancestors 'none'",
            }
            assert page.evaluate("breaches") == [], path

    look_at("/", "/nowhere/", "/rules/", "/accounts/signup/", "/accounts/inactive/")
    look_at(
        "/accounts/password/reset/", "/accounts/password/reset/key/1-stale/", "/accounts/confirm-email/x/"
    )
    open_as(page, duel.ana, duel.fight)
    send(page, "#decision")
    assert page.evaluate("breaches") == []
    look_at(
        "/", duel.url, f"{duel.url}replay/", duel.red.get_absolute_url(), duel.campaign.get_absolute_url()
    )
    look_at("/accounts/email/", "/accounts/password/change/", "/accounts/preferences/", "/accounts/logout/")


def test_a_turn_refused_for_haste_stays_in_its_form(visitor, settings):
    settings.LIMITS = settings.LIMITS | {"turns": 1}
    duel = Duel().start()
    duel.post(duel.ana, "decide/")
    page = open_as(visitor(), duel.ana, duel.fight)
    page.fill("#decision [name=text]", "He lunges")

    page.locator("#decision button[type=submit]").first.click()

    expect(page.locator(".toast")).to_contain_text("Wait a minute")
    expect(page.locator("#decision [name=text]")).to_have_value("He lunges")


def test_an_invitation_opens_a_closed_site(visitor, settings):
    settings.OPEN_SIGNUP = False
    link = reverse(
        "invitation", args=[Invitation.objects.create(campaign=Duel().campaign, role="player").token]
    )
    page = visitor()

    page.goto(link)
    page.get_by_role("button", name="Sign up to join").click()
    sign_up(page, "nuria")

    assert page.url.endswith(link)
    expect(page.locator(".account summary")).to_contain_text("nuria")
