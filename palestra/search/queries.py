"""Reads what was typed in the search box."""

import re
from dataclasses import dataclass

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from palestra.search.words import Stems, asked_words, composed, title_stems

MAX_LENGTH = 200
MAX_WORDS = 20
_OPERATOR = re.compile(r"""["“”«»*^&|()<>{}~\\=%]|(?:^|\s)[-+!]\w|\w:\S|\b(?:AND|OR|NOT|NEAR)\b""")
_SPELLED_OPERATOR = re.compile(r"\b(?:AND|OR|NOT|NEAR)\b")


@dataclass(frozen=True)
class Query:
    """A parsed search. One with no words looks for a title made of the same signs."""

    asked: list[Stems]
    has_words: bool
    has_operators: bool


def read_query(typed: str) -> Query:
    if len(typed) > MAX_LENGTH:
        message = _("That is too long. Search for %(limit)d characters at most.")
        raise ValidationError(message % {"limit": MAX_LENGTH})
    if not (typed := composed(typed).strip()):
        raise ValidationError(no_words())
    asked = asked_words(_SPELLED_OPERATOR.sub(" ", typed)) or asked_words(typed)
    if len(asked) > MAX_WORDS:
        raise ValidationError(
            _("That is too many words. Search for %(limit)d at most.") % {"limit": MAX_WORDS}
        )
    if not asked:
        return Query([frozenset(title_stems(typed) or {typed})], has_words=False, has_operators=False)
    return Query(asked, has_words=True, has_operators=bool(_OPERATOR.search(typed)))


def no_words() -> str:
    return _("Type at least one word or number. Punctuation is not searched.")
