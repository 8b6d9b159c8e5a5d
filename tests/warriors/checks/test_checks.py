"""Checks that a referee asks for. Aulus has DEX 13, and every other characteristic is 12."""

import pytest
from django.core.exceptions import PermissionDenied, ValidationError
from django.urls import reverse

from campaigns.notices.models import Kind
from campaigns.scenes.services.scenes import set_closed
from palestra.home.selectors import waiting_count
from palestra.leaving.services import leave_campaign
from tests.notices import told
from warriors.checks.services.checks import (
    CheckOpponent,
    answer_check,
    ask_check,
    cancel_check,
    roll_for_them,
)
from warriors.rules.checks import CheckTerms, opposed_winner

PERCEPTION = CheckTerms("per")


def ask(table, *warriors, asked=PERCEPTION, **more):
    options = {"user": table.referee, "scene": table.scene} | more
    return ask_check(warriors=[one.pk for one in warriors], asked=asked, **options)


def test_a_check_waits_on_home_and_one_tap_rolls_it_once(table):
    table.red.injuries.create(location="head", kind="other", characteristic="per", points=2, weeks=3)
    fields = {"warriors": [table.red.pk, table.blue.pk], "trait": "per", "times": 4, "modifier": 10}
    table.send(
        table.referee, reverse("ask_check", args=[table.scene.pk]), label="Listen", way="players", **fields
    )
    assert [waiting_count(one) for one in (table.ana, table.ben, table.carla)] == [1, 1, 0]
    assert told(table.ana, Kind.CHECK) == ["Aulus has a check to roll: Listen"]
    button = table.read(table.ana, "/").select_one(".roll-button")["action"]
    assert table.send(table.ben, button).status_code == 403
    table.faces = [10]
    assert [table.send(table.ana, button).status_code for _tap in range(2)] == [302, 302]
    (card,) = table.cards(None)
    assert "Aulus PER × 4 +10 = 50 rolls 10 special" in card
    assert "50 = PER 12 × 4 − injuries 8 + modifier 10" in card
    assert (waiting_count(table.ana), told(table.ana, Kind.CHECK)) == (0, [])
    assert not told(table.referee, Kind.CHECKED)
    table.faces = [98]
    table.send(table.ben, table.read(table.ben).select_one(".roll-button")["action"])
    assert "58 rolls 98 fumble" in table.cards(None)[0]
    assert told(table.referee, Kind.CHECKED) == ["The check is rolled: Listen"]


@pytest.mark.parametrize(
    ("asked", "skill"),
    [
        (CheckTerms("dex"), 65),
        (CheckTerms("str", 1, modifier=-20), 0),
        (CheckTerms("number", number=40, modifier=5), 45),
    ],
)
def test_the_skill_of_a_check(table, asked, skill):
    table.faces = [50]
    assert ask(table, table.red, asked=asked, way="openly").attempts.get().skill == skill


def test_injuries_count_in_the_skills_of_the_sheet(table):
    table.red.injuries.create(location="left_leg", kind="broken", characteristic="dex", points=3, weeks=3)
    table.faces = [50, 50]
    attack, dodge = (
        ask(table, table.red, asked=CheckTerms(one), way="openly") for one in ("attack", "dodge")
    )
    assert attack.attempts.get().skill == 12 + 10 + table.red.attack_training
    assert dodge.attempts.get().skill == 10 + 12 + table.red.defence_training - 20


@pytest.mark.parametrize(
    ("first", "second", "winner"),
    [
        (("good", 30), ("normal", 90), 0),
        (("failure", 90), ("normal", 30), 1),
        (("normal", 60), ("normal", 61), 1),
        (("normal", 60), ("normal", 60), None),
        (("failure", 90), ("fumble", 30), None),
    ],
)
def test_who_wins_an_opposed_check(first, second, winner):
    assert opposed_winner(first, second) == winner


def test_each_warrior_is_compared_with_a_characters_one_roll(table):
    table.faces = [5, 60, 40]
    fields = {"warriors": [table.red.pk, table.blue.pk], "trait": "dex", "way": "openly"}
    rival = {"rival": "character", "rival_name": "Guard", "rival_number": 62}
    table.send(table.referee, reverse("ask_check", args=[table.scene.pk]), **fields, **rival)
    assert "Aulus beats Guard.Guard beats Brennus: the same grade" in table.cards(None)[0]


def test_a_roll_made_in_secret_hides_its_result_and_the_verdict(table):
    post = ask(table, table.red, opponent=CheckOpponent(PERCEPTION, table.blue.pk))
    table.faces = [44, 7]
    answer_check(user=table.ana, attempt=post.attempts.first())
    roll_for_them(user=table.referee, post=post, secret=True)
    assert "Brennus beats Aulus." in table.cards(table.referee)[0]
    for viewer in (table.ben, table.ana, None):
        (card,) = table.cards(viewer)
        assert "rolls 44" in card
        assert "Rolled in secret" in card
        assert not any(word in card for word in ("7", "beats", "special"))
    assert waiting_count(table.ben) == 0


def test_a_check_that_is_secret_from_the_start_leaves_no_trace(table):
    table.faces = [30]
    ask(table, table.red, way="secret")
    assert "rolls 30 good" in table.cards(table.referee)[0]
    assert (table.read(table.ana).select("#posts .post"), told(table.ana)) == ([], [])


def test_a_private_check_is_for_its_players(table):
    ask(table, table.red, private=True)
    assert (len(table.cards(table.ana)), table.cards(table.ben), waiting_count(table.ana)) == (1, [], 1)


def test_a_check_stays_open_though_all_its_words_are_secret(table):
    ask(table, table.red, text="[private=carla]You smell smoke.[/private]")
    for user in (table.ana, table.ben, table.carla):
        assert len(table.cards(user)) == 1
        assert ("smoke" in table.read(user).text) == (user == table.carla)


@pytest.mark.parametrize("hidden", [{"way": "secret"}, {"private": True}])
def test_a_secret_part_lets_nobody_into_a_hidden_check(table, hidden):
    with pytest.raises(ValidationError, match="cannot read the post itself"):
        ask(table, table.red, text="[private=carla]You smell smoke.[/private]", **hidden)


@pytest.mark.parametrize("ending", ["cancel", "close", "leave"])
def test_a_check_stops_waiting(table, ending):
    post = ask(table, table.red)
    if ending == "cancel":
        cancel_check(user=table.referee, post=post)
        with pytest.raises(ValidationError, match="cancelled"):
            answer_check(user=table.ana, attempt=post.attempts.get())
    elif ending == "close":
        set_closed(user=table.referee, scene=table.scene, closed=True)
    else:
        leave_campaign(user=table.ana, campaign=table.campaign)
    assert (waiting_count(table.ana), told(table.ana, Kind.CHECK)) == (0, [])
    assert "Cancelled" in table.cards(None)[0]


def test_a_warrior_with_no_player_rolls_at_once(table):
    table.faces = [50]
    assert ask(table, table.warrior("Wolf", owner=None, house=True)).attempts.get().grade == "normal"


def test_what_cannot_be_asked(table):
    with pytest.raises(PermissionDenied):
        ask(table, table.red, user=table.ana)
    for wrong in (
        {"scene": table.open("Cellar", table.blue)},
        {"asked": CheckTerms("per", 6)},
        {"asked": CheckTerms("number")},
        {"asked": CheckTerms("grapple")},
        {"opponent": CheckOpponent(PERCEPTION, table.red.pk)},
        {"opponent": CheckOpponent(CheckTerms("number", number=50))},
    ):
        with pytest.raises(ValidationError):
            ask(table, table.red, **wrong)
    assert not table.campaign.scene_posts.exists()
