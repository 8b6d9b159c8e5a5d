"""Picks the few options of a turn that are most worth weighing."""

from msgspec.structs import replace

from combat.engine import stunts
from combat.engine.decisions import Option
from combat.engine.state import State
from combat.policies.manners import best

LENGTH = 4
RECOVERIES = ("stand_up", "pick_up", "break_free", "maintain", "bind_wounds")
# These are never put forward, unless one is the default.
IDLE = ("move", "pass", "yield")


def attack_in_view(state: State, chosen: Option) -> Option | None:
    """The plain attack that the form is about: the chosen one, or else the first at the chosen foe."""
    assert state.decision
    attacks = [option for option in state.decision.options if option.do in ("attack", "brawl")]
    if chosen.do == "attack" and stunts.plain(chosen) in attacks:
        return stunts.plain(chosen)
    at_him = (option for option in attacks if option.target == chosen.target)
    return next(at_him, attacks[0] if attacks else None)


def options_in_view(state: State, attack: Option | None) -> list[Option]:
    """That attack with each stunt, in the book's order, and then all else but what aims at another foe."""
    assert state.decision
    if not attack:
        return list(state.decision.options)
    others = [
        option
        for option in state.decision.options
        if option != attack and (option.target in (None, attack.target) or option.do in RECOVERIES)
    ]
    return [attack, *stunts.variants(state, attack), *others]


def shortlist(state: State, attack: Option | None) -> list[Option]:
    """The default, any recoveries, the plain `attack`, and then the best of the rest.

    The last keep the order of `options_in_view`, so that their order does not say which is best.
    """
    decision = state.decision
    assert decision
    in_view = options_in_view(state, attack)
    first = [] if decision.default.do in ("attack", "brawl") else [decision.default]
    first += [option for option in in_view if option.do in RECOVERIES]
    if attack:
        first.insert(0 if decision.default.do in ("attack", "brawl") else LENGTH - 1, attack)
    first = list(dict.fromkeys(first))[:LENGTH]
    # Stunts are weighed for one attack at each foe, so the other hand's is left out.
    weighed = tuple(one for one in in_view if one.stunt is None and (one.do != "attack" or one == attack))
    ranked = best.ranked(replace(state, decision=replace(decision, options=weighed)))
    ranked += [option for option in in_view if option.stunt is None and option.do not in IDLE]
    rest = [option for option in dict.fromkeys(ranked) if option not in first][: LENGTH - len(first)]
    return first + sorted(rest, key=in_view.index)
