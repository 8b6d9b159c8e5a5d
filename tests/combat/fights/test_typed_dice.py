"""Dice that are typed in a fight's story and side posts."""

import pytest
from django.core.exceptions import ValidationError
from django.urls import reverse

from combat.fights.services.posts import edit_post, post_aside, post_story
from combat.models.rolls import FightRoll
from palestra.accounts.personal_data import data_of
from tests.campaigns.scenes.tavern import Tavern

TYPED = "I bow. [dice=Charm]1d6+1[/dice] [secretdice=Wink]1d20[/secretdice]"


@pytest.fixture
def duel(db, monkeypatch):
    monkeypatch.setattr("warriors.sheets.services.changes.roll_die", lambda sides: sides - 1)
    duel = Tavern()
    duel.start()
    return duel


def rolls(duel, user):
    return [" ".join(one.text.split()) for one in duel.read(user, duel.url).select(".post-dice li")]


@pytest.mark.parametrize("send", [post_story, post_aside])
def test_they_are_rolled_once_apart_from_the_fights_own_dice(duel, send):
    before = duel.now.dice_rolled
    post, again = (send(user=duel.ana, fight=duel.fight, text=TYPED, token="a") for _tab in range(2))
    assert (post, post.text, duel.now.dice_rolled) == (again, "I bow.", before)
    with pytest.raises(ValidationError, match="only in a new post"):
        edit_post(user=duel.ana, post=post, text=TYPED)
    edit_post(user=duel.ana, post=post, text="")
    assert rolls(duel, duel.referee) == ["Charm 1d6+1 5 +1 = 6", "Wink 1d20 Referees only = 19"]
    assert "19" not in rolls(duel, duel.ana)[1]
    assert rolls(duel, duel.ben) == rolls(duel, None) == ["Charm 1d6+1 5 +1 = 6"]
    exported = duel.browser(duel.ben).get(reverse("export_fight", args=[duel.fight.pk])).json()
    assert [(one["label"], one["total"]) for one in exported["posts"][-1]["typed_dice"]] == [("Charm", 6)]
    assert [one.get("total") for one in data_of(duel.ana)["dice"]] == [6, None]


def test_a_preview_and_a_turn_roll_nothing(duel):
    reply = duel.send(duel.ana, f"{reverse('preview')}?fight={duel.fight.pk}", text=TYPED, token="a")
    assert "Rolled when you send it" in reply.text
    reply = duel.decide(duel.ana, text=TYPED)
    assert (reply.status_code, TYPED in reply.text) == (422, True)
    assert not FightRoll.objects.exists()
