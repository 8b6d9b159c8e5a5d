"""Looking things up by fighter id, which a template cannot do by itself."""

from collections.abc import Mapping, Sequence

from django import template

register = template.Library()


@register.filter
def of_fighter(values: Mapping[int, str] | Sequence[str], who: int) -> str:
    return values[who]
