"""Commands that answer no decision, and may arrive in the middle of anything."""

from combat.engine import events as ev
from combat.engine import harm, rounds, rulings
from combat.engine.agenda import ComplexAction, Exchange, Ruling, Spell, Turn, Wrestle
from combat.engine.decisions import DeclareStyle, End, Forfeit, Impose, Intervention, OfferDraw, Refusal
from combat.engine.play import Play
from combat.engine.state import State, Verdict


def intervene(play: Play, command: Intervention) -> None:
    if play.state.verdict or not play.state.fighters:
        raise Refusal("over")
    match command:
        case Impose(effects):
            rulings.check_effects(play.state, effects)
            rulings.apply(play, effects)
        case Forfeit(who):
            _forfeit(play, who)
        case OfferDraw(who):
            _offer_draw(play, who)
        case DeclareStyle(who, style):
            _declare_style(play, who, style)
        case End(winner):
            if winner is not None and all(fighter.side != winner for fighter in play.state.fighters):
                raise Refusal("illegal")
            rounds.end(play, Verdict(winner, "referee"))
    if not play.state.verdict and _overtaken(play.state):
        play.agenda.clear()


def _overtaken(state: State) -> bool:
    """Whether the work under way must be dropped. A turn always is: it is worked out afresh."""
    match state.work:
        case Turn():
            return True
        case Ruling():
            return False
        case ComplexAction(who=who, proposal=proposal):
            involved = [who] if proposal.action.target is None else [who, proposal.action.target]
        case Wrestle(who=who, foe=foe, do=do):
            if not state.fighters[foe if do == "break_free" else who].hold:
                return True
            involved = [who, foe]
        case Exchange(attacker=who, defender=foe) | Spell(caster=who, target=foe):
            involved = [who, foe]
        case _:
            return False
    return not all(state.fighters[one].standing for one in involved)


def _require_standing(play: Play, who: int) -> None:
    if not play.standing(who):
        raise Refusal("not_standing")


def _forfeit(play: Play, who: int) -> None:
    play.emit(ev.Forfeited(who))
    if play.standing(who):
        harm.set_status(play, who, "removed")
    elif play[who].status == "arriving":
        harm.set_status(play, who, "absent")
    if how := rounds.verdict(play.state):
        rounds.end(play, how)


def _offer_draw(play: Play, who: int) -> None:
    _require_standing(play, who)
    if who in play.state.draw_offers:
        raise Refusal("stale")
    play.emit(ev.DrawOffered(who))
    if (how := rounds.verdict(play.state)) and how.ending == "agreed":
        rounds.end(play, how)


def _declare_style(play: Play, who: int, style: str | None) -> None:
    _require_standing(play, who)
    if style is not None and all(known.key != style for known in play[who].sheet.styles):
        raise Refusal("unknown_style")
    if style == play[who].next_style:
        return
    play.emit(ev.StyleDeclared(who, style))
