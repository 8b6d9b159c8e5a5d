"""Turns, terms, interventions and closing."""

import pytest

from combat.engine import events as ev
from combat.engine.decisions import Answer, End, Forfeit, OfferDraw, Option, Refusal
from combat.engine.effects import Effect
from combat.engine.state import Terms, Verdict
from tests.combat.engine.bouts import ANA, BRUNO, CARLA, CHEST, MISS, Bout, fighter


def three():
    return Bout(fighter(), fighter(), fighter())


def test_when_the_last_of_three_yields_the_round_ends_once():
    bout = three()
    bout.idle(2)
    bout.answer("yield")
    assert (bout.waiting, bout.state.round) == (("turn", ANA), 2)
    assert [one.fatigue for one in bout.state.fighters] == [0, 0, 1]


def test_the_first_in_the_order_is_skipped_once_unconscious():
    bout = three()
    bout.idle(1)
    bout.impose(Effect("damage", ANA, 12))
    bout.idle(2)
    assert (bout[ANA].status, bout.waiting, bout.state.round) == ("unconscious", ("turn", BRUNO), 2)


def test_the_round_limit_is_a_draw():
    bout = Bout(terms=Terms(round_limit=2))
    bout.idle(4)
    assert (bout.state.verdict, bout.state.round) == (Verdict(None, "round_limit"), 2)


@pytest.mark.parametrize(("damage", "verdict"), [(2, None), (3, Verdict("a", "first_blood"))])
def test_first_blood_needs_a_blow_that_gets_through(damage, verdict):
    bout = Bout(fighter(), fighter(main=None, armour="soft_leather"), terms=Terms(first_blood=True))
    bout.attack(BRUNO, 50, MISS, CHEST, damage)
    assert bout.state.verdict == verdict


@pytest.mark.parametrize(("pin_yields", "status"), [(True, "yielded"), (False, "standing")])
def test_three_rounds_immobilised(pin_yields, status):
    bout = Bout(fighter(arts=90), fighter(), terms=Terms(pin_yields=pin_yields), martial_arts=True)
    bout.answer("grapple", BRUNO, dice=[50])
    bout.answer("dodge", dice=[MISS, CHEST])
    bout.answer("immobilise", dice=[50, 75])
    for _ in range(2):
        bout.idle(1)
        bout.answer("maintain")
    assert bout[BRUNO].standing
    bout.idle(1)
    assert bout[BRUNO].status == status


def test_a_draw_needs_everyone_and_fighting_on_declines_it():
    bout = Bout()
    bout.do(OfferDraw(BRUNO))
    bout.idle(1)
    bout.do(OfferDraw(ANA))
    assert bout.state.verdict is None
    bout.do(OfferDraw(BRUNO))
    assert bout.state.verdict == Verdict(None, "agreed")


def test_a_lost_turn_does_not_decline_a_draw():
    bout = Bout()
    bout.do(OfferDraw(BRUNO))
    bout.impose(Effect("lose_action", ANA))
    bout.do(OfferDraw(ANA))
    assert bout.state.verdict == Verdict(None, "agreed")


def test_a_draw_is_agreed_when_the_only_one_against_it_leaves():
    bout = three()
    for command in (OfferDraw(ANA), OfferDraw(BRUNO), Forfeit(CARLA)):
        bout.do(command)
    assert bout.state.verdict == Verdict(None, "agreed")


def test_a_forfeit_in_mid_exchange_lets_the_others_go_on():
    bout = three()
    bout.attack(BRUNO, 50)
    bout.do(Forfeit(BRUNO))
    assert (bout.waiting, bout[BRUNO].hp) == (("turn", CARLA), 14)


def test_an_intervention_asks_again_only_if_the_options_changed():
    bout = Bout()
    asked = bout.state.decision
    bout.impose(Effect("protect", ANA, 2))
    assert bout.state.decision == asked
    bout.impose(Effect("knock_down", ANA))
    with pytest.raises(Refusal, match="stale"):
        bout.do(Answer(asked.id, Option("pass")))


def test_a_blade_taken_away_while_the_grappler_decides_is_not_held():
    bout = Bout(martial_arts=True)
    bout.answer("grapple", BRUNO, dice=[50])
    bout.answer("parry_main", dice=[40])
    assert bout.waiting == ("keep_hold", ANA)
    bout.impose(Effect("disarm", BRUNO))
    assert (bout[ANA].hold, bout.waiting) == (None, ("turn", BRUNO))


def test_nothing_can_be_imposed_after_the_referee_ends_it():
    bout = Bout()
    bout.do(End("b"))
    assert bout.state.verdict == Verdict("b", "referee")
    with pytest.raises(Refusal, match="over"):
        bout.impose(Effect("damage", BRUNO, 1))


def gains(bout):
    return [(roll.who, roll.trial.trait, roll.gain) for roll in bout.all(ev.ExperienceRolled) if roll.gain]


def test_a_survivor_gains_on_rolling_more_than_he_has_and_the_dead_do_not_roll():
    bout = Bout()
    bout.attack(BRUNO, MISS)
    bout.impose(Effect("damage", BRUNO, 15))
    bout.answer("close", dice=[11, 14, 10, 60, 51, 4])
    assert (gains(bout), bout.state.closed) == ([(ANA, "str", 1), (ANA, "defence", 4)], True)


def test_martial_experience_is_for_the_skills_checked_and_one_who_forfeits_gets_none():
    bout = Bout(fighter(arts=120), fighter(), martial_arts=True)
    bout.answer("brawl", BRUNO, dice=[MISS])
    bout.do(Forfeit(BRUNO))
    bout.answer("close", dice=[1, 1, 1, 1, 1, 61, 8, 96, 4])
    assert gains(bout) == [(ANA, "brawl_attack", 8), (ANA, "martial_arts", 4)]


@pytest.mark.parametrize("friendly", [True, False])
def test_no_experience_from_a_friendly_or_without_an_attack(friendly):
    bout = Bout(terms=Terms(friendly=friendly))
    if friendly:
        bout.attack(BRUNO, MISS)
    bout.answer("yield")
    bout.answer("close")
    assert (bout.all(ev.ExperienceRolled), bout.state.closed) == ([], True)
