"""Pasting, choosing and zooming a picture."""

import re

from playwright.sync_api import expect

from tests.campaigns.pictures.uploads import photo
from tests.campaigns.scenes.tavern import Tavern

PASTE = """(area, bytes) => {
  const clipboardData = new DataTransfer();
  clipboardData.items.add(new File([new Uint8Array(bytes)], "map.png", { type: "image/png" }));
  area.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
}"""


def at_the_tavern(visitor, live_server, **options):
    tavern, page = Tavern(), visitor(**options)
    session = tavern.browser(tavern.ana).cookies["sessionid"].value
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
    page.goto(tavern.scene.get_absolute_url())
    page.locator("#post textarea").fill("Look here.")
    return page


def describe_and_add(page):
    page.get_by_label("What it shows").fill("The coast")
    page.get_by_role("button", name="Add the picture").click()


def test_a_pasted_map_is_posted_and_zooms_by_a_pinch(visitor, live_server):
    page = at_the_tavern(visitor, live_server, has_touch=True, is_mobile=True)
    page.locator("#post textarea").evaluate(PASTE, list(photo((1600, 1000)).read()))
    describe_and_add(page)
    expect(page.locator("dialog")).to_have_count(0)
    page.get_by_role("button", name="Send").click()
    expect(page.locator("#posts .prose")).to_have_text("Look here.")
    page.get_by_alt_text("The coast").click()
    image = page.locator("dialog img")
    expect(image).to_have_js_property("naturalWidth", 1600)
    expect(image).to_have_js_property("width", 390)
    touch = page.context.new_cdp_session(page)
    for kind, reach in (("touchStart", 30), ("touchMove", 60), ("touchMove", 90)):
        fingers = [{"x": 195 - reach, "y": 420}, {"x": 195 + reach, "y": 420}]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(image).to_have_js_property("width", 1170)
    page.get_by_role("button", name="Close").click()
    expect(page.locator("dialog")).to_have_count(0)


def test_a_picture_goes_where_the_cursor_was(visitor, live_server):
    page = at_the_tavern(visitor, live_server)
    with page.expect_file_chooser() as chooser:
        page.locator("#post button[value=picture]").click()
    chooser.value.set_files({"name": "map.png", "mimeType": "image/png", "buffer": photo((80, 50)).read()})
    describe_and_add(page)
    expect(page.locator("#post textarea")).to_have_value(re.compile(r"^Look here\.\n!\[The coast\]"))


def test_a_chosen_file_that_is_no_picture_is_refused_and_the_text_stays(visitor, live_server):
    page = at_the_tavern(visitor, live_server)
    with page.expect_file_chooser() as chooser:
        page.locator("#post button[value=picture]").click()
    chooser.value.set_files({"name": "map.png", "mimeType": "image/png", "buffer": b"no picture"})
    describe_and_add(page)
    expect(page.locator("dialog .alert")).to_contain_text("That is not a JPEG")
    page.locator("dialog").get_by_role("link", name="Cancel").click()
    expect(page.locator("#post textarea")).to_have_value("Look here.")
