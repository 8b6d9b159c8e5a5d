"""Turns prose into the plain text that its page shows, and cuts out the passage that a search found."""

import re
from html import unescape

from campaigns.lore.links import LINK
from campaigns.prose.rendering import to_html
from campaigns.prose.secrets import find_secrets
from palestra.search.words import Stems, composed, words_in

LENGTH = 200
LEAD = 50

_MAY_BE_MARKUP = re.compile(r"[][*_#|<>~&\\`]")
_REST_OF_TAG = r'(?:[^>"]|"[^"]*")*>'
_INLINE_TAG = re.compile(rf"</?(?:em|strong|u|s|a|small)\b{_REST_OF_TAG}")
_TAG = re.compile(f"<{_REST_OF_TAG}")

# Pieces of text in order, and whether each is a word that was searched for.
Marked = list[tuple[str, bool]]


def plain(prose: str) -> str:
    if _MAY_BE_MARKUP.search(prose):
        prose = unescape(_TAG.sub(" ", _INLINE_TAG.sub("", to_html(prose))))
    return composed(" ".join(prose.split()))


def without_links(lore: str) -> str:
    """A link is shown as its words. The title behind them may be a secret page's."""
    return LINK.sub(lambda link: (link[2] or "").strip() or link[1].strip(), lore)


def plain_with_secrets(prose: str) -> str:
    """The prose as plain text, for a reader of every secret part that is left in it."""
    pieces, done = [], 0
    for part in find_secrets(prose):
        pieces += [prose[done : part.start], part.words]
        done = part.end
    return " ".join(filter(None, map(plain, [*pieces, prose[done:]])))


def marked(text: str, asked: list[Stems]) -> Marked:
    return _pieces(text, _hits(text, asked), 0, len(text))


def passage(text: str, asked: list[Stems]) -> Marked:
    """The first stretch of the text that has the most of the asked words."""
    hits = _hits(text, asked)

    def variety(first: int) -> int:
        limit = hits[first][0] + LENGTH - LEAD
        return len({which for _start, end, which in hits[first : first + 20] if end <= limit})

    best = hits[max(range(len(hits)), key=variety)] if hits else (0, 0, 0)
    start = max(0, min(best[0] - LEAD, len(text) - LENGTH))
    end = min(len(text), start + LENGTH)
    if start:
        start = text.find(" ", start - 1, best[0]) + 1 or start
    if end < len(text) and (space := text.rfind(" ", max(best[1], end - LEAD), end + 1)) > 0:
        end = space
    opening, closing = [("…", False)] * bool(start), [("…", False)] * (end < len(text))
    return [*opening, *_pieces(text, hits, start, end), *closing]


def _hits(text: str, asked: list[Stems]) -> list[tuple[int, int, int]]:
    """The start and end of each word that was asked for, and its place in `asked`."""
    places = {stem: place for place, stems in enumerate(asked) for stem in stems}
    return [
        (start, end, min(places[stem] for stem in stems if stem in places))
        for start, end, stems in words_in(text)
        if not stems.isdisjoint(places)
    ]


def _pieces(text: str, hits: list[tuple[int, int, int]], done: int, last: int) -> Marked:
    pieces: Marked = []
    for start, end, _which in hits:
        start, end = max(start, done), min(end, last)
        if start >= end:
            continue
        if pieces and start == done:
            pieces[-1] = (pieces[-1][0] + text[start:end], True)
        else:
            pieces += [(text[done:start], False), (text[start:end], True)]
        done = end
    return [piece for piece in [*pieces, (text[done:last], False)] if piece[0]]
