"""Words for a fight in a list, or in a heading."""

from django import template
from django.utils.translation import gettext as _

from combat import labels, sides
from combat.matchups import matchup
from combat.models import Combatant, Fight
from combat.selectors.fights import Part, kit_in
from combat.selectors.proposals import Lobby

register = template.Library()
register.filter(matchup)


@register.simple_tag
def lobby_of(part: Part) -> Lobby:
    return Lobby(part)


@register.filter
def team(side: str) -> str:
    return sides.label(side)


@register.filter
def side_of(part: Part, fighter: int) -> str:
    """Empty in a duel, where there is nothing to tell apart."""
    return part.combatants[fighter].side if len(part.combatants) > sides.DUEL else ""


@register.filter
def winners(fight: Fight) -> str:
    return ", ".join(combatant.name for combatant in fight.combatants.all() if combatant.side == fight.winner)


@register.filter
def loadout(combatant: Combatant) -> str:
    return ", ".join(map(str, kit_in(combatant).items)) or _("Bare hands, no armour")


@register.filter
def awaited(fight: Fight) -> str:
    """What the fight waits for, in a few words."""
    if fight.status in Fight.UNBEGUN:
        return fight.get_status_display()
    asked = {
        "turn": _("Turn"),
        "reaction": _("Reaction"),
        "close": _("Closing the fight"),
        "paused": _("Paused"),
        "dispute": _("Dispute"),
        **labels.RULING,
    }
    return str(asked.get(fight.question, _("A choice")))
