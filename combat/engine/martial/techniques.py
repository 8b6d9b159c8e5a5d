"""Choosing a technique, and what one sets off once the blow is over.

A technique is offered only where it could change something.
"""

from collections.abc import Callable

from msgspec.structs import replace

from combat.engine import events as ev
from combat.engine import harm
from combat.engine.agenda import Check, Exchange
from combat.engine.checking import NATURAL_PARRIES
from combat.engine.decisions import Answer
from combat.engine.martial import falls
from combat.engine.outcomes import has, outcome
from combat.engine.play import Ask, Play, Question
from combat.engine.state import State
from warriors.rules.checks import SPECIAL_OR_BETTER
from warriors.rules.techniques import Technique, Trigger, in_style

DECLINE = "none"


def fitting(
    state: State, who: int, on: Trigger, useful: Callable[[Technique], bool] = lambda _: True
) -> list[str]:
    if not state.rules.martial_arts:
        return []
    fighter = state.fighters[who]
    return [one.key for one in in_style(fighter.sheet.styles, fighter.style) if one.on == on and useful(one)]


def offer(who: int, keys: list[str]) -> Ask | None:
    return Ask.among("technique", who, (*keys, DECLINE)) if keys else None


def use(play: Play, who: int, answer: Answer) -> str | None:
    if answer.option.do == DECLINE:
        return None
    play.emit(ev.TechniqueUsed(who, play[who].style or "", answer.option.do))
    return answer.option.do


def _ask_attacker(state: State, it: Exchange) -> Ask | None:
    if it.kind != "brawl" or not it.attack or it.attack.grade not in SPECIAL_OR_BETTER:
        return None
    # A free grapple is offered with both hands full too: a ruling may empty one before it comes.
    return offer(it.attacker, fitting(state, it.attacker, "brawl"))


def of_defence(state: State, it: Exchange, reaction: str | None, defence: Check | None) -> list[str]:
    """The defender's techniques that fit this reaction's roll."""
    if not defence or not it.attack or defence.grade not in SPECIAL_OR_BETTER:
        return []
    if reaction != "dodge" and reaction not in NATURAL_PARRIES:
        return []
    attack = it.attack.grade
    plain = outcome(attack, reaction, defence)

    def useful(technique: Technique) -> bool:
        if technique.counterblow:
            return not it.counterblow
        if technique.halves_damage:
            return plain.result == "reached" and it.kind != "grapple"
        return outcome(attack, reaction, defence, technique.key) != plain

    return fitting(state, it.defender, "dodge" if reaction == "dodge" else "parry", useful)


OF_ATTACK = Question(
    _ask_attacker, lambda play, it, answer: replace(it, technique=use(play, it.attacker, answer))
)
OF_DEFENCE = Question(
    lambda state, it: offer(it.defender, of_defence(state, it, it.reaction, it.defence)),
    lambda play, it, answer: replace(it, defence_technique=use(play, it.defender, answer)),
)


def after_blow(play: Play, it: Exchange) -> None:
    if not it.technique or not it.outcome or it.outcome.result != "reached" or not play.standing(it.defender):
        return
    if has("bleeds", it.technique) and it.location and it.damage:
        harm.bleed(play, it.defender, it.location)
    if has("knocks_down", it.technique) and not falls.lands(play, it.defender):
        harm.knock_down(play, it.defender)
    if has("free_grapple", it.technique) and play[it.attacker].empty_hands():
        play.start(Exchange(it.attacker, it.defender, "grapple"))


def counterblow(play: Play, it: Exchange) -> None:
    if has("counterblow", it.defence_technique) and not play.state.pinned(it.defender, "immobilised"):
        play.start(
            Exchange(it.defender, it.attacker, "brawl", counterblow=True, attack=Check("normal", True))
        )
