import pytest

from combat.engine import events as ev
from combat.engine.effects import Effect
from combat.selectors.states import events_of
from tests.combat.duels import HIT, words


def reactions(duel):
    return [event.reaction for event in events_of(duel.fight) if isinstance(event, ev.Resolved)]


def test_a_fixed_reaction_costs_no_post(duel, dice):
    duel.post(duel.ben, "fighters/1/preferences/", reaction="dodge")
    dice.update(attack=[HIT])
    duel.decide(duel.ana)
    assert (reactions(duel), duel.waiting) == (["dodge"], ("turn", duel.ben))
    assert "Only you see this" not in words(duel.get(duel.ben))


def test_a_player_who_asked_is_asked_and_offered_the_reflex(duel, dice):
    dice.update(attack=[HIT, 90, HIT])
    duel.decide(duel.ana)
    duel.prefer(1, reaction="ask")
    duel.decide(duel.ben)
    duel.decide(duel.ana)
    assert duel.waiting == ("reaction", duel.ben)
    duel.decide(duel.ben)
    by_reflex, by_hand = reactions(duel)
    assert by_hand == by_reflex


@pytest.mark.parametrize("broken", [["off"], ["off", "main"]])
def test_a_broken_shield_falls_back_and_only_its_player_is_told(duel, dice, broken):
    duel.prefer(1, reaction="parry_off")
    duel.impose(*(Effect("break_weapon", 1, hand=hand) for hand in broken))
    dice.update(attack=[HIT])
    duel.decide(duel.ana)
    assert reactions(duel) in (["dodge"], ["parry_main"])
    assert "reacted by reflex. Its weapon or shield was broken." in words(duel.get(duel.ben))
    assert "was not possible" not in words(duel.get(duel.ana))


def test_a_forged_preference_or_anothers_changes_nothing(duel):
    duel.post(duel.ben, "fighters/1/preferences/", reaction="fly")
    assert duel.post(duel.ana, "fighters/1/preferences/", reaction="dodge").status_code == 403
    assert duel.fight.combatants.get(number=1).preferences == {}
