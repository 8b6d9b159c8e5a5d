"""Carrying out the action that a fighter has chosen."""

from combat.engine import events as ev
from combat.engine import harm, rulings
from combat.engine.agenda import Exchange, Spell, Wrestle
from combat.engine.decisions import Approval, Option
from combat.engine.martial.manoeuvre import manoeuvre
from combat.engine.options import FOLLOW_UPS
from combat.engine.play import Play
from combat.engine.state import State


def act(play: Play, who: int, action: Option, approval: Approval | None = None, lost: bool = False) -> None:
    play.emit(ev.Acted(who, action, lost))
    if approval and approval.guard:
        play.emit(ev.GuardChanged(who, approval.guard))
    hold = play[who].hold
    if hold and hold.state != "held" and action.do != "maintain":
        play.emit(ev.HoldChanged(who, hold.on, "held"))
    if wrestle := wrestle_of(play.state, who, action):
        play.start(wrestle)
    elif action.target is not None:
        _against(play, who, action.target, action, approval)
    else:
        _alone(play, who, action, approval)


def wrestle_of(state: State, who: int, action: Option) -> Wrestle | None:
    if action.do == "break_free" and action.target is not None:
        return Wrestle(who, action.target, action.do)
    hold = state.fighters[who].hold
    return Wrestle(who, hold.on, action.do) if hold and action.do in FOLLOW_UPS else None


def exchanges(
    state: State, who: int, action: Option, approval: Approval | None = None
) -> tuple[Exchange, ...]:
    """The attacks that an action is made of, if any."""
    if (foe := action.target) is None:
        return ()
    match action.do:
        case "attack" if action.hand:
            armed = state.fighters[who].ready(action.hand)
            return (Exchange(who, foe, "weapon" if armed else "punch", action.hand, approval),)
        case "brawl" | "mighty_blow":
            return (Exchange(who, foe, "brawl", approval=approval, mighty=action.do == "mighty_blow"),)
        case "flurry":
            return Exchange(who, foe, "brawl"), Exchange(who, foe, "brawl")
        case "grapple":
            return (Exchange(who, foe, "grapple"),)
    return ()


def _against(play: Play, who: int, foe: int, action: Option, approval: Approval | None) -> None:
    match action.do:
        case "manoeuvre":
            manoeuvre(play, who, foe)
        case "spell" if approval:
            play.start(Spell(who, foe, approval))
        case _:
            play.start(*exchanges(play.state, who, action, approval))


def _alone(play: Play, who: int, action: Option, approval: Approval | None) -> None:
    match action.do:
        case "stand_up":
            play.emit(ev.ProneChanged(who, False))
        case "pick_up" if action.hand and (carried := play[who].carried(action.hand)):
            play.emit(ev.WeaponChanged(who, action.hand, "ready", carried.armour_points))
        case "bind_wounds":
            play.emit(ev.BleedingChanged(who, ()))
        case "yield":
            harm.set_status(play, who, "yielded")
        case "move" if approval:
            rulings.apply(play, approval.effects, (who,))
