from playwright.sync_api import expect

from tests.combat.exports.sample_fights import begin_fight, finish, undone


def test_checking_the_dice(visitor):
    duel, page, fetched = undone(), visitor(), []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto(duel.url)
    assert not any("check-dice" in url for url in fetched)
    button, said = page.get_by_role("button", name="Check these dice"), page.locator("#dice-check .alert")
    page.click("#dice-fold > summary")
    button.click()
    expect(said).to_contain_text(f"all {duel.fight.dice_rolled} dice follow")

    def tampered(change):
        export = duel.get(None, "export.json").json()
        change(export)
        page.route("**/export.json", lambda route: route.fulfill(json=export))
        button.click()
        return expect(said)

    tampered(lambda it: it["dice"]["rolls"].insert(0, [6, 7])).to_contain_text("die 0, a d6, shows 7")
    tampered(lambda it: it["dice"].update(seed="0" * 64)).to_contain_text("seed does not match")
    tampered(lambda it: it["dice"].update(phrases=["x"])).to_contain_text("phrases are not the ones")
    tampered(lambda it: next(e for e in it["events"] if "die" in e)["die"].update(face=0)).to_contain_text(
        "disagree about die"
    )
    tampered(dict.clear).to_contain_text("nothing was checked")
    page.evaluate("Object.defineProperty(window, 'isSecureContext', {value: false}) && 0")
    button.click()
    expect(said).to_contain_text("secure page")


def test_stepping_through_a_replay(visitor):
    duel = finish(begin_fight())
    last = duel.fight.thread_length
    plain = visitor(java_script_enabled=False)
    plain.goto(f"{duel.url}replay/")
    plain.click("#step-last")
    expect(plain.locator("#replay-place")).to_contain_text(f"Post {last} of {last}")
    page = visitor()
    page.goto(plain.url)
    page.evaluate("window.stayed = true")
    for key, post in (("ArrowLeft", last - 1), ("ArrowRight", last)):
        page.keyboard.press(key)
        expect(page.locator(f"#post-{post}")).to_be_visible()
        expect(page.locator("#replay-place")).to_contain_text(f"Post {post} of")
    assert page.evaluate("window.stayed")


def test_copying_for_a_forum(visitor):
    duel, page = begin_fight(), visitor(permissions=["clipboard-read", "clipboard-write"])
    page.goto(f"{duel.url}forum/?as=markdown")
    page.click("#copy-text")
    expect(page.locator("#copy-said")).to_contain_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()").startswith("# Aulus")
