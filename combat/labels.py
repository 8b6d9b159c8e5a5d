"""The rulebook's words for the engine's keys, in the reader's language."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

RULING = {
    "initiative_tie": _("Initiative tie"),
    "fumble": pgettext_lazy("ruling", "Fumble"),
    "minor_advantage": _("Minor advantage"),
    "major_advantage": _("Major advantage"),
    "defence_advantage": _("Defence advantage"),
    "partial_parry": _("Partial parry"),
    "grave_wound": _("Grave wound"),
    "maiming": _("Maiming"),
    "complex_action": _("Complex action"),
}
EFFECT = {
    "extra_damage": _("Extra damage to this blow"),
    "ignore_armour": _("This blow ignores armour"),
    "modifier": _("Bonus or penalty"),
    "knock_down": _("Knock down"),
    "disarm": _("Disarm"),
    "wear_weapon": _("Wear a weapon"),
    "break_weapon": _("Break a weapon"),
    "lose_action": _("Lose the next action"),
    "damage": _("Lose HP"),
    "heal": _("Regain HP"),
    "fatigue": _("Lose FP"),
    "bleed": _("Start bleeding"),
    "protect": _("Set magical protection"),
    "injury": _("Lasting injury"),
    "remove": _("Cannot go on"),
    "reorder": _("Change the order"),
}
STATUS = {
    "standing": pgettext_lazy("status", "standing"),
    "unconscious": pgettext_lazy("status", "unconscious"),
    "coma": pgettext_lazy("status", "in a coma"),
    "dead": pgettext_lazy("status", "dead"),
    "yielded": pgettext_lazy("status", "yielded"),
    "removed": pgettext_lazy("status", "out of the fight"),
}
