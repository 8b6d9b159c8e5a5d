"""Places, surprise and reinforcements."""

import pytest
from msgspec.structs import replace

from combat.engine import events as ev
from combat.engine.checking import skill_sum, total
from combat.engine.closing import learns
from combat.engine.decide import Undo
from combat.engine.decisions import Forfeit, Refusal
from combat.engine.effects import Effect
from combat.engine.evolve import replay
from combat.engine.reinforcements import Reinforce
from tests.combat.engine.bouts import ANA, BRUNO, CARLA, MISS, Bout, fighter
from warriors.rules.places import STARTING_PLACES


def numbers(bout, who):
    checks = [("attack", "attack"), ("reaction", "dodge"), ("reaction", "parry_main")]
    return [total(skill_sum(bout.state, who, purpose, action, "main")) for purpose, action in checks]


@pytest.mark.parametrize(
    ("place", "skills", "fatigue"),
    [
        ("sand", [60, 50, 50], 0),
        ("mud", [60, 30, 50], -1),
        ("darkness", [50, 40, 40], 0),
        ("noon_sun", [60, 50, 50], -1),
        ("narrow_bridge", [60, 20, 50], 0),
    ],
)
def test_a_place_hinders_all_who_are_not_exempt(place, skills, fatigue):
    bout = Bout(fighter(), replace(fighter(), exempt=True), place=STARTING_PLACES[place])
    assert (numbers(bout, ANA), numbers(bout, BRUNO)) == (skills, [60, 50, 50])
    bout.idle(2)
    assert (bout[ANA].fatigue, bout[BRUNO].fatigue) == (fatigue, 0)


def test_the_surprised_react_at_minus_20_until_their_lost_turn_has_passed():
    bout = Bout(fighter(), replace(fighter(), surprised=True))
    assert numbers(bout, BRUNO) == [60, 30, 30]
    bout.idle(1)
    assert (bout.waiting, bout.state.round, numbers(bout, BRUNO)) == (("turn", ANA), 2, [60, 50, 50])


def test_one_who_is_surprised_and_first_has_recovered_before_anyone_strikes():
    bout = Bout(replace(fighter(), surprised=True), fighter())
    assert (bout.waiting, numbers(bout, ANA)) == (("turn", BRUNO), [60, 50, 50])


def call(bout, who=CARLA, side="b", **numbers):
    bout.do(Reinforce(who, replace(fighter(**numbers), side=side)))


@pytest.mark.parametrize(
    ("dex", "order"), [(13, (CARLA, ANA, BRUNO)), (12, (ANA, CARLA, BRUNO)), (10, (ANA, BRUNO, CARLA))]
)
def test_a_reinforcement_joins_next_round_after_those_he_ties_with(dex, order):
    bout = Bout(fighter(dex=12), fighter())
    asked = bout.state.decision
    call(bout, dex=dex, per=18)
    assert (bout.state.decision, bout[CARLA].status) == (asked, "arriving")
    bout.idle(2)
    assert (bout.state.order, bout.waiting) == (order, ("turn", order[0]))
    assert (bout[CARLA].status, bout[CARLA].fatigue, bout[ANA].fatigue) == ("standing", 1, 0)


def test_one_who_never_arrives_saves_nobody_and_learns_nothing():
    bout = Bout()
    bout.attack(BRUNO, MISS)
    call(bout)
    with pytest.raises(Refusal):
        bout.impose(Effect("heal", CARLA, 1))
    bout.answer("yield")
    assert (bout.state.verdict.winner, learns(bout.state, bout[CARLA])) == ("a", False)


def test_one_who_leaves_before_arriving_does_not_come():
    bout = Bout()
    call(bout)
    bout.do(Forfeit(CARLA))
    bout.idle(2)
    assert (bout.state.order, bout[CARLA].status) == ((ANA, BRUNO), "absent")


def test_an_undo_sends_him_away_and_he_can_be_called_again():
    bout = Bout()
    before = bout.state
    call(bout)
    bout.idle(2)
    bout.do(Undo(before))
    assert (bout.state.order, bout[CARLA].status) == ((ANA, BRUNO), "absent")
    assert replay(bout.events) == bout.state
    call(bout, side="a")
    bout.idle(2)
    assert (len(bout.state.fighters), bout[CARLA].side, len(bout.all(ev.Joined))) == (3, "a", 2)


@pytest.mark.parametrize(("who", "side"), [(BRUNO, "b"), (5, "b"), (CARLA, "z")])
def test_he_needs_a_free_id_and_a_side_that_is_fighting(who, side):
    with pytest.raises(Refusal, match="illegal"):
        call(Bout(), who, side)


def test_there_is_no_thirteenth_fighter():
    bout = Bout()
    for who in range(2, 12):
        call(bout, who)
    with pytest.raises(Refusal, match="full"):
        call(bout, 12)
