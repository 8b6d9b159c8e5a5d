"""Choosing a technique, and what one sets off once the blow is over.

A technique is offered only where it could change something.
"""

from collections.abc import Callable

from msgspec.structs import replace

from combat.engine import events as ev
from combat.engine import harm
from combat.engine.agenda import AttackKind, Check, Exchange
from combat.engine.checking import NATURAL_PARRIES
from combat.engine.decisions import Answer
from combat.engine.martial import falls
from combat.engine.outcomes import has, outcome
from combat.engine.play import Ask, Play, Question
from combat.engine.state import State
from warriors.rules.checks import SPECIAL_OR_BETTER, Grade
from warriors.rules.techniques import TECHNIQUES, Technique, Trigger, in_style

DECLINE = "none"


def at_hand(state: State, who: int) -> tuple[str, ...]:
    """The techniques of the style that he is using."""
    fighter = state.fighters[who]
    if not state.rules.martial_arts or not fighter.style:
        return ()
    return tuple(technique.key for technique in in_style(fighter.sheet.styles, fighter.style))


def fitting(
    state: State, who: int, on: Trigger, useful: Callable[[Technique], bool] = lambda _: True
) -> list[str]:
    return [key for key in at_hand(state, who) if TECHNIQUES[key].on == on and useful(TECHNIQUES[key])]


def offer(who: int, keys: list[str]) -> Ask | None:
    return Ask.among("technique", who, (*keys, DECLINE)) if keys else None


def use(play: Play, who: int, answer: Answer) -> str | None:
    if answer.option.do == DECLINE:
        return None
    play.emit(ev.TechniqueUsed(who, play[who].style or "", answer.option.do))
    return answer.option.do


def of_attack(state: State, it: Exchange) -> list[str]:
    if it.kind != "brawl" or not it.attack or it.attack.grade not in SPECIAL_OR_BETTER:
        return []
    # A free grapple is offered with both hands full too: a ruling may empty one before it comes.
    return fitting(state, it.attacker, "brawl")


def of_defence(
    known: tuple[str, ...], kind: AttackKind, counterblow: bool, attack: Grade, reaction: str, defence: Check
) -> list[str]:
    """Those of the defender's `known` techniques that fit this reaction's roll."""
    if not known or defence.grade not in SPECIAL_OR_BETTER or reaction not in ("dodge", *NATURAL_PARRIES):
        return []
    plain = outcome(attack, reaction, defence)

    def useful(technique: Technique) -> bool:
        if technique.counterblow:
            return not counterblow
        if technique.halves_damage:
            return plain.result == "reached" and kind != "grapple"
        return outcome(attack, reaction, defence, technique.key) != plain

    on = "dodge" if reaction == "dodge" else "parry"
    return [key for key in known if TECHNIQUES[key].on == on and useful(TECHNIQUES[key])]


def _ask_defender(state: State, it: Exchange) -> Ask | None:
    if not it.attack or not it.reaction or not it.defence:
        return None
    known = at_hand(state, it.defender)
    return offer(
        it.defender, of_defence(known, it.kind, it.counterblow, it.attack.grade, it.reaction, it.defence)
    )


OF_ATTACK = Question(
    lambda state, it: offer(it.attacker, of_attack(state, it)),
    lambda play, it, answer: replace(it, technique=use(play, it.attacker, answer)),
)
OF_DEFENCE = Question(
    _ask_defender,
    lambda play, it, answer: replace(it, defence_technique=use(play, it.defender, answer)),
)


def after_blow(play: Play, it: Exchange) -> None:
    if not it.technique or not it.outcome or it.outcome.result != "reached" or not play.standing(it.defender):
        return
    if has("bleeds", it.technique) and it.location and it.damage:
        harm.bleed(play, it.defender, it.location, it.attacker)
    if has("knocks_down", it.technique) and not falls.lands(play, it.defender):
        harm.knock_down(play, it.defender)
    if has("free_grapple", it.technique) and play[it.attacker].empty_hands():
        play.start(Exchange(it.attacker, it.defender, "grapple"))


def counterblow(play: Play, it: Exchange) -> None:
    if has("counterblow", it.defence_technique) and not play.state.pinned(it.defender, "immobilised"):
        play.start(
            Exchange(it.defender, it.attacker, "brawl", counterblow=True, attack=Check("normal", True))
        )
