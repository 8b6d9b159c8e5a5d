"""The course of a fight: who goes first, whose turn is next, and when it is over."""

from itertools import groupby

from combat.engine import events as ev
from combat.engine import harm, reinforcements
from combat.engine.actions import act
from combat.engine.agenda import Closing, Ruling, Turn
from combat.engine.martial import choking
from combat.engine.options import PASS
from combat.engine.play import Play
from combat.engine.state import Fighter, Setup, State, Verdict
from warriors.rules.sheet import fatigue_points, hit_points, initiative


def begin(play: Play, setup: Setup) -> None:
    sheets = [entrant.sheet for entrant in setup.entrants]
    points = tuple(
        (hit_points(s.characteristics), fatigue_points(s.characteristics, setup.rules)) for s in sheets
    )
    play.emit(ev.FightBegan(ev.FORMAT_VERSION, setup, points))
    ranks = [
        (initiative(sheet), sheet.characteristics["per"], sheet.characteristics["int"]) for sheet in sheets
    ]
    order = tuple(sorted(range(len(sheets)), key=ranks.__getitem__, reverse=True))
    play.emit(ev.OrderSet(order, tuple(ranks[who][0] for who in order)))
    for who in order:
        harm.update_status(play, who)
    groups = [tuple(tied) for _, tied in groupby(order, ranks.__getitem__)]
    play.start(*(Ruling("initiative_tie", tied[0], tied=tied) for tied in groups if len(tied) > 1))


def verdict(state: State) -> Verdict | None:
    """How the fight ends if nothing more is under way."""
    sides = {fighter.side for fighter in state.fighters if fighter.standing}
    if len(sides) <= 1:
        return Verdict(next(iter(sides), None), "last_standing")
    if state.setup.terms.first_blood and state.first_blood is not None:
        return Verdict(state.fighters[state.first_blood].side, "first_blood")
    if state.draw_offers and all(one.id in state.draw_offers for one in state.fighters if one.standing):
        return Verdict(None, "agreed")
    return None


def end(play: Play, how: Verdict) -> None:
    play.agenda.clear()
    play.emit(ev.FightEnded(how))
    play.start(Closing())


def advance(play: Play) -> None:
    """With no work under way, take the fight one step on."""
    state = play.state
    if how := verdict(state):
        end(play, how)
    elif not state.round:
        _begin_round(play)
    elif (who := _next(state)) is None:
        _end_round(play)
    elif play[who].loses_action:
        act(play, who, PASS, lost=True)
    else:
        play.start(Turn(who, state.round, early=who in state.early))


def _next(state: State) -> int | None:
    early = [who for who in state.early if not state.fighters[who].loses_action] if state.early else ()
    for who in (*early, *state.order):
        if who not in state.acted and state.fighters[who].standing:
            return who
    return None


def _begin_round(play: Play) -> None:
    fighters = play.state.fighters
    holders = [who for who in play.state.order if fighters[who].hold]
    holders.sort(key=lambda who: -fighters[who].sheet.characteristics["dex"])
    play.emit(ev.RoundBegan(play.state.round + 1, tuple(holders)))
    if len(play.state.order) < len(fighters):
        reinforcements.join(play)


def _end_round(play: Play) -> None:
    standing = [fighter for fighter in play.state.fighters if fighter.standing]
    tired, place = tuple(fighter.id for fighter in standing), play.state.setup.place
    drain = place.fatigue if place else 0
    drained = tuple(who for who in tired if play.state.place_for(who)) if drain else ()
    play.emit(ev.RoundEnded(play.state.round, tired, drained, drain))
    for fighter in standing:
        if fighter.bleeding:
            harm.change_hp(play, fighter.id, -len(fighter.bleeding), "bleeding", _bled_by(fighter))
    if play.state.rules.martial_arts:
        choking.choke(play)
        choking.yield_to_pins(play)
    if how := verdict(play.state):
        end(play, how)
    elif play.state.round == play.state.setup.terms.round_limit:
        end(play, Verdict(None, "round_limit"))
    else:
        _begin_round(play)


def _bled_by(fighter: Fighter) -> int | None:
    return fighter.struck_by if fighter.bled_by is None else fighter.bled_by
