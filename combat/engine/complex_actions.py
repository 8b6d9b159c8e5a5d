"""A proposed action: the referee rules, and then its player goes ahead or withdraws."""

from msgspec.structs import replace

from combat.engine import events as ev
from combat.engine import options
from combat.engine.actions import act
from combat.engine.agenda import ComplexAction
from combat.engine.decisions import Answer, Refusal
from combat.engine.effects import MAX_AMOUNT
from combat.engine.play import DONE, Ask, Done, Play, Question, Steps
from combat.engine.rulings import check_effects
from combat.engine.state import State
from warriors.rules.dice import BadDice, parse


def _ask_referee(state: State, it: ComplexAction) -> Ask:
    return Ask.among("ruling", None, ("accept", "change", "refuse"))


def _check(state: State, it: ComplexAction, answer: Answer) -> None:
    if answer.option.do != "change":
        return
    approval = answer.approval
    if not approval or max(map(abs, (approval.modifier, approval.reaction, approval.guard))) > MAX_AMOUNT:
        raise Refusal("bad_approval")
    check_effects(state, approval.effects)
    if it.proposal.action.do == "spell" and not approval.harmless:
        try:
            parse(approval.spell or "")
        except BadDice:
            raise Refusal("bad_approval") from None


def _rule(play: Play, it: ComplexAction, answer: Answer) -> ComplexAction | Done:
    approval = {"accept": it.approval, "change": answer.approval, "refuse": None}[answer.option.do]
    play.emit(ev.ProposalRuled(it.who, approval))
    return replace(it, approval=approval) if approval else DONE


def _ask_player(state: State, it: ComplexAction) -> Ask:
    still_legal = (
        it.proposal.action in options.proposable(state, it.who) and not state.fighters[it.who].loses_action
    )
    return Ask.among("go_ahead", it.who, ("go_ahead", "withdraw") if still_legal else ("withdraw",))


def _go_ahead(play: Play, it: ComplexAction, answer: Answer) -> None:
    if answer.option.do == "withdraw":
        play.emit(ev.Withdrew(it.who))
    else:
        act(play, it.who, it.proposal.action, it.approval)


STEPS: Steps = {"rule": Question(_ask_referee, _rule, _check), "go_ahead": Question(_ask_player, _go_ahead)}
