"""What a finished fight opens on, its reading view, and the preview of its link."""

from io import BytesIO

import pytest
from bs4 import BeautifulSoup
from PIL import Image

from combat.engine.effects import Effect
from combat.refereeing.services.interventions import end_fight
from combat.refereeing.services.undo import undo
from tests.combat.duels import HIT, MISS, Duel, Forms, script_dice

pytestmark = pytest.mark.django_db


@pytest.fixture
def dice(monkeypatch):
    return script_dice(monkeypatch)


def page(duel, user, path=""):
    return BeautifulSoup(duel.get(user, path).content, "html.parser")


def hit(duel, dice, user, damage, **more):
    """A blow on the chest that is not parried. A gladius deals 1d6+1."""
    dice |= {"attack": [HIT], "reaction": [MISS], "location": [10], "damage": [damage - 1]}
    duel.decide(user, **more)


def first_blood(dice, **campaign):
    duel = Duel(**campaign).start(first_blood=True, round_limit=9)
    hit(duel, dice, duel.ana, 3, text="For the honour of my house!")
    return duel


def close(duel):
    if duel.now.status == "over":
        duel.decide(duel.referee)
    assert duel.now.status == "closed"


def test_a_running_fight_has_no_ending():
    duel = Duel().start()
    assert not page(duel, duel.ana).select("#ending, [data-opens-on-ending]")


def test_a_finished_fight_opens_on_the_winner_the_blow_and_the_ratings(dice):
    duel = first_blood(dice)
    close(duel)
    shown = page(duel, None)
    ending = shown.select_one("[data-opens-on-ending] #heading #ending")
    assert ending.h2.text == "First blood, and victory for Aulus"
    assert "The decisive blow" in ending.text
    assert "Brennus's chest" in ending.select_one(".decisive").text
    winner, loser = ending.select(".aftermath > li")
    assert ("Aulus" in winner.text, "Elo 1516 (+16)" in winner.text) == (True, True)
    assert "Elo 1484 (−16)" in loser.text


def test_a_link_to_a_post_opens_on_that_post(dice):
    duel = first_blood(dice)
    assert not page(duel, None, "?post=1").select("[data-opens-on-ending]")


def test_a_fight_that_no_blow_ended_shows_the_hardest(dice):
    duel = Duel().start()
    hit(duel, dice, duel.ana, 4)
    hardest = duel.fight.posts.filter(kind="play").latest("number")
    hit(duel, dice, duel.ben, 5)
    hit(duel, dice, duel.ana, 2)
    end_fight(user=duel.referee, fight=duel.fight, winner="red", reason="Enough")
    link = page(duel, None).select_one(".decisive a")
    assert (link.text, link["href"]) == ("The hardest blow", hardest.get_absolute_url())


def test_a_rematch_offers_the_same_rival_and_terms(dice):
    duel = first_blood(dice)
    close(duel)
    assert not page(duel, duel.referee).find("a", string="Rematch")
    link = page(duel, duel.ben).find("a", string="Rematch")["href"]
    offered = Forms(duel.get(duel.ben, link)).found["challenge"][1]
    assert (offered["warrior"], offered["rival"]) == (str(duel.blue.pk), str(duel.red.pk))
    assert (offered["first_blood"], offered["round_limit"]) == ("yes", "9")
    assert duel.post(duel.ben, link, **offered).status_code == 302
    assert duel.campaign.fights.latest("pk").terms == duel.fight.terms


def test_the_dead_get_no_rematch(dice):
    duel = Duel().start()
    duel.impose(Effect("damage", 1, 40, location="head"))
    while duel.now.status != "closed":
        duel.decide(duel.referee)
    shown = page(duel, duel.ana)
    assert not shown.find("a", string="Rematch")
    assert "dead" in shown.select(".aftermath > li")[1].text


def test_the_viewers_own_fighter_comes_first():
    duel = Duel().start()
    for user, names in ((duel.ben, ["Brennus", "Aulus"]), (None, ["Aulus", "Brennus"])):
        assert [one.text for one in page(duel, user).select("#panel .fighter-name")] == names


def test_the_reading_view_has_prose_and_sentences_and_nothing_else(dice):
    duel = first_blood(dice)
    duel.post(duel.ben, "aside/", text="Back in an hour")
    close(duel)
    story = page(duel, None, "read/").select_one(".reading")
    assert story.select_one(".prose").text.strip() == "For the honour of my house!"
    assert "Brennus's chest" in story.select_one("p.is-harm").text
    assert story.select(".told")[-1].text == "First blood, and victory for Aulus"
    assert not story.select(".d100, .roll-sums")
    assert "Back in an hour" not in story.text


def test_the_reading_view_leaves_out_what_was_undone(dice):
    duel = Duel().start()
    duel.decide(duel.ana, text="A false start")
    post = duel.fight.posts.get(text="A false start")
    undo(user=duel.referee, fight=duel.fight, to=post.number - 1, reason="Too soon")
    assert duel.fight.posts.get(pk=post.pk).is_void
    assert "A false start" not in page(duel, None, "read/").text


def test_a_public_fights_link_has_a_preview_with_a_picture(dice):
    duel = first_blood(dice)
    tags = {tag["property"]: tag["content"] for tag in page(duel, None).select("meta[property]")}
    assert tags["og:title"] == "Aulus against Brennus"
    assert tags["og:description"] == f"First blood, and victory for Aulus · {duel.campaign.name}"
    assert "/picture.png" in tags["og:image"]
    assert Image.open(BytesIO(duel.get(None, "picture.png").content)).size == (1200, 630)


def test_a_private_fights_link_has_none(dice):
    duel = first_blood(dice, public=False)
    assert not page(duel, duel.ana).select("meta[property]")
    assert duel.get(None, "picture.png").status_code == 404
