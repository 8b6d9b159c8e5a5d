"""Whole fights with nobody asked: default turns, reflex reactions, and rulings with no effect."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from combat.engine import policy
from combat.engine.agenda import Ruling
from combat.engine.decide import perform
from combat.engine.decisions import Answer, Option
from combat.engine.dice import Die
from combat.engine.effects import Effect
from combat.engine.state import Setup, State

_NOTHING, _CHANGE = Option("nothing"), Option("change")


class FastDice:
    """`random` gives a number from 0 up to, but not including, 1."""

    def __init__(self, random: Callable[[], float]) -> None:
        self._random = random

    def roll(self, who: int, purpose: str, sides: int) -> Die:
        return Die(0, sides, 1 + int(self._random() * sides))


class Played(NamedTuple):
    state: State
    turns: int


def play_out(
    setup: Setup, dice: FastDice, players: Sequence[Callable[[State], Option]] = (), *, rulings: bool = False
) -> Played:
    """To the verdict, so it needs a round limit. Initiative ties are drawn by lot, to favour nobody.

    `players`, if given, choose each fighter's turns. With `rulings`, each one's suggestion is applied.
    """
    state, turns = perform(State(), replace(setup, suggestions=rulings), dice)[0], 0
    while (decision := state.decision) and not state.verdict:
        turns += decision.kind == "turn"
        if decision.who is not None and players and decision.kind == "turn":
            answer = Answer(decision.id, players[decision.who](state))
        elif decision.who is not None or rulings:
            answer = Answer(decision.id, policy.sensible(state))
        elif isinstance(ruling := state.work, Ruling) and ruling.tied:
            left = list(ruling.tied)
            drawn = tuple(left.pop(dice.roll(0, "lots", len(left)).face - 1) for _ in ruling.tied)
            answer = Answer(decision.id, _CHANGE, (Effect("reorder", order=drawn),))
        else:
            answer = Answer(decision.id, _NOTHING)
        state = perform(state, answer, dice)[0]
    return Played(state, turns)
