"""Forms for a fighter's preferences and style, which a player may change at any time in a fight."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from combat.engine.checking import PARRY_HAND
from combat.models import Combatant
from combat.policies.preferences import ASK, BEST, CHOICES, DEFAULTS
from combat.selectors.fights import Part
from warriors.models import labels
from warriors.models.labels import local
from warriors.rules.sheet import Sheet

_NATURAL = {"parry_brawl": _("Always parry with Brawl"), "parry_grapple": _("Always parry with Grapple")}
_MARTIAL: dict[str, tuple[Any, Mapping[str, Any]]] = {
    "follow_up": (
        _("With a free follow-up"),
        {"hurt": _("Hurt"), "immobilise": _("Immobilise"), "throw": _("Throw"), "none": _("Just hold on")},
    ),
    "keep_hold": (_("On catching a blade"), {"let_go": _("Let go"), "keep": _("Keep hold, and be cut")}),
    "grab": (_("After a critical Grapple parry, hold the"), labels.LOCATION),
    "excess": (
        _("After a martial parry, take the rest"),
        {"rolled": _("Where it lands"), "arm": _("On the arm")},
    ),
}


class FighterPreferencesForm(forms.Form):
    """The answers to give for a fighter without asking the player."""

    def __init__(self, data: Mapping[str, Any] | None, part: Part, combatant: Combatant) -> None:
        initial = DEFAULTS | combatant.preferences
        super().__init__(data, initial=initial, auto_id=f"preferences-{combatant.number}-%s")
        sheet = part.state.fighters[combatant.number].sheet
        martial = part.state.rules.martial_arts
        reactions: dict[str, Any] = {
            BEST: _("By reflex: whatever costs the fewest HP"),
            "dodge": _("Always dodge"),
        }
        for parry, hand in PARRY_HAND.items():
            if weapon := sheet.loadout.weapon(hand):
                reactions[parry] = _("Always parry: %(weapon)s") % {"weapon": labels.local(weapon.name)}
        self._add("reaction", _("When attacked"), reactions | (_NATURAL if martial else {}))
        if not martial:
            return
        if known := technique_names(part, combatant.number):
            self._add(
                "technique", _("Technique"), {BEST: _("The first that fits"), **known, "none": _("None")}
            )
        for kind, (label, words) in _MARTIAL.items():
            self._add(kind, label, {choice: words[choice] for choice in CHOICES[kind]})

    def _add(self, kind: str, label: Any, choices: Mapping[str, Any]) -> None:
        self.fields[kind] = forms.ChoiceField(label=label, choices={**choices, ASK: _("Ask me each time")})


class DeclareStyleForm(forms.Form):
    """The style that a fighter will use from the next round."""

    def __init__(self, data: Mapping[str, Any] | None, part: Part, combatant: Combatant) -> None:
        fighter = part.state.fighters[combatant.number]
        super().__init__(data, initial={"style": fighter.next_style or ""}, auto_id=f"style-{fighter.id}-%s")
        self.fields["style"] = forms.ChoiceField(
            label=_("Style from the next round"),
            choices=style_choices(fighter.sheet),
            required=False,
            error_messages={"invalid_choice": _("This warrior does not know that style.")},
        )


def technique_names(part: Part, who: int) -> dict[str, str]:
    """Each technique that a fighter knows, as the style that he has declared calls it."""
    fighter = part.state.fighters[who]
    return {
        key: part.cast.technique(who, key, fighter.next_style)
        for style in fighter.sheet.styles
        for key in style.techniques
    }


def style_choices(sheet: Sheet) -> list[tuple[str, Any]]:
    return [*((style.key, local(style.name)) for style in sheet.styles), ("", _("No style"))]
