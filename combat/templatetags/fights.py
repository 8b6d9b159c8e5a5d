"""Template tags and filters for a fight in a list or a heading."""

from datetime import datetime, timedelta

from django import template
from django.utils import timezone
from django.utils.timesince import timesince
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from combat.challenges.selectors import Lobby
from combat.models import Combatant, Fight
from combat.narration import labels
from combat.narration.clock import clock_act
from combat.narration.terms import describe_place, describe_stunt
from combat.selectors import sides
from combat.selectors.fights import Part, kit_in
from combat.selectors.matchups import matchup, name_of
from warriors.rules.places import Place
from warriors.rules.stunts import Stunt

register = template.Library()
register.filter(clock_act)
register.filter(matchup)


@register.filter
def fight_name(subject: Part | Fight) -> str:
    if isinstance(subject, Part):
        return name_of(subject.fight, subject.combatants)
    return name_of(subject, subject.combatants.all())


@register.simple_tag
def lobby_of(part: Part) -> Lobby:
    return Lobby(part)


@register.filter
def status_label(status: str) -> str:
    return str(Fight.Status(status).label)


@register.filter
def terms(entry: Stunt | Place) -> str:
    return describe_stunt(entry) if isinstance(entry, Stunt) else describe_place(entry)


@register.filter
def team(side: str) -> str:
    return sides.label(side)


@register.filter
def side_of(part: Part | str, fighter: int) -> str:
    """A fighter's side. It is empty in a duel, where there is nothing to tell apart."""
    return (
        part.combatants[fighter].side if isinstance(part, Part) and len(part.combatants) > sides.DUEL else ""
    )


@register.filter
def is_beast(part: Part | str, fighter: int) -> bool:
    return isinstance(part, Part) and part.combatants[fighter].beast


@register.filter
def sex_of(part: Part | str, fighter: int) -> str:
    return part.combatants[fighter].warrior.sex if isinstance(part, Part) else ""


@register.filter
def face_of(part: Part | str, fighter: int) -> str:
    return part.faces[fighter] if isinstance(part, Part) else ""


@register.filter
def winners(fight: Fight) -> str:
    return ", ".join(
        one.name for one in fight.combatants.all() if one.side == fight.winner and not one.absent
    )


@register.filter
def loadout(combatant: Combatant) -> str:
    return ", ".join(map(str, kit_in(combatant).items)) or _("Bare hands, no armour")


@register.filter
def waited(since: datetime) -> str:
    if timezone.now() - since < timedelta(minutes=1):
        return _("just now")
    return _("waiting for %(time)s") % {"time": timesince(since, depth=1)}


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
        "dispute": pgettext("what a fight waits for", "Dispute"),
        **labels.RULING,
    }
    return str(asked.get(fight.question, _("A choice")))
