"""What a referee's corrections open on, what they settle, and what stays on record."""

from importlib import import_module
from pkgutil import iter_modules

import pytest
from django.apps import apps

from combat import migrations
from combat.engine.effects import Effect
from combat.refereeing.selectors import FightHistory
from combat.refereeing.services.annulment import annul
from combat.refereeing.services.disputes import dispute
from combat.refereeing.services.interventions import end_fight
from combat.refereeing.services.undo import undo
from tests.combat.duels import CRITICAL, FUMBLE, Duel, words

pytestmark = pytest.mark.django_db


def amending_form(duel, number):
    [ruling] = FightHistory(duel.fight).rulings_in(duel.fight.posts.get(number=number))
    return duel.form(duel.referee, "stand-in", f"rulings/{ruling.event}/") | {"text": "On reflection"}


@pytest.mark.parametrize(
    "ruled",
    [
        {"option": "nothing"},
        {"option": "change", "effect0-effect": "damage", "effect0-on": "1", "effect0-amount": "3"}
        | {"effect1-effect": "injury", "effect1-on": "0", "effect1-name": "Split lip"},
    ],
)
def test_amending_opens_on_the_ruling_made(dice, ruled):
    duel = Duel(automatic_rulings=[]).start()
    dice.update(attack=[FUMBLE], suggestion=[8])
    duel.decide(duel.ana)
    duel.decide(duel.referee, **ruled)
    made, form = duel.state.fighters, amending_form(duel, 3)

    assert ruled.items() <= form.items()
    assert duel.post(duel.referee, "decide/", **form).status_code == 302
    assert duel.state.fighters == made


def test_an_approval_is_amended_and_its_player_asked_again(duel):
    duel.decide(duel.ana, option="propose")
    duel.decide(duel.referee, option="change", **{"approval-modifier": -40})
    duel.decide(duel.ana)
    form = amending_form(duel, 3)
    assert (form["option"], form["approval-modifier"]) == ("change", "-40")

    duel.post(duel.referee, "decide/", **form | {"approval-modifier": -10})

    assert (duel.waiting, duel.state.work.approval.modifier) == (("go_ahead", duel.ana), -10)
    assert [post.number for post in duel.fight.posts.order_by("number") if post.is_void] == [3, 4]


@pytest.mark.parametrize(("attack", "on"), [(CRITICAL, "1"), (FUMBLE, "0")])
def test_a_new_effect_opens_on_whoever_came_off_worse(dice, attack, on):
    duel = Duel(automatic_rulings=[]).start()
    dice.update(attack=[attack])
    duel.decide(duel.ana)
    assert duel.form(duel.referee)["effect1-on"] == on
    assert duel.form(duel.referee, "impose", "intervene/")["effect0-on"] == ""


@pytest.mark.parametrize(("to", "said"), [(2, "It settles the dispute"), (3, "The dispute stays open")])
def test_an_undo_says_whether_it_settles_a_dispute(duel, to, said):
    for user in (duel.ana, duel.ben, duel.ana):
        duel.decide(user)
    dispute(user=duel.ben, post=duel.fight.posts.get(number=2), reason="Unfair")
    assert said in words(duel.get(duel.referee, f"posts/{duel.fight.posts.get(number=to).pk}/"))

    undo(user=duel.referee, fight=duel.fight, to=to, reason="It stands")

    assert duel.waiting[1] == (duel.ben if to == 2 else None)
    assert duel.now.is_suspended == (to == 3)


def test_a_reason_cannot_be_edited_away_and_narration_can(duel):
    duel.impose(Effect("fatigue", 1, amount=1))
    duel.post(duel.referee, "intervene/", narrate=1, text="Rain falls")
    end_fight(user=duel.referee, fight=duel.fight, winner=None, reason="Dusk")
    duel.decide(duel.referee, text="Well fought")
    annul(user=duel.referee, fight=duel.fight, reason="Rigged")

    answers = {
        post.text: duel.post(duel.referee, f"posts/{post.pk}/edit/", text="").status_code
        for post in duel.fight.posts.filter(author=duel.referee)
    }

    assert answers == {"Fate": 403, "Rain falls": 302, "Dusk": 403, "Well fought": 302, "Rigged": 403}


def test_the_upgrade_finds_the_reasons_given_before_it(duel):
    duel.impose(Effect("fatigue", 1, amount=1))
    duel.decide(duel.ana, option="propose")
    duel.decide(duel.referee, option="refuse", text="Too high")
    end_fight(user=duel.referee, fight=duel.fight, winner=None, reason="Dusk")
    duel.decide(duel.referee, text="Well fought")
    annul(user=duel.referee, fight=duel.fight, reason="Rigged")
    duel.fight.posts.update(is_reason=False)
    [name] = [
        one.name for one in iter_modules(migrations.__path__) if one.name.endswith("_reasons_on_record")
    ]

    import_module(f"combat.migrations.{name}").mark_reasons(apps, None)

    assert {post.text for post in duel.fight.posts.filter(is_reason=True)} == {"Fate", "Dusk", "Rigged"}
