"""Cuts text into words, and says which words are forms of the same one.

Nobody says what language a post is in, and many mix two, so each word has an English and a Spanish stem.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from importlib.metadata import version

import snowballstemmer

from warriors.rules.folding import fold

# Raise the number whenever a text would get other stems. The next `migrate` then indexes everything again.
VERSION = (1, version("snowballstemmer"))
LONGEST_STEMMED = 40
# A shorter stem joins strangers: "casa" with "caso", "mesa" with "mes", "herida" with "her".
SHORTEST_SPANISH_STEM = 4

# Thai, Japanese and Chinese, which put no spaces between words.
_UNSPACED = "\u0e01-\u0e4e\u3041-\u30fa\u30fc\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003134f"
_LETTER = rf"[^\W_{_UNSPACED}]"
_WORD = re.compile(rf"([{_UNSPACED}]+)|({_LETTER}+(?:[\u0300-\u036f]+{_LETTER}*)*)(?:['’][sS]\b)?")
_SPANISH_PLURAL = re.compile(r"(?<=.[dlnrjsy])es$|(?<=...)s$")

Stems = frozenset[str]


def composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def words_in(text: str) -> Iterator[tuple[int, int, Stems]]:
    """Each word's start, end and stems. In unspaced writing, each character and each pair is a word."""
    for found in _WORD.finditer(text):
        if found[2]:
            yield *found.span(2), stems_of(found[2])
            continue
        for start in range(*found.span()):
            for end in range(start + 1, min(start + 2, found.end()) + 1):
                yield start, end, frozenset([text[start:end]])


def all_stems(text: str) -> set[str]:
    stems: set[str] = set()
    for unspaced, word in set(_WORD.findall(text)):
        stems.update(stems_of(word) if word else [*unspaced, *_pairs(unspaced)])
    return stems


def title_stems(title: str) -> set[str]:
    """A title with no words, such as "¡¡!!", is found by typing all of it."""
    return all_stems(title) or {fold(title)} - {""}


def asked_words(query: str) -> list[Stems]:
    """The stems of each word that a result must have."""
    asked: list[Stems] = []
    for unspaced, word in _WORD.findall(query):
        asked += [stems_of(word)] if word else [frozenset([one]) for one in _pairs(unspaced) or [unspaced]]
    return list(dict.fromkeys(asked))


@lru_cache(maxsize=50_000)
def stems_of(word: str) -> Stems:
    folded = fold(word)
    if len(folded) > LONGEST_STEMMED or not (folded.isascii() and folded.isalpha()):
        return frozenset([folded])
    # A stemmer keeps state while it works, so threads cannot share one.
    english, spanish = (snowballstemmer.stemmer(name).stemWord(folded) for name in ("english", "spanish"))
    if len(spanish) < SHORTEST_SPANISH_STEM:
        spanish = folded[:-3] + "z" if folded.endswith("ces") else _SPANISH_PLURAL.sub("", folded)
    return frozenset([english, spanish])


def _pairs(run: str) -> list[str]:
    return [run[place : place + 2] for place in range(len(run) - 1)]
