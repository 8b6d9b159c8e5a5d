"""The landing roll."""

from combat.engine import events as ev
from combat.engine.checking import check, roll_under, skill_sum, total
from combat.engine.play import Play
from combat.engine.state import State, Sum
from warriors.rules.checks import SPECIAL_OR_BETTER, special_limit
from warriors.rules.techniques import in_style


def footing(state: State, who: int, thrown: bool) -> Sum:
    """His chance on the first roll: his DEX, or what a technique gives him in its place."""
    fighter = state.fighters[who]
    dex = fighter.sheet.characteristics["dex"]
    tumbling = [one.key for one in in_style(fighter.sheet.styles, fighter.style) if one.tumbles]
    if thrown and tumbling:
        grapple = total(skill_sum(state, who, "landing", "grapple"))
        if (limit := special_limit(grapple, state.rules.special_range)) > dex:
            return ((tumbling[0], limit),)
    return (("dex", dex),)


def lands(play: Play, who: int, thrown: bool = False) -> bool:
    parts = footing(play.state, who, thrown)
    if (source := parts[0][0]) != "dex":
        play.emit(ev.TechniqueUsed(who, play[who].style or "", source))
    if roll_under(play, who, "landing", parts):
        return True
    return check(play, who, "landing", "acrobatics").grade in SPECIAL_OR_BETTER
