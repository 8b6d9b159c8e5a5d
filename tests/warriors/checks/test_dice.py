"""Dice that are typed in a post."""

import pytest
from django.core.exceptions import ValidationError
from django.urls import reverse

from campaigns.scenes.services.posts import edit_post, remove_post
from campaigns.threads.dice import take_dice
from palestra.accounts.services import delete_account
from palestra.reports.hiding import hide_remark
from tests.campaigns.scenes.tavern import Tavern
from tests.factories import PASSWORD
from warriors.models import SceneRoll

SOURCE = "Rolled by the server, with the system's randomness."


@pytest.mark.parametrize(
    ("typed", "label", "expression", "secret"),
    [
        ("[dice=Climb]2d6+3[/dice]", "Climb", "2d6+3", False),
        ("[dice=]1d100[/dice]", "", "1d100", False),
        ('[ DICE = "Climb" ] 2D6 + 3 [/ Dice ]', "Climb", "2d6+3", False),
        ("[dados=Trepar]d20[/dados]", "Trepar", "1d20", False),
        ("[tirada: Trepar]d%[/tirada]", "Trepar", "1d100", False),
        ("[roll=2d6]Climb[/roll]", "Climb", "2d6", False),
        ("[roll 1d20-1]", "", "1d20-1", False),
        ("[secretdice=Lie]1d6[/secretdice]", "Lie", "1d6", True),
        ("[secret dice=Lie]1d6[/dice]", "Lie", "1d6", True),
        ("[dadossecretos=Mentir]1d6[/dadossecretos]", "Mentir", "1d6", True),
        ("[tirada oculta]1d6[/tirada oculta]", "", "1d6", True),
    ],
)
def test_the_ways_to_type_dice(typed, label, expression, secret):
    text, (dice,) = take_dice(f"Up I go. {typed}")
    assert (text, dice.label, dice.expression, dice.secret) == ("Up I go.", label, expression, secret)


@pytest.mark.parametrize(
    "typed",
    [
        "[dice Ana] Hola. [tirada en el suelo] [dice: vete]",
        "[quote=Ana][dice=Climb]1d6[/dice][/quote] Again?",
        "> [dice=Climb]1d6[/dice]\n\nAgain?",
    ],
)
def test_spanish_asides_and_quotations_roll_nothing(typed):
    assert take_dice(typed) == (typed, [])


def test_only_an_open_roll_leaves_its_label_in_a_sentence():
    typed = "I jump [dice=Jump]1d6[/dice] and [secretdice=Lie]1d6[/secretdice] smile."
    assert take_dice(typed)[0] == "I jump (🎲 Jump) and smile."


def test_dice_are_rolled_on_sending_and_never_by_a_preview_a_quotation_or_an_edit(table):
    typed = "Up I go. [dice=Climb]2d6-1d4+3[/dice]"
    assert "Rolled when you send it" in table.send(table.ana, text=typed, preview="yes").text
    table.faces = [4, 2, 1]
    table.send(table.ana, text=typed)
    card = [f"Climb 2d6−1d4+3 4 2 -1 +3 = 8 {SOURCE}"]
    assert table.cards(None) == card
    post = table.scene.posts.get()
    quoting = table.read(table.ben, f"{table.scene.get_absolute_url()}?quote={post.pk}")
    table.send(table.ben, text=quoting.select_one("#post textarea").text)
    with pytest.raises(ValidationError, match="only in a new post"):
        edit_post(user=table.ana, post=post, text=typed)
    edit_post(user=table.ana, post=post, text="[private]I never rolled.[/private]")
    assert table.cards(None) == card
    remove_post(user=table.ana, post=post)
    assert table.cards(None) == card


def test_real_dice_fall_within_their_sides(db):
    tavern = Tavern()
    tavern.say(tavern.ana, "[dice]20d2[/dice]" * 10)
    assert {face for roll in SceneRoll.objects.all() for face in roll.faces} == {1, 2}


def test_talk_has_dice_too(table):
    table.faces, talk = [5], reverse("talk", args=[table.campaign.pk])
    table.send(table.spectator, talk, text="[dice=Luck]1d6[/dice]")
    assert table.cards(table.ben, talk) == [f"Luck 1d6 = 5 {SOURCE}"]


@pytest.mark.parametrize("words", ["I smile. ", ""])
def test_secret_dice_are_for_the_referee_alone(table, words):
    table.faces = [77]
    table.say(table.ana, f"{words}[secretdice=Pickpocket]1d100[/secretdice]")
    assert "= 77" in table.cards(table.referee)[0]
    assert "Only the referees see" in table.cards(table.ana)[0]
    assert "77" not in table.cards(table.ana)[0]
    for viewer in (table.ben, None):
        page = table.read(viewer)
        assert "Pickpocket" not in str(page)
        assert (len(page.select("#posts .post")), page.select(".roll-card")) == (bool(words), [])


def test_dice_in_a_secret_part_are_as_secret_as_it_was_when_they_were_rolled(table):
    table.faces = [3, 6]
    post = table.say(table.ana, "[dice=Seen]1d6[/dice][private=carla][dice=Unseen]1d6[/dice][/private]")
    edit_post(user=table.ana, post=post, text=post.typed.replace("carla", "Brennus").replace("Unseen", "x"))
    for viewer in (table.ana, table.carla, table.referee):
        assert "Unseen" in table.cards(viewer)[0]
    for viewer in (table.ben, table.spectator, None):
        assert table.cards(viewer) == [f"Seen 1d6 = 3 {SOURCE}"]
    delete_account(user=table.ana, password=PASSWORD)
    assert table.cards(table.referee) == [f"Seen 1d6 = 3 {SOURCE}"]


def test_nothing_typed_looks_like_a_card(table):
    table.faces = [1]
    table.say(table.ana, "[dice=<i>Climb</i>]1d6[/dice]")
    card = table.read(None).select_one(".roll-card")
    table.say(table.ben, str(card))
    assert not card.select("i")
    assert len(table.cards(None)) == 1


def test_the_operator_hides_a_label_and_not_its_roll(table):
    table.faces = [2]
    hide_remark(remark=table.say(table.ana, "[dice=Insult]1d6[/dice]"))
    assert table.cards(None) == [f"1d6 = 2 {SOURCE}"]


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("[dice=Big]999999d6[/dice]", "too much to roll"),
        ("[dice=Odd]lots[/dice]", "Write dice like 2d6+1"),
        ("[secretdice=Lie]1d6", "Write a roll like this"),
        ("1d6[/dice]", "Write a roll like this"),
        ("[dice]1d6[/dice]" * 11, "10 rolls at most"),
        (f"[dice={'x' * 61}]1d6[/dice]", "60 characters at most"),
    ],
)
def test_bad_dice_publish_nothing_and_lose_no_text(table, typed, said):
    reply = table.send(table.ana, text=f"My long tale. {typed}")
    assert reply.status_code == 422
    assert said in reply.text
    assert f"My long tale. {typed}" in reply.text
    assert not table.scene.posts.exists()
