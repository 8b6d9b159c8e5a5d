"""A turn. Waiting, letting go and proposing are not actions: after one, he has still to act."""

from combat.engine import events as ev
from combat.engine import options, stunts, suggestions
from combat.engine.actions import act
from combat.engine.agenda import ComplexAction, Turn
from combat.engine.decisions import Answer, Refusal
from combat.engine.play import Ask, Play, Question, Steps
from combat.engine.state import State


def _ask(state: State, turn: Turn) -> Ask:
    legal = options.actions(state, turn.who, turn.early)
    return Ask("turn", turn.who, legal, options.default_action(state, turn.who, legal))


def _check(state: State, turn: Turn, answer: Answer) -> None:
    if answer.option != options.PROPOSE:
        return
    if not answer.proposal or answer.proposal.action not in options.proposable(state, turn.who):
        raise Refusal("bad_proposal")


def _take(play: Play, turn: Turn, answer: Answer) -> None:
    match answer.option.do:
        case "wait":
            play.emit(ev.Waited(turn.who))
        case "release" if hold := play[turn.who].hold:
            play.emit(ev.HoldEnded(turn.who, hold.on, "released"))
        case "propose" if answer.proposal:
            suggestion = suggestions.for_proposal(play, answer.proposal)
            play.emit(ev.Proposed(turn.who, answer.proposal, suggestion))
            play.start(ComplexAction(turn.who, answer.proposal, suggestion))
        case _:
            act(play, turn.who, answer.option, stunts.terms_of(play.state, answer.option))


STEPS: Steps = {"act": Question(_ask, _take, _check)}
