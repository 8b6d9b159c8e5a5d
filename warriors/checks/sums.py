"""The skill of a check outside a fight: its terms, and how they are worded."""

from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from campaigns.models import Campaign
from warriors.amending.services import unhurt_values
from warriors.models import Attempt, labels
from warriors.rules.body import CHARACTERISTICS, LEGS, useless_limbs
from warriors.rules.checks import MAIMED_LEG_PENALTY
from warriors.rules.skills import SKILLS
from warriors.sheets.selectors.numbers import sheet_of
from warriors.sheets.sums import describe_terms

NUMBER, DODGE = "number", "dodge"
TRAITS: dict[str, Any] = {
    **labels.TRAIT,
    DODGE: pgettext_lazy("skill", "Dodge"),
    NUMBER: _("A number that I name"),
}
TERMS: dict[str, Any] = {
    **labels.TRAIT,
    NUMBER: _("Set by the referee"),
    "injuries": _("injuries"),
    "armour": _("armour"),
    "leg": _("injured leg"),
    "modifier": _("modifier"),
}


def traits_of(campaign: Campaign) -> dict[str, Any]:
    """What a check can be of, with the names."""
    return {key: name for key, name in TRAITS.items() if campaign.rules.martial_arts or key not in SKILLS}


def terms_of(attempt: Attempt) -> list[tuple[str, int]]:
    """What adds up to the effective skill, as the sheet stands now. Injuries count, and fatigue does not."""
    modifier = ("modifier", attempt.modifier)
    if attempt.trait == NUMBER or not attempt.warrior:
        return [(NUMBER, attempt.number), modifier]
    sheet, trait = sheet_of(attempt.warrior), "defence" if attempt.trait == DODGE else attempt.trait
    now: dict[Any, int] = {"attack": sheet.attack, "defence": sheet.defence}
    now.update([*sheet.characteristics.items(), *sheet.skills.items()])
    # A martial skill is 0 if the campaign has dropped the martial arts since it was asked for.
    unhurt, times = unhurt_values(attempt.warrior).get(trait, 0), _times(attempt)
    terms = [(trait, unhurt * times), ("injuries", (now.get(trait, 0) - unhurt) * times)]
    if attempt.trait == DODGE:
        armour, maimed = sheet.loadout.armour, useless_limbs(sheet.injuries).intersection(LEGS)
        terms += [
            ("armour", -armour.dodge_penalty if armour else 0),
            ("leg", -MAIMED_LEG_PENALTY * bool(maimed)),
        ]
    return [*terms, modifier]


def describe_skill(attempt: Attempt) -> str:
    """Such as "PER × 5 −10"."""
    name = str(attempt.number if attempt.trait == NUMBER else TRAITS[attempt.trait])
    if attempt.trait in CHARACTERISTICS:
        name += f" × {attempt.times}"
    return f"{name} {labels.signed(attempt.modifier)}" if attempt.modifier else name


def title_of(attempt: Attempt) -> str:
    return attempt.label or describe_skill(attempt)


def describe_sum(attempt: Attempt) -> str:
    """Such as "45 = PER 12 × 5 − injuries 5 − modifier 10"."""
    (trait, start), *rest = attempt.terms
    first = (TERMS[trait], start)
    if trait in CHARACTERISTICS:
        first = (f"{TERMS[trait]} {start // attempt.times} ×", attempt.times)
    return f"{attempt.skill} = {describe_terms([first, *((TERMS[name], value) for name, value in rest)])}"


def _times(attempt: Attempt) -> int:
    return attempt.times if attempt.trait in CHARACTERISTICS else 1
