"""News of a fight reaches whoever is looking at it, and disturbs nothing."""

import pytest
from playwright.sync_api import expect

from combat.fights.services.posts import post_aside, post_story
from tests.browser.players import begin_fight, catch_up, decide, load_dice, open_as
from tests.factories import WarriorFactory

PLAN = "I feint low, and then"
TAUNT = "Are you going to stand there all day?"


@pytest.fixture
def warriors(transactional_db, monkeypatch):
    """The quicker one first."""
    load_dice(monkeypatch).update(attack=90)
    quick = WarriorFactory()
    quick.characteristics["dex"] = 18
    quick.main, quick.off = (quick.campaign.weapons.get(key=key) for key in ("gladius", "buckler"))
    quick.save()
    return quick, WarriorFactory(campaign=quick.campaign)


@pytest.fixture
def fight(warriors):
    return begin_fight(*warriors)


@pytest.fixture
def writer(visitor, warriors, fight):
    return open_as(visitor(), warriors[0].owner, fight)


def test_a_post_arrives_and_leaves_the_text_the_choice_and_the_focus(writer, warriors, fight):
    words = writer.locator("#decision [name=text]")
    off_hand = writer.locator("#decision input[value='attack:1:off']")
    off_hand.check()
    words.fill(PLAN)
    place = words.bounding_box()["y"]

    post_story(user=warriors[1].owner, fight=fight, text=TAUNT)

    expect(writer.locator("#thread")).to_contain_text(TAUNT)
    expect(words).to_be_focused()
    writer.keyboard.type(" run")
    expect(words).to_have_value(f"{PLAN} run")
    expect(off_hand).to_be_checked()
    assert words.bounding_box()["y"] == pytest.approx(place, abs=2)


def test_the_turn_comes_to_a_player_who_is_writing_a_story(visitor, writer, warriors, fight):
    rival = open_as(visitor(), warriors[1].owner, fight)
    rival.click("#story-fold summary")
    rival.fill("#story [name=text]", TAUNT)

    decide(writer, text=PLAN)
    catch_up(rival)

    expect(rival.locator("#decision")).to_be_visible()
    expect(rival.locator("#story [name=text]")).to_have_value(TAUNT)
    expect(rival.locator("#story [name=text]")).to_be_focused()


def test_a_draft_outlives_a_look_at_a_sheet(writer):
    writer.fill("#decision [name=text]", PLAN)

    writer.locator(".fighter-name").last.click()
    writer.wait_for_url("**/warriors/*/")
    writer.go_back()

    expect(writer.locator("#decision [name=text]")).to_have_value(PLAN)


def test_polling_rests_in_a_hidden_tab(visitor, warriors, fight):
    page = visitor()
    page.clock.install()
    open_as(page, warriors[0].owner, fight)
    page.evaluate("""() => {
      Object.defineProperty(document, "hidden", { value: true, configurable: true });
      window.polls = 0;
      document.body.addEventListener("poll", () => window.polls++);
    }""")
    post_story(user=warriors[1].owner, fight=fight, text=TAUNT)

    page.clock.run_for(60_000)

    assert page.evaluate("window.polls") == 0
    page.evaluate("delete document.hidden")
    catch_up(page)
    expect(page.locator("#thread")).to_contain_text(TAUNT)


@pytest.mark.parametrize("answered_first", ["poll", "post"])
def test_a_poll_that_crosses_a_post_is_ignored(writer, warriors, fight, answered_first):
    post_aside(user=warriors[1].owner, fight=fight, text=TAUNT)
    held = {}
    writer.route("**/*revision=*", lambda route: held.update(poll=(route, route.fetch())), times=1)
    writer.route("**/decide/", lambda route: held.update(post=route))

    def until(name):
        while name not in held:
            writer.wait_for_timeout(50)
        return held[name]

    def answer_poll():
        with writer.expect_request_finished(lambda request: request == poll.request):
            poll.fulfill(response=old_news)
        writer.wait_for_timeout(200)

    catch_up(writer)
    poll, old_news = until("poll")
    writer.fill("#decision [name=text]", PLAN)
    writer.locator("#decision [type=submit]").first.click()
    post = until("post")
    if answered_first == "poll":
        answer_poll()
        assert TAUNT not in writer.inner_text("#side")
    post.continue_()
    expect(writer.locator("#thread")).to_contain_text(PLAN)
    if answered_first == "post":
        answer_poll()
    assert PLAN in writer.inner_text("#thread")
