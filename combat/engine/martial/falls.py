"""The landing roll."""

from combat.engine import events as ev
from combat.engine.checking import check, roll_under, skill_sum, total
from combat.engine.play import Play
from combat.engine.state import Sum
from warriors.rules.checks import SPECIAL_OR_BETTER, special_limit
from warriors.rules.techniques import in_style


def lands(play: Play, who: int, thrown: bool = False) -> bool:
    fighter = play[who]
    parts: Sum = (("dex", fighter.sheet.characteristics["dex"]),)
    tumbling = [one.key for one in in_style(fighter.sheet.styles, fighter.style) if one.tumbles]
    if thrown and tumbling:
        grapple = total(skill_sum(play.state, who, "landing", "grapple"))
        limit = special_limit(grapple, play.state.rules.special_range)
        if limit > total(parts):
            play.emit(ev.TechniqueUsed(who, fighter.style or "", tumbling[0]))
            parts = ((tumbling[0], limit),)
    if roll_under(play, who, "landing", parts):
        return True
    return check(play, who, "landing", "acrobatics").grade in SPECIAL_OR_BETTER
