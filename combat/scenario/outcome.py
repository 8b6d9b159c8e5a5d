"""Summarises a played scenario, and compares it with what the file expects."""

import json
from collections.abc import Iterator
from typing import Any

from combat.engine import events as ev
from combat.engine.state import Carried, Fighter, State
from combat.scenario.playing import ScenarioRun
from warriors.rules.body import LOCATIONS


def outcome(played: ScenarioRun) -> dict[str, Any]:
    state, names = played.state, played.names
    to_act = state.decision.who if state.decision else None
    checks = [
        event for event in played.events if isinstance(event, ev.Checked) and event.purpose != "landing"
    ]
    rulings = [event.ruling for event in played.events if isinstance(event, ev.RulingRaised)]
    return {
        "round": max(1, state.round),
        "to_act": None if to_act is None else names[to_act],
        "winner": state.verdict.winner if state.verdict else None,
        "checks": [[names[check.who], check.skill, check.grade] for check in checks],
        "rulings": [[ruling.kind, names[ruling.who]] for ruling in rulings],
        "fighters": {names[fighter.id]: _fighter(state, fighter, names) for fighter in state.fighters},
    }


def _fighter(state: State, fighter: Fighter, names: list[str]) -> dict[str, Any]:
    conditions = {
        "bleeding": fighter.bleeding,
        "disadvantaged": fighter.disadvantaged_until,
        "prone": fighter.prone,
        "trapped": any(hold.trapped for _, hold in state.holders_of(fighter.id)),
    }
    hold = fighter.hold
    return {
        "hp": fighter.hp,
        "fatigue": fighter.fatigue,
        "status": fighter.status,
        "wounds": {location: sum(fighter.wounds.get(location, ())) for location in LOCATIONS},
        "conditions": [name for name, has in conditions.items() if has and fighter.standing],
        "main": _weapon(fighter.main),
        "off": _weapon(fighter.off),
        "hold": {"on": names[hold.on], "part": hold.part, "state": hold.state} if hold else None,
    }


def _weapon(carried: Carried | None) -> dict[str, Any] | None:
    return {"state": carried.state, "armour_points": carried.armour_points} if carried else None


def differences(expected: Any, actual: Any, path: str = "") -> Iterator[str]:
    """A sentence for each difference. Objects are compared key by key, and everything else whole."""
    if not (isinstance(expected, dict) and isinstance(actual, dict)):
        if expected != actual:
            wanted, got = (json.dumps(value, ensure_ascii=False) for value in (expected, actual))
            yield f"{path}: expected {wanted}, got {got}"
        return
    for key, value in expected.items():
        inner = f"{path}.{key}" if path else key
        if key in actual:
            yield from differences(value, actual[key], inner)
        else:
            yield f"{inner}: the outcome has no such key"
