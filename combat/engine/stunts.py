"""Using a stunt from the fight's book. It is an attack whose complex action is approved already."""

from msgspec.structs import replace

from combat.engine.decisions import Approval, Option
from combat.engine.effects import Effect
from combat.engine.state import State
from warriors.rules.stunts import Stunt


def stunt_of(state: State, option: Option) -> Stunt | None:
    if option.stunt is None:
        return None
    return next((stunt for stunt in state.setup.stunts if stunt.key == option.stunt), None)


def plain(option: Option) -> Option:
    return replace(option, stunt=None) if option.stunt is not None else option


def variants(state: State, option: Option) -> list[Option]:
    """The option with each stunt of the book. Only an attack has any."""
    if option.do != "attack":
        return []
    return [replace(option, stunt=stunt.key) for stunt in state.setup.stunts]


def is_legal(state: State, option: Option, offered: tuple[Option, ...]) -> bool:
    """A decision lists each attack once, and allows it with any stunt of the book."""
    if option.stunt is None:
        return option in offered
    return option.do == "attack" and plain(option) in offered and stunt_of(state, option) is not None


def approval_of(stunt: Stunt, target: int) -> Approval:
    effects = [Effect("extra_damage", amount=stunt.damage)] if stunt.damage else []
    effects += [Effect("ignore_armour")] if stunt.ignore_armour else []
    effects += [Effect(kind, target) for kind in stunt.on_hit]
    return Approval(
        stunt.modifier,
        stunt.aim,
        stunt.harmless,
        effects=tuple(effects),
        reaction=stunt.reaction,
        guard=stunt.guard,
        stunt=stunt.key,
    )


def terms_of(state: State, option: Option) -> Approval | None:
    """The terms of the option's stunt, if it has one."""
    stunt = stunt_of(state, option)
    return approval_of(stunt, option.target) if stunt and option.target is not None else None
