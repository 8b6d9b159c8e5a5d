"""Words for a fight in a list, or in a heading."""

from collections.abc import Iterable

from django import template
from django.utils.translation import gettext as _

from combat import labels
from combat.models import Combatant, Fight
from combat.selectors.fights import kit_in

register = template.Library()


@register.filter
def matchup(combatants: Iterable[Combatant]) -> str:
    sides: dict[str, list[str]] = {}
    for combatant in combatants:
        sides.setdefault(combatant.side, []).append(combatant.name)
    names = [", ".join(side) for side in sides.values()]
    return f" {_('against')} ".join(names if len(names) > 1 else [*names, _("all comers")])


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
    asked = {"turn": _("Turn"), "reaction": _("Reaction"), "close": _("Closing the fight"), **labels.RULING}
    return str(asked.get(fight.question, _("A choice")))
