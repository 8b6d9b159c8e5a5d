"""The service worker and the page of devices, in Chromium.

Subscribing would call the browser's real push service, so that one call is answered by ours on loopback.
What ours decrypts is then handed to the worker through the DevTools protocol.
"""

import json
from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from campaigns.notices import web_push
from campaigns.notices.models import Device
from campaigns.notices.services.push_delivery import push_due
from palestra.installing import views
from tests.browser.players import open_as
from tests.campaigns.notices.push_service import running_push_service
from tests.combat.duels import Duel, script_dice

SUBSCRIBING = """
const given = %s;
const subscription = { toJSON: () => given, unsubscribe: async () => localStorage.removeItem("key") };
PushManager.prototype.getSubscription = async () => (localStorage.getItem("key") ? subscription : null);
PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
  localStorage.setItem("key", btoa(String.fromCharCode(...applicationServerKey)));
  return subscription;
};
"""
BADGE = "navigator.setAppBadge = async (count) => void (globalThis.badge = count); 0"
SHOWN = "async () => (await (await navigator.serviceWorker.ready).getNotifications()).map((one) => one.title)"
# Chromium may forget a notification that is listed while it is still being shown.
WATCH = """() => {
  globalThis.shown = false;
  const { showNotification } = ServiceWorkerRegistration.prototype;
  registration.showNotification = async (...given) => {
    await showNotification.apply(registration, given);
    globalThis.shown = true;
  };
}"""
KEPT = """async () => {
  const kept = {};
  for (const name of await caches.keys()) {
    const cache = await caches.open(name);
    for (const request of await cache.keys()) {
      kept[new URL(request.url).pathname] = await (await cache.match(request)).text();
    }
  }
  return kept;
}"""


@pytest.fixture
def duel(transactional_db, monkeypatch):
    script_dice(monkeypatch)
    return Duel(name="The Pit").start()


@pytest.fixture
def page(visitor, duel, whole_browser):
    page = visitor(browser=whole_browser, service_workers="allow", permissions=["notifications"])
    page.add_init_script(BADGE)
    open_as(page, duel.ana, duel.fight)
    until(page, "navigator.serviceWorker.controller?.state", "activated")
    return page


def until(page, script, wanted, within=None):
    for _ in range(150):
        if (found := (within or page).evaluate(script)) == wanted:
            return
        page.wait_for_timeout(100)
    assert found == wanted


def deliver(page, notice):
    [worker] = page.context.service_workers
    worker.evaluate(WATCH)
    session, registrations = page.context.new_cdp_session(page), []
    session.on(
        "ServiceWorker.workerRegistrationUpdated", lambda news: registrations.extend(news["registrations"])
    )
    session.send("ServiceWorker.enable")
    while not registrations:
        page.wait_for_timeout(50)
    to = {"origin": page.evaluate("location.origin"), "registrationId": registrations[0]["registrationId"]}
    session.send("ServiceWorker.deliverPushMessage", to | {"data": json.dumps(notice) if notice else "?"})
    until(page, "globalThis.shown", True, within=worker)


def test_the_manifest_is_sound_and_the_icon_has_the_count(page, duel):
    read = page.context.new_cdp_session(page).send("Page.getAppManifest")
    manifest = json.loads(read["data"])
    assert (read["errors"], manifest["display"]) == ([], "standalone")
    for icon in manifest["icons"]:
        assert (
            "{}x{}".format(*Image.open(BytesIO(page.request.get(icon["src"]).body())).size) == icon["sizes"]
        )
    until(page, "globalThis.badge", 1)
    page.locator("#decision button[type=submit]").first.click()
    until(page, "globalThis.badge", 0)


def test_offline_there_is_a_plain_page_and_nothing_private(page, duel, browser_errors):
    page.goto("/notices/")
    kept = page.evaluate(KEPT)
    assert set(kept) == {"/offline/", "/static/css/no-connection.css", "/static/img/emblem.svg"}
    assert not any(word in kept["/offline/"] for word in (duel.ana.username, "csrf", "Aulus"))
    page.context.set_offline(True)
    page.goto(duel.url)
    expect(page.locator("h2")).to_have_text(["No connection", "Sin conexión"])
    expect(page.locator("body")).to_have_css("background-color", "rgb(34, 20, 15)")
    page.context.set_offline(False)
    page.get_by_text("Reintentar").click()
    expect(page.locator("#decision")).to_be_visible()
    browser_errors[:] = [one for one in browser_errors if "ERR_INTERNET_DISCONNECTED" not in one]


def test_an_upgrade_replaces_what_is_kept(page, monkeypatch):
    [before] = page.evaluate("caches.keys()")
    monkeypatch.setattr(views, "_offline_page", lambda: "A newer page")
    # As when the hour for which the script is cached has passed.
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.evaluate("navigator.serviceWorker.ready.then((found) => found.update()).then(() => {})")
    until(page, f"caches.has('{before}')", False)
    assert page.evaluate(KEPT)["/offline/"] == "A newer page"


def test_a_device_is_turned_on_tested_and_ended_by_signing_out(page, settings):
    with running_push_service(settings) as service:
        phone = service.subscribe(web_push.public_key())
        given = {"endpoint": phone.endpoint, "keys": phone.subscription}
        page.add_init_script(SUBSCRIBING % json.dumps(given))
        page.goto("/notices/devices/")
        page.get_by_role("button", name="Turn on for this device").click()
        expect(page.locator(".device .badge")).to_have_text("This device")
        expect(page.locator("#turn-on")).to_be_hidden()
        assert (
            page.evaluate("localStorage.getItem('key')").translate({43: "-", 47: "_", 61: ""})
            == phone.site_key
        )
        page.get_by_role("button", name="Send a test").click()
        expect(page.get_by_text("A test is on its way").first).to_be_visible()
        push_due()
    deliver(page, phone.received[0])
    until(page, SHOWN, ["Notices work on this device"])
    page.click(".account summary")
    page.get_by_role("button", name="Sign out").click()
    expect(page.locator(".account")).to_have_count(0)
    page.wait_for_load_state()
    until(page, SHOWN, [])
    assert not Device.objects.exists()


@pytest.mark.parametrize(
    ("browser_is", "told"),
    [
        ("delete window.PushManager; navigator.standalone = false", "On an iPhone or an iPad"),
        ("Object.defineProperty(Notification, 'permission', { value: 'denied' })", "Your browser blocks"),
    ],
)
def test_a_browser_that_cannot_subscribe_is_told_what_to_do(page, browser_is, told):
    page.add_init_script(browser_is)
    page.goto("/notices/devices/")
    expect(page.get_by_text(told)).to_be_visible()
    expect(page.locator("#turn-on")).to_be_hidden()


def test_a_notice_is_replaced_and_a_tap_opens_the_decision(page, duel):
    [worker] = page.context.service_workers
    worker.evaluate(BADGE)
    page.evaluate("scrollTo(0, 0); globalThis.stale = true")
    notice = {"tag": "fight:1", "path": f"{duel.url}#decision", "asks": True}
    for title, waiting in (("Your turn", 2), ("Time is running out", 3)):
        deliver(page, notice | {"title": title, "waiting": waiting})
        until(page, "globalThis.badge", waiting, within=worker)
        until(page, SHOWN, [title])
    tap = """async () => {
      const [notification] = await registration.getNotifications();
      const event = new NotificationEvent("notificationclick", { notification });
      // A script's own event may not extend the worker's life.
      event.waitUntil = () => {};
      dispatchEvent(event);
    }"""
    with page.expect_event("load"):
        worker.evaluate(tap)
    assert (page.url.endswith("#decision"), page.evaluate("globalThis.stale")) == (True, None)
    expect(page.locator("#decision")).to_be_in_viewport()
    until(page, SHOWN, [])

    # With no window on that page, a new one is asked for. Only a real tap may open it.
    page.goto("/notices/")
    worker.evaluate("clients.openWindow = async (address) => void (globalThis.opened = address); 0")
    deliver(page, notice | {"title": "Again"})
    until(page, SHOWN, ["Again"])
    worker.evaluate(tap)
    until(page, "globalThis.opened", page.evaluate("location.origin") + notice["path"], within=worker)
    deliver(page, None)
    until(page, SHOWN, ["Palestra"])
