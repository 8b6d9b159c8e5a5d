"""A spell: a blow with no check, whose dice the referee has set."""

from combat.engine import blows, rulings
from combat.engine import events as ev
from combat.engine.agenda import Spell
from combat.engine.checking import check
from combat.engine.decisions import Answer
from combat.engine.martial import techniques
from combat.engine.options import can_react
from combat.engine.play import DONE, Ask, Done, Play, Question, Steps
from combat.engine.state import Blow, State
from warriors.rules.checks import SPECIAL_OR_BETTER
from warriors.rules.dice import parse


def _ask_dodge(state: State, it: Spell) -> Ask | None:
    if not can_react(state, it.target):
        return None
    return techniques.offer(it.target, techniques.fitting(state, it.target, "spell"))


def _dodge(play: Play, it: Spell, answer: Answer) -> Done | None:
    if not techniques.use(play, it.target, answer):
        return None
    if check(play, it.target, "reaction", "dodge").grade not in SPECIAL_OR_BETTER:
        return None
    play.emit(ev.SpellAvoided(it.target))
    return DONE


def _strike(play: Play, it: Spell) -> None:
    if not it.approval.harmless:
        blow = Blow(it.caster, it.target, "spell", blows.roll_location(play, it.caster))
        blows.land(play, blow, parse(it.approval.spell or "0"))
    rulings.apply(play, it.approval.effects, (it.caster,))
    if play.state.blow:
        blows.deal(play)


STEPS: Steps = {"dodge": Question(_ask_dodge, _dodge), "strike": _strike}
