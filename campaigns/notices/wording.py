"""Turns a notice into text in the active language. Users' text is not escaped here: templates do that."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from django.conf import settings
from django.utils import timezone, translation

from campaigns.accounts.models import User
from campaigns.accounts.time_zones import known_zones
from campaigns.notices.models import Kind, Notice
from campaigns.prose.excerpts import beginning_of
from campaigns.prose.markup import PLAIN_TEXT

EXCERPT_LENGTH = 400

TITLES = {kind: kind.label for kind in Kind}


@dataclass(frozen=True)
class NoticeText:
    notice: Notice
    title: str
    # What just happened, a sentence to a line.
    news: list[str]
    quote: str

    @property
    def url(self) -> str:
        return settings.ORIGIN + self.notice.path


def notice_fact(notice: Notice, key: str) -> str:
    value = notice.data.get(key, "")
    if isinstance(value, dict):
        value = value.get(translation.get_language()) or value[settings.LANGUAGE_CODE]
    return str(value)


def describe_notice(notice: Notice) -> NoticeText:
    text_of = partial(notice_fact, notice)
    title = TITLES[Kind(notice.kind)] % {key: printable(text_of(key)) for key in ("name", *notice.data)}
    news = [*text_of("news").splitlines(), *text_of("why").splitlines()]
    return NoticeText(notice, title, news, text_of("quote"))


def in_every_language(say: Callable[[], str]) -> dict[str, str]:
    """Return what `say` gives in each language, for text that only a higher app can write."""
    texts = {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            texts[language] = str(say())
    return texts


def printable(text: str) -> str:
    """Put the text on one line, without the characters that XML forbids."""
    return " ".join(re.sub(r"[\x00-\x1f\ufffe\uffff]", " ", text).split())


def excerpt(text: str, speaker: str = "") -> str:
    """Return the beginning of some prose as plain text, with its line breaks."""
    lines = map(printable, beginning_of(text, EXCERPT_LENGTH, PLAIN_TEXT).splitlines())
    return (f"{printable(speaker)}: " if speaker else "") + "\n".join(filter(None, lines))


@contextmanager
def user_locale(user: User) -> Iterator[None]:
    """Activate the user's language and time zone."""
    language = user.language if user.language in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE
    zone = user.time_zone if user.time_zone in known_zones() else settings.TIME_ZONE
    with translation.override(language), timezone.override(zone):
        yield
