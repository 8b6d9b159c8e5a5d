"""axe finds nothing on the page of any address, in the light theme or the dark one.

The addresses are those of `every_address/table.py`, which a test of its own holds to be all of them.
"""

import pytest
from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.account.utils import user_pk_to_url_str
from axe_playwright_python.base import AXE_SCRIPT
from django.conf import settings
from django.test import Client, override_settings
from django.urls import get_resolver, resolve, reverse

from combat.simulator import services as simulator
from palestra.practice.services import practise
from tests.combat.duels import script_dice
from tests.every_address.table import ROLES, TABLE
from tests.every_address.test_every_address import path_of, routes
from tests.every_address.world import WEBHOOK_HOST, World

# These answer with a file or a fragment. A fragment is audited within its page.
NOT_PAGES = {
    *("manifest", "service_worker", "api:openapi-json", "api_root", "face", "fight_picture"),
    *("counts", "counts_live", "fight_live", "scene_live", "confidants", "scene_confidants"),
    *("picture", "small_picture"),
    *("campaign_zip", "export_fight", "export_warriors", "export_weapons", "feed", "own_data", "portrait"),
    *("fight_odds", "fight_options", "job_file", "reported_picture", "try_on", "try_points"),
}
# Pages that show something else to another role, or of another subject: the role, the address, its ids.
OTHER_FACES = """
    anonymous home | outsider home | owner home | outsider campaign campaign | owner campaign campaign
    anonymous invitation invitation.token | anonymous claim claim.token | owner inbox
    owner fight live | referee fight over | referee fight paused | referee fight disputed | owner fight closed
    owner fight challenged | owner fight melee | referee fight agreed | referee fight to_house
    owner review_post live turn | owner warrior red | owner warrior draft | referee warrior submitted
    referee warrior dead | referee warrior beast | player tournament announced | referee tournament announced
    owner tournament running
"""
# Every fold is opened, since axe passes over what is hidden. The dark theme changes nothing but colours.
UNFOLD = "document.querySelectorAll('main details').forEach((fold) => (fold.open = true))"
SCHEMES = {"light": {}, "dark": {"runOnly": ["color-contrast", "link-in-text-block"]}}
AUDIT = """async (options) => {
  const { violations } = await axe.run({ ...options, resultTypes: ["violations"], selectors: false });
  const told = (id, { html }) => `${id}: ${html.slice(0, 160)}`;
  return violations.flatMap(({ id, nodes }) => nodes.slice(0, 3).map((node) => told(id, node)));
}"""


class Auditor:
    def __init__(self, page, site):
        self.page, self.site, self.user, self.found = page, site, None, []
        page.add_init_script(AXE_SCRIPT)
        # Or axe would measure colours halfway from one theme to the other.
        page.emulate_media(reduced_motion="reduce")

    def open(self, user, path):
        if user != self.user:
            self.user = user
            self.page.context.clear_cookies()
            if user:
                client = Client()
                client.force_login(user)
                session = client.cookies[settings.SESSION_COOKIE_NAME]
                self.page.context.add_cookies(
                    [{"name": session.key, "value": session.value, "url": self.site}]
                )
        return self.page.goto(path)

    def audit(self):
        self.page.evaluate(UNFOLD)
        for scheme, options in SCHEMES.items():
            self.page.emulate_media(color_scheme=scheme)
            self.found += [f"{self.page.url} ({scheme}) {one}" for one in self.page.evaluate(AUDIT, options)]
        self.page.emulate_media(color_scheme="light")


def pages_of(world):
    """Each address that has a page, once, as the last role that reads it: that one is shown the most."""
    pages = {
        path_of(world, one.name, *one.of.split()): ROLES[one.get.rindex("R")]
        for one in TABLE
        if "R" in one.get and one.name not in NOT_PAGES
    }
    return sorted((role, path) for path, role in pages.items())


def mailed_links(user):
    address = EmailAddress.objects.create(user=user, email=user.email)
    key = user_pk_to_url_str(user), default_token_generator.make_token(user)
    yield reverse("account_confirm_email", args=[EmailConfirmationHMAC(address).key])
    yield reverse("account_reset_password_from_key", args=key)


@override_settings(WEBHOOK_HOSTS=[WEBHOOK_HOST])
@pytest.mark.parametrize(("language", "width"), [("es", 390), ("en", 1280)])
def test_no_page_has_a_violation(visitor, live_server, monkeypatch, language, width):
    world = World(script_dice(monkeypatch), public=True)
    world.anonymous, world.foreign_referee = None, world.outsider
    listed = {resolve(path_of(world, one.name, *one.of.split())).route for one in TABLE}
    pages = {route for route in routes(get_resolver().url_patterns) if not route.startswith("api/v1/")}
    assert pages <= listed, "An address is missing from table.py."
    simulator.run_simulations()
    auditor = Auditor(visitor(language, width), live_server.url)

    for role, path in pages_of(world):
        response = auditor.open(getattr(world, role), path)
        kind = response.headers["content-type"].partition(";")[0]
        if (response.status, response.url, kind) == (200, live_server.url + path, "text/html"):
            auditor.audit()
        else:
            auditor.found.append(f"{path} is no page: {response.status} {response.url} {kind}")

    faces = (face.split() for face in OTHER_FACES.strip().replace("\n", "|").split("|"))
    others = [(getattr(world, role), path_of(world, *address)) for role, *address in faces]
    others += [(world.outsider, practise(user=world.outsider, school="monk").get_absolute_url())]
    others += [(None, path) for path in mailed_links(world.spectator)]
    refused = {(None, "/no-such-page/"): 404, (world.player, path_of(world, "intervene", "live")): 403}
    for user, path in (*others, *refused):
        assert auditor.open(user, path).status == refused.get((user, path), 200), path
        auditor.audit()

    assert not auditor.found, "\n".join(auditor.found)


def test_the_audit_sees_a_fault_that_only_the_dark_theme_has(visitor, live_server):
    auditor = Auditor(visitor(), live_server.url)
    auditor.open(None, "/accounts/login/")
    auditor.page.evaluate("document.querySelector('h1').style.color = 'black'")
    auditor.audit()
    assert ["(dark) color-contrast" in one for one in auditor.found] == [True]
