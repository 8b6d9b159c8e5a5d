"""A turn's prose outlives a reload, an expired sign-in and a lost connection, and is posted once."""

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from campaigns.models import Role
from combat.engine.decisions import Answer, Proposal
from combat.engine.options import PROPOSE
from combat.fights.services.playing import answer, offer_draw
from combat.fights.services.posts import edit_post, post_aside, post_story
from combat.models import Fight
from combat.selectors.states import state_of
from tests.browser.players import begin_fight, catch_up, decide, load_dice, open_as, send
from tests.factories import PASSWORD, WarriorFactory, member

PLAN = "I feint low,\nand then cut at his ear."
WORDS = "#decision [name=text]"
BUTTON = "#decision button[type=submit]"


@pytest.fixture
def warrior(transactional_db, monkeypatch):
    """Quicker than any rival, so the first turn is this one's."""
    load_dice(monkeypatch).update(attack=90)
    quick = WarriorFactory()
    quick.characteristics["dex"] = 18
    quick.save()
    return quick


@pytest.fixture
def fight(warrior):
    return begin_fight(warrior, WarriorFactory(campaign=warrior.campaign))


@pytest.fixture
def writer(visitor, warrior, fight):
    page = open_as(visitor(), warrior.owner, fight)
    page.fill(WORDS, PLAN)
    return page


def expect_posted_once(page, fight):
    expect(page.locator("#thread")).to_contain_text("cut at his ear")
    assert fight.posts.filter(text__contains="cut at his ear").count() == 1


def test_a_draft_outlives_a_reload_until_it_is_posted(writer, fight):
    writer.reload()

    expect(writer.locator(WORDS)).to_have_value(PLAN)
    send(writer, "#decision")
    expect_posted_once(writer, fight)
    assert writer.evaluate("Object.keys(localStorage).filter((key) => key.startsWith('draft'))") == []


@pytest.mark.parametrize("public", [False, True])
def test_a_draft_outlives_an_expired_sign_in(writer, warrior, fight, public):
    warrior.campaign.public = public
    warrior.campaign.save(update_fields=["public"])
    Session.objects.all().delete()

    writer.locator(BUTTON).first.click()
    writer.fill("[name=login]", warrior.owner.username)
    writer.fill("[name=password]", PASSWORD)
    writer.press("[name=password]", "Enter")

    expect(writer.locator(WORDS)).to_have_value(PLAN)
    send(writer, "#decision")
    expect_posted_once(writer, fight)


def test_a_draft_outlives_a_lost_connection(writer, fight, browser_errors):
    writer.context.set_offline(True)

    writer.locator(BUTTON).first.click()

    expect(writer.locator(".toast.error")).to_be_visible()
    expect(writer.locator(WORDS)).to_have_value(PLAN)
    writer.context.set_offline(False)
    browser_errors.clear()
    send(writer, "#decision")
    expect_posted_once(writer, fight)


def send_and_lose_the_reply(writer, browser_errors):
    def lose_the_reply(route):
        route.fetch()
        route.abort()

    writer.evaluate("Object.defineProperty(document, 'hidden', { value: true, configurable: true })")
    writer.route("**/decide/", lose_the_reply, times=1)
    writer.locator(BUTTON).first.click()
    expect(writer.locator(".toast.error")).to_be_visible()
    browser_errors.clear()


def test_a_turn_whose_reply_was_lost_is_not_played_twice(writer, fight, browser_errors):
    send_and_lose_the_reply(writer, browser_errors)

    writer.locator(BUTTON).first.click()

    expect_posted_once(writer, fight)


@pytest.mark.parametrize("reloading", [False, True])
def test_a_turn_whose_reply_was_lost_leaves_no_draft(writer, visitor, fight, browser_errors, reloading):
    writer.fill(WORDS, f"*¡Ahí va!* {PLAN}\n")
    send_and_lose_the_reply(writer, browser_errors)
    decide(open_as(visitor(), fight.combatants.get(number=1).player, fight))

    if reloading:
        writer.reload()
    else:
        writer.evaluate("delete document.hidden")
        catch_up(writer)

    expect_posted_once(writer, fight)
    expect(writer.locator(WORDS)).to_have_value("")


def test_a_draft_that_never_arrived_is_kept_though_an_earlier_post_says_the_same(
    writer, warrior, fight, browser_errors
):
    post_story(user=warrior.owner, fight=fight, text=PLAN)
    writer.reload()
    writer.route("**/decide/", lambda route: route.abort(), times=1)
    writer.locator(BUTTON).first.click()
    expect(writer.locator(".toast.error")).to_be_visible()
    browser_errors.clear()

    writer.reload()

    expect(writer.locator(WORDS)).to_have_value(PLAN)


def test_an_edit_outlives_a_reload_unless_the_post_has_changed_since(writer, warrior, fight):
    post = post_story(user=warrior.owner, fight=fight, text="I spit\non the sand.")
    writer.goto(f"{fight.get_absolute_url()}posts/{post.pk}/edit/")
    box = writer.locator("#edit [name=text]")
    box.fill(PLAN)

    writer.reload()
    expect(box).to_have_value(PLAN)

    edit_post(user=warrior.owner, post=post, text="Rewritten on the train.")
    writer.goto(writer.url)
    expect(box).to_have_value("Rewritten on the train.")


def test_a_draft_is_the_whole_form(writer, fight):
    writer.click("#decision summary")
    writer.check("#decision [value=pass]")
    writer.check("#aside [name=private]")
    writer.fill("#aside [name=text]", "Is his shield cracked?")

    writer.goto(writer.url)

    expect(writer.locator("#decision [value=pass]")).to_be_checked()
    expect(writer.locator("#decision [value=pass]")).to_be_visible()
    send(writer, "#aside")
    assert fight.posts.get(text="Is his shield cracked?").private
    expect(writer.locator("#aside [name=private]")).not_to_be_checked()
    expect(writer.locator("#decision [value=pass]")).to_be_checked()
    expect(writer.locator(WORDS)).to_have_value(PLAN)


def test_a_turn_being_typed_is_kept_when_the_fight_ends(writer, fight):
    for fighter in fight.combatants.all():
        offer_draw(user=fighter.player, fight=fight, fighter=fighter.number)

    catch_up(writer)
    expect(writer.locator("#unsent blockquote")).to_have_text(PLAN)
    writer.reload()
    expect(writer.locator("#unsent blockquote")).to_have_text(PLAN)

    writer.click("#unsent button")
    writer.reload()
    expect(writer.locator("#unsent blockquote")).to_have_count(0)


def test_a_referees_reply_turns_to_a_private_question_unless_it_is_begun(visitor, fight):
    first, second = (fighter.player for fighter in fight.combatants.all())
    page = open_as(visitor(), member(fight.campaign, Role.REFEREE), fight)
    post_aside(user=first, fight=fight, text="May I feint?", private_to=first)
    catch_up(page)
    expect(page.locator("#aside [name=to]")).to_have_value(str(first.pk))

    page.fill("#aside [name=text]", "You may.")
    post_aside(user=second, fight=fight, text="May I run?", private_to=second)
    catch_up(page)
    expect(page.locator("#side-posts")).to_contain_text("May I run?")

    send(page, "#aside")
    assert fight.posts.get(text="You may.").private_to == first


def test_words_posted_from_the_desk_are_not_offered_for_the_next_ruling(visitor, fight):
    referee, form = member(fight.campaign, Role.REFEREE), f"#decision-{fight.pk}"
    desk = open_as(visitor(), referee, fight)

    def propose():
        decision = state_of(Fight.objects.get()).decision
        proposal = Proposal(decision.default, "head")
        player = fight.combatants.get(number=0).player
        answer(user=player, fight=fight, reply=Answer(decision.id, PROPOSE, proposal=proposal))
        desk.goto("/desk/")

    propose()
    desk.fill(f"{form} [name=text]", "Too far.")
    desk.check(f"{form} [value=change]")
    desk.select_option(f"{form} [name=effect0-effect]", "knock_down")
    desk.click(f"{form} [name=more]")
    expect(desk.locator(f".desk {form} [name=effect1-effect]")).to_be_visible()
    desk.check(f"{form} [value=refuse]")
    send(desk, form)

    propose()
    expect(desk.locator(f"{form} [name=text]")).to_have_value("")
    expect(desk.locator(f"{form} [value=accept]")).to_be_checked()
