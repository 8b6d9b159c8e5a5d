"""Keeping the books. No table and no threshold belongs here, so old events open under any later rules."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from msgspec.structs import replace

from combat.engine import events as ev
from combat.engine.state import Carried, Entrant, Fighter, State
from warriors.rules.equipment import Weapon

E = TypeVar("E", bound=ev.Event)
# The fields of the state that an event changes.
Changes = dict[str, Any]

_BOOKS: dict[type[ev.Event], Callable[[State, Any], Changes]] = {}


def evolve(state: State, event: ev.Event) -> State:
    book = _BOOKS.get(type(event))
    if not book:
        return replace(state, seq=state.seq + 1)
    return replace(state, seq=state.seq + 1, **book(state, event))


def history(events: Iterable[ev.Event]) -> list[State]:
    """The state after each event, at that event's number. Only a whole history can follow an undo back."""
    states = [State()]
    for event in events:
        start = rewound(states[-1], states[event.to]) if isinstance(event, ev.Undone) else states[-1]
        states.append(evolve(start, event))
    return states


def rewound(now: State, earlier: State) -> State:
    """The earlier state, under today's event number. Whoever was called since keeps his id, and is absent."""
    known = len(earlier.fighters)
    if known == len(now.fighters):
        return replace(earlier, seq=now.seq)
    entrants = (*earlier.setup.entrants, *now.setup.entrants[known:])
    absent = [
        replace(_fresh(one.id, entrants[one.id], (one.full_hp, one.full_fatigue)), status="absent")
        for one in now.fighters[known:]
    ]
    setup = replace(earlier.setup, entrants=entrants)
    return replace(earlier, seq=now.seq, setup=setup, fighters=(*earlier.fighters, *absent))


def replay(events: Iterable[ev.Event]) -> State:
    return history(events)[-1]


def _books(kind: type[E]) -> Callable[[Callable[[State, E], Changes]], Callable[[State, E], Changes]]:
    return lambda book: _BOOKS.setdefault(kind, book)


def _fighter(state: State, who: int, **changes: Any) -> Changes:
    fighters = list(state.fighters)
    fighters[who] = replace(fighters[who], **changes)
    return {"fighters": tuple(fighters)}


def _without(ids: tuple[int, ...], who: int) -> tuple[int, ...]:
    return ids and tuple(other for other in ids if other != who)


def _in_hand(weapon: Weapon | None) -> Carried | None:
    return Carried(weapon, "ready", weapon.armour_points) if weapon else None


def _fresh(who: int, entrant: Entrant, points: tuple[int, int]) -> Fighter:
    hp, fatigue = points
    return Fighter(
        id=who,
        side=entrant.side,
        sheet=entrant.sheet,
        full_hp=hp,
        full_fatigue=fatigue,
        hp=hp,
        fatigue=fatigue,
        main=_in_hand(entrant.sheet.loadout.main),
        off=_in_hand(entrant.sheet.loadout.off),
        protection=entrant.protection,
        style=entrant.style,
        next_style=entrant.style,
        loses_action=entrant.surprised,
        surprised=entrant.surprised,
    )


@_books(ev.FightBegan)
def _began(state: State, event: ev.FightBegan) -> Changes:
    entered = enumerate(zip(event.setup.entrants, event.points, strict=True))
    return {"setup": event.setup, "fighters": tuple(_fresh(who, *each) for who, each in entered)}


@_books(ev.ReinforcementCalled)
def _called(state: State, event: ev.ReinforcementCalled) -> Changes:
    who, entrants = event.who, state.setup.entrants
    fighter = replace(_fresh(who, event.entrant, event.points), status="arriving")
    return {
        "setup": replace(state.setup, entrants=(*entrants[:who], event.entrant, *entrants[who + 1 :])),
        "fighters": (*state.fighters[:who], fighter, *state.fighters[who + 1 :]),
    }


@_books(ev.RoundBegan)
def _round_began(state: State, event: ev.RoundBegan) -> Changes:
    fighters = tuple([replace(fighter, style=fighter.next_style) for fighter in state.fighters])
    return {"round": event.round, "acted": (), "early": event.early, "fighters": fighters}


@_books(ev.RoundEnded)
def _round_ended(state: State, event: ev.RoundEnded) -> Changes:
    fighters = tuple(
        replace(
            one,
            fatigue=one.fatigue - (one.id in event.tired) - (event.drain if one.id in event.drained else 0),
            modifiers=one.modifiers and tuple(each for each in one.modifiers if each.until != event.round),
            disadvantaged_until=None if one.disadvantaged_until == event.round else one.disadvantaged_until,
            rounds_immobilised=one.rounds_immobilised + 1 if state.pinned(one.id, "immobilised") else 0,
        )
        for one in state.fighters
    )
    return {"fighters": fighters}


@_books(ev.Acted)
def _acted(state: State, event: ev.Acted) -> Changes:
    who, action = event.who, event.action
    armed = action.do == "attack" and action.hand and state.fighters[who].ready(action.hand)
    return {
        **_fighter(
            state,
            who,
            attacked_with=action.hand if armed else None,
            all_out=action.do in ("flurry", "mighty_blow"),
            loses_action=False,
            guard=0,
            surprised=False,
        ),
        "acted": (*state.acted, who),
        "early": _without(state.early, who),
        "blow": None,
        # Fighting on declines the others' offers.
        "draw_offers": state.draw_offers if event.lost or who in state.draw_offers else (),
    }


@_books(ev.Checked)
def _checked(state: State, event: ev.Checked) -> Changes:
    fighter, skill = state.fighters[event.who], event.sum[0][0]
    attacked = event.purpose == "attack" and event.action != "manoeuvre"
    changes: Changes = {"attack_rolled": state.attack_rolled or attacked}
    if event.spent or skill not in fighter.checked:
        kept = tuple(modifier for place, modifier in enumerate(fighter.modifiers) if place not in event.spent)
        changes |= _fighter(
            state, event.who, modifiers=kept, checked=tuple(sorted({*fighter.checked, skill}))
        )
    return changes


@_books(ev.Tested)
def _tested(state: State, event: ev.Tested) -> Changes:
    if event.purpose != "breath":
        return {}
    return _fighter(
        state, event.who, breaths=state.fighters[event.who].breaths + 1, suffocating=not event.passed
    )


@_books(ev.BlowChanged)
def _blow_changed(state: State, event: ev.BlowChanged) -> Changes:
    assert state.blow
    if event.ignores_armour:
        return {"blow": replace(state.blow, armour="none")}
    return {"blow": replace(state.blow, rolled=(*state.blow.rolled, ("extra", event.extra)))}


@_books(ev.DamageDealt)
def _damage_dealt(state: State, event: ev.DamageDealt) -> Changes:
    blow = event.blow
    if not event.damage:
        return {**_fighter(state, blow.on, struck_by=blow.by), "blow": None}
    wounds = state.fighters[blow.on].wounds
    wounds = {**wounds, blow.location: (*wounds.get(blow.location, ()), event.damage)}
    first = blow.by if state.first_blood is None else state.first_blood
    struck = _fighter(state, blow.on, hp=event.hp, wounds=wounds, struck_by=blow.by)
    return {**struck, "blow": None, "first_blood": first}


@_books(ev.WeaponChanged)
def _weapon_changed(state: State, event: ev.WeaponChanged) -> Changes:
    carried = state.fighters[event.who].carried(event.hand)
    assert carried
    changed: Changes = {event.hand: Carried(carried.weapon, event.state, event.armour_points)}
    return _fighter(state, event.who, **changed)


def _hold_becomes(state: State, who: int, /, **changes: Any) -> Changes:
    """With no `changes` the hold ends. Whoever is no longer choked has his breath back."""
    hold = state.fighters[who].hold
    assert hold
    state = replace(state, **_fighter(state, who, hold=replace(hold, **changes) if changes else None))
    if state.pinned(hold.on, "choked"):
        return {"fighters": state.fighters}
    return _fighter(state, hold.on, breaths=0, suffocating=False)


_books(ev.OrderSet)(lambda s, e: {"order": e.order})
_books(ev.Asked)(lambda s, e: {"decision": e.decision, "agenda": e.agenda})
_books(ev.Answered)(lambda s, e: {"decision": None, "agenda": ()})
_books(ev.Joined)(lambda s, e: _fighter(s, e.who, status="standing"))
_books(ev.GuardChanged)(lambda s, e: _fighter(s, e.who, guard=e.guard))
_books(ev.Waited)(lambda s, e: {"early": _without(s.early, e.who)})
_books(ev.BlowLanded)(lambda s, e: {"blow": e.blow})
_books(ev.HpChanged)(lambda s, e: _fighter(s, e.who, hp=e.hp))
_books(ev.StatusChanged)(lambda s, e: _fighter(s, e.who, status=e.status, felled_by=e.by))
_books(ev.ModifierGained)(
    lambda s, e: _fighter(s, e.who, modifiers=(*s.fighters[e.who].modifiers, e.modifier))
)
_books(ev.FatigueChanged)(lambda s, e: _fighter(s, e.who, fatigue=s.fighters[e.who].fatigue + e.change))
_books(ev.ProneChanged)(lambda s, e: _fighter(s, e.who, prone=e.prone))
_books(ev.BleedingChanged)(lambda s, e: _fighter(s, e.who, bleeding=e.locations, bled_by=e.by))
_books(ev.ProtectionSet)(lambda s, e: _fighter(s, e.who, protection=e.points))
_books(ev.ActionLost)(lambda s, e: _fighter(s, e.who, loses_action=True))
_books(ev.Injured)(lambda s, e: _fighter(s, e.who, injuries=(*s.fighters[e.who].injuries, e.injury)))
_books(ev.StyleDeclared)(lambda s, e: _fighter(s, e.who, next_style=e.style))
_books(ev.HoldTaken)(lambda s, e: _fighter(s, e.who, hold=e.hold))
_books(ev.HoldChanged)(lambda s, e: _hold_becomes(s, e.who, state=e.state))
_books(ev.HoldEnded)(lambda s, e: {**_hold_becomes(s, e.who), "early": _without(s.early, e.who)})
_books(ev.Trapped)(lambda s, e: _hold_becomes(s, e.holder, trapped=True))
_books(ev.Outmanoeuvred)(lambda s, e: _fighter(s, e.who, disadvantaged_until=e.until) if e.until else {})
_books(ev.DrawOffered)(lambda s, e: {"draw_offers": (*s.draw_offers, e.who)})
_books(ev.Forfeited)(lambda s, e: _fighter(s, e.who, forfeited=True))
_books(ev.FightEnded)(lambda s, e: {"verdict": e.verdict, "blow": None, "draw_offers": ()})
_books(ev.FightClosed)(lambda s, e: {"closed": True})
