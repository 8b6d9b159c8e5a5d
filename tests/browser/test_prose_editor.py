"""The buttons under a box for prose."""

from playwright.sync_api import expect

from campaigns.models import ScenePost
from tests.browser.players import open_as, send
from tests.campaigns.scenes.tavern import Tavern


def tools(page, form):
    buttons = page.locator(f"{form} .editor-bar button:visible")
    return buttons.evaluate_all("all => all.map(one => one.value).filter(name => name != 'picture')")


def test_the_buttons_type_markup_that_can_be_undone_is_drafted_and_works(visitor):
    inn = Tavern()
    page = open_as(visitor(), inn.ana, inn.scene)
    box = page.locator("#post textarea")

    def press(name, start, end):
        box.evaluate("(box, range) => box.setSelectionRange(...range)", [start, end])
        page.get_by_role("button", name=name, exact=True).click()

    box.fill("Run now")
    press("Bold", 0, 4)
    expect(box).to_have_value("**Run** now")
    page.keyboard.press("Control+i")
    expect(box).to_have_value("***Run*** now")
    page.keyboard.press("Control+b")
    expect(box).to_have_value("*Run* now")
    page.keyboard.press("Control+z")
    expect(box).to_have_value("***Run*** now")

    press("Add a secret", 10, 13)
    page.get_by_role("button", name="carla (Cassia)").click()
    page.get_by_role("button", name="Put in the secret").click()
    press("Quotation", 0, 0)
    for key in ("Tab", "End", "ArrowLeft", "Enter"):
        page.keyboard.press(key)
    page.keyboard.type("Flee")
    typed = "> ***Run*** [private=carla]now[/private]\n\n[dice=Flee]1d100[/dice]"
    expect(box).to_have_value(typed)
    page.reload()
    expect(box).to_have_value(typed)

    send(page, "#post")
    expect(page.locator("#posts .secret")).to_contain_text("now")
    expect(page.locator("#posts .roll-card")).to_contain_text("Flee")
    assert ScenePost.objects.get().secret_readers == [[inn.carla.pk]]
    assert tools(page, "#post") == ["bold", "italics", "quote", "secret", "dice", "help"]


def test_a_box_is_offered_only_what_it_takes_and_a_decision_nothing_until_it_is_used(visitor):
    inn = Tavern().start()
    page = open_as(visitor(), inn.ana, inn.fight)
    expect(page.locator("#aside .editor-bar")).to_be_visible()
    assert page.locator("#aside .editor-bar svg").first.bounding_box()["width"] >= 20
    assert tools(page, "#decision") == []
    page.click("#decision textarea")
    assert tools(page, "#decision") == ["bold", "italics", "quote", "secret", "help"]
    page.goto(f"/campaigns/{inn.campaign.pk}/pad/")
    assert tools(page, "#note") == ["bold", "italics", "quote", "help"]
    page.get_by_role("button", name="Help with formatting").click()
    expect(page.locator("#note .editor-panel")).to_contain_text("[spoiler]")
    expect(page.locator("#note .editor-panel")).not_to_contain_text("[private")
