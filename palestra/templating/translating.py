"""Translation for Jinja templates. A message is trusted as HTML, and the values put into it are escaped."""

from functools import lru_cache

from django.utils import translation
from markupsafe import Markup


@lru_cache(maxsize=2048)
def _translated(language: str | None, context: str, message: str) -> Markup:
    text = translation.pgettext(context, message) if context else translation.gettext(message)
    return Markup(text)


def pgettext(context: str, message: str, **values: object) -> Markup:
    text = _translated(translation.get_language(), context, message)
    return text % values if values else text


def gettext(message: str, **values: object) -> Markup:
    return pgettext("", message, **values)


def ngettext(singular: str, plural: str, number: int, **values: object) -> Markup:
    return Markup(translation.ngettext(singular, plural, number)) % values
