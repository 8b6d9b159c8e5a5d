"""Finds the BBCode in prose. A tag counts only with its partner, and any other stays as typed."""

import re
from dataclasses import dataclass
from html import escape

from campaigns.prose.markdown import ADDRESS

MAX_DEPTH = 12
TAG = re.compile(r"\[(/?)(b|i|u|s|ooc|url|quote|spoiler|list|\*)(?:=([^][\n]{1,2000}))?\]", re.IGNORECASE)
INLINE = {
    "b": ("<strong>", "</strong>"),
    "i": ("<em>", "</em>"),
    "u": ("<u>", "</u>"),
    "s": ("<s>", "</s>"),
    "ooc": ('<small class="ooc">', "</small>"),
}


@dataclass(frozen=True)
class Piece:
    """HTML that takes the place of the text from `start` to `end`."""

    start: int
    end: int
    html: str
    is_block: bool = False


def find_pieces(text: str) -> list[Piece]:
    """Return the HTML for every tag that counts, in the order of the text."""
    pieces: list[Piece] = []
    # Each open tag, with the `[*]` found directly inside it.
    unclosed: list[tuple[re.Match[str], list[re.Match[str]]]] = []
    for tag in TAG.finditer(text):
        name = tag[2].lower()
        names = [opening[2].lower() for opening, _items in unclosed]
        partner = "list" if name == "*" else name
        depth = len(names) - 1 - names[::-1].index(partner) if partner in names else None
        if name == "*":
            if depth is not None and tag[0] == "[*]":
                unclosed[depth][1].append(tag)
        elif not tag[1]:
            unclosed = [*unclosed[1 - MAX_DEPTH :], (tag, [])]
        elif depth is not None and not tag[3]:
            pieces += _pieces_of(*unclosed.pop(depth), tag)
    return sorted(pieces, key=lambda piece: piece.start)


def _pieces_of(opening: re.Match[str], items: list[re.Match[str]], closing: re.Match[str]) -> list[Piece]:
    name, value = opening[2].lower(), (opening[3] or "").strip().strip("\"'")
    inside = opening.string[opening.end() : closing.start()].strip()

    def around(before: str, after: str, is_block: bool = False) -> list[Piece]:
        return [Piece(*opening.span(), before, is_block), Piece(*closing.span(), after, is_block)]

    if name in INLINE and not value:
        return around(*INLINE[name])
    if name == "url" and inside and ADDRESS.match(value):
        return around(f'<a href="{escape(value)}">', "</a>")
    if name == "url" and not value and ADDRESS.match(inside) and not re.search(r"[][\s]", inside):
        return [Piece(opening.start(), closing.end(), f'<a href="{escape(inside)}">{escape(inside)}</a>')]
    if name == "quote":
        speaker = f"<p><cite>{escape(value)}</cite></p>" if value else ""
        return around(f"<blockquote>{speaker}", "</blockquote>", is_block=True)
    if name == "spoiler":
        label = f"<summary>{escape(value or 'Spoiler')}</summary>"
        return around(f'<details class="spoiler">{label}', "</details>", is_block=True)
    if name == "list" and value in ("", "1"):
        tag, first = "ol" if value else "ul", "" if inside.startswith("[*]") else "<li>"
        marks = [Piece(*item.span(), "<li>", is_block=True) for item in items]
        return [*around(f"<{tag}>{first}", f"</{tag}>", is_block=True), *marks]
    return []
