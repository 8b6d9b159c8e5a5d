"""Template filters about one fighter."""

from collections.abc import Mapping, Sequence

from django import template

from combat.narration.orders import OBSTACLES

register = template.Library()


@register.filter
def of_fighter(values: Mapping[int, str] | Sequence[str], who: int) -> str:
    return values[who]


@register.filter
def obstacles(keys: Sequence[str]) -> str:
    """Why a fighter's parries were not possible."""
    return " ".join(str(words) for key, words in OBSTACLES.items() if key in keys)
