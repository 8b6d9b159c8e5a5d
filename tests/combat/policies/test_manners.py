from random import Random

import pytest
from msgspec.structs import replace

from combat.engine import prospects, stunts
from combat.engine.decisions import Option
from combat.engine.effects import Effect
from combat.policies.manners import MANNERS, best
from combat.policies.weighing import weigh
from tests.combat.engine.bouts import ANA, BRUNO, CARLA, MISS, SHIELD, SWORD, Bout, fighter
from tests.combat.engine.test_random_play import moves
from warriors.rules.body import Injury
from warriors.rules.stunts import STARTING_STUNTS

BOOK = STARTING_STUNTS.values()


def test_only_the_gap_can_hurt_a_foe_in_plate():
    dagger = replace(SWORD, damage="1d4")
    state = Bout(fighter(dagger), fighter(armour="plate"), stunts=BOOK).state
    assert best(state) == Option("attack", BRUNO, "main", "seek_the_gap")


@pytest.mark.parametrize("limb", ["right_arm", "right_leg"])
def test_a_foe_too_hurt_to_rearm_or_get_up_is_expected_to_answer(limb):
    bout = Bout(fighter(), fighter(off=SWORD), stunts=BOOK)
    bout.impose(Effect("injury", BRUNO, injury=Injury(limb, "broken")))
    assert all(one.takes > 0 for one in weigh(bout.state))


def test_he_lunges_when_no_answer_can_come():
    bout = Bout(fighter(), fighter(defence=0), stunts=BOOK)
    bout.impose(Effect("lose_action", BRUNO))
    assert best(bout.state).stunt == "lunge"


def test_the_reckless_open_their_guard_and_the_wary_close_it():
    state = Bout(fighter(defence=60), fighter(defence=0), stunts=BOOK).state
    assert MANNERS["reckless"](state).stunt == "lunge"
    assert MANNERS["wary"](state).stunt in ("guarded_blow", "sweep", "disarm")
    assert MANNERS["plain"](state).stunt is None


def test_he_gets_up_and_rearms_before_anything_else():
    bout = Bout(stunts=BOOK)
    bout.impose(Effect("disarm", ANA))
    assert best(bout.state) == Option("pick_up", hand="main")


def test_in_a_melee_he_goes_for_the_foe_who_is_nearly_down():
    bout = Bout(fighter(), fighter(), fighter(), stunts=BOOK)
    bout.impose(Effect("damage", CARLA, 11))
    assert best(bout.state).target == CARLA


def test_he_punishes_an_open_guard():
    bout = Bout(fighter(), fighter(), fighter(), stunts=BOOK)
    bout.idle(1)
    bout.attack(ANA, MISS, stunt="lunge")
    assert best(bout.state).target == BRUNO


def test_a_monk_strikes_twice_when_no_answer_can_come():
    bout = Bout(fighter(None, arts=100), fighter(None), martial_arts=True)
    bout.impose(Effect("lose_action", BRUNO))
    assert best(bout.state).do in ("flurry", "mighty_blow")


def test_a_monk_grapples_a_foe_whose_shield_stops_every_blow():
    """A parry keeps a blow off the body, but only gives a grappler something else to hold."""
    wall = fighter(None, replace(SHIELD, defence=90), defence=10)
    assert best(Bout(fighter(None, arts=100), wall, martial_arts=True).state).do == "grapple"


@pytest.mark.parametrize("seed", range(30))
def test_every_manner_plays_legally_and_its_forecasts_agree_with_the_exact_odds(seed):
    turns = [state for state, *_ in moves(seed) if state.decision and state.decision.kind == "turn"]
    for state in Random(seed).sample(turns, min(4, len(turns))):
        for manner in MANNERS.values():
            assert stunts.is_legal(state, manner(state), state.decision.options)
        who = state.decision.who
        for one in weigh(state):
            if one.option.do in ("attack", "brawl", "mighty_blow") and not state.fighters[who].hold:
                exact, hp = (
                    prospects.of_action(state, who, one.option),
                    state.fighters[one.option.target].hp - 2,
                )
                # The forecast leaves out damage beyond what fells, and adds 2.5 for felling.
                damage = one.deals * (hp + 2.5) - 2.5 * exact.fells
                assert exact.wounds - 1e-9 <= damage <= exact.expected_damage + 1e-9
                assert exact.fells or damage == pytest.approx(exact.expected_damage)
