"""What a player does in a browser, in either language, and dice that do as a test says."""

from playwright.sync_api import expect

from combat.challenges.services.duels import accept, challenge
from combat.challenges.services.places import Candidate
from combat.engine.dice import CommittedDice
from combat.engine.state import Terms
from tests.factories import PASSWORD


def load_dice(monkeypatch):
    """Give faces by purpose, which the test may change. Any other die shows its middle face."""
    faces = {}
    honest = CommittedDice.roll

    def roll(dice, who, purpose, sides):
        die = honest(dice, who, purpose, sides)
        return type(die)(die.n, sides, min(faces.get(purpose, sides // 2), sides))

    monkeypatch.setattr(CommittedDice, "roll", roll)
    return faces


def begin_fight(first, second):
    fight = challenge(user=first.owner, entry=Candidate(first), rival=second, terms=Terms(30))
    accept(user=second.owner, fight=fight, entry=Candidate(second), phrase="sand")
    return fight


def sign_up(page, name):
    page.fill("[name=username]", name)
    page.fill("[name=email]", f"{name}@example.org")
    page.fill("[name=password1]", PASSWORD)
    page.fill("[name=password2]", PASSWORD)
    with page.expect_navigation():
        page.press("[name=password2]", "Enter")


def open_as(page, user, fight):
    page.goto(f"/accounts/login/?next={fight.get_absolute_url()}")
    page.fill("[name=login]", user.username)
    page.fill("[name=password]", PASSWORD)
    page.press("[name=password]", "Enter")
    page.wait_for_url(f"**{fight.get_absolute_url()}", wait_until="load")
    return page


def send(page, form):
    """Press a form's first button, and wait for the page that answers."""
    button = page.locator(f"{form} button[type=submit]").first
    pressed = button.element_handle()
    button.click()
    pressed.wait_for_element_state("hidden")
    expect(page.locator(".field-error, .alert.error")).to_have_count(0)


def choose(page, option):
    """Tick the first option whose key starts so, opening the folds around it."""
    radio = f'[name=option][value^="{option}"]'
    page.locator(f"#decision {radio}").first.wait_for(state="attached")
    if not page.locator(f"#decision {radio}").first.is_visible():
        for fold in page.locator(f"#decision details:has({radio})").all():
            if fold.get_attribute("open") is None:
                fold.locator("summary").first.click()
    page.locator(f"#decision {radio}").first.check()


def decide(page, option=None, text=""):
    """Answer with the option whose key starts so, or else with the one already selected."""
    if option:
        choose(page, option)
    page.fill("#decision [name=text]", text)
    send(page, "#decision")


def catch_up(page):
    """Ask for news now, as a tab does when its reader comes back to it."""
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def expect_in_sight(post):
    """The post starts below the fighters' strip, and its card's first sentence is on the screen."""
    expect(post.locator(".roll-headline").first).to_be_in_viewport(ratio=1)
    strip = post.page.locator("#panel").bounding_box()
    assert post.bounding_box()["y"] >= strip["y"] + strip["height"]
