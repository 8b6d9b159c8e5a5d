"""How much a referee may rule at once. The engine's own limits are wider, since scenarios use it too."""

import msgspec

from campaigns.limits.checks import check_range
from combat.engine.decide import Command
from combat.engine.decisions import Answer, Approval, Impose
from combat.engine.effects import Effect
from combat.services.refusals import refusal
from warriors.rules.limits import MAX_INJURY_POINTS, MAX_INJURY_WEEKS

MAX_ROWS = 12
MAX_WEEKS = MAX_INJURY_WEEKS
MAX_POINTS = MAX_INJURY_POINTS


def check_effects_in(command: Command) -> None:
    if isinstance(command, Impose | Answer):
        _check(command.effects)
    if isinstance(command, Answer) and command.approval:
        _check(command.approval.effects)
        if contradicts_itself(command.approval):
            raise refusal("contradictory")


def contradicts_itself(approval: Approval) -> bool:
    """Whether it deals no blow, and yet changes the blow."""
    return approval.harmless and any(
        one.effect in ("extra_damage", "ignore_armour") for one in approval.effects
    )


def _check(effects: tuple[Effect, ...]) -> None:
    check_range("effects", len(effects), 0, MAX_ROWS)
    try:
        # A struct checks its choices when it is read, not when it is built.
        msgspec.convert(msgspec.to_builtins(effects), tuple[Effect, ...])
    except msgspec.ValidationError:
        raise refusal("bad_effect") from None
    for injury in (effect.injury for effect in effects if effect.injury):
        check_range("points", injury.points, 0, MAX_POINTS)
        if injury.weeks is not None:
            check_range("weeks", injury.weeks, 1, MAX_WEEKS)
