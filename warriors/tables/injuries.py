"""Reads and writes the injuries in one cell, such as `Old cut: left arm, broken, -2 DEX, 6 weeks; head,
scar`.
"""

import re
from collections.abc import Iterable
from itertools import takewhile
from typing import Any

from warriors.rules.body import Characteristic, Injury, InjuryKind, Location
from warriors.rules.limits import MAX_CHARACTERISTIC
from warriors.tables.cells import normalise, prose
from warriors.tables.problems import BadCell

NamedInjury = tuple[str, Injury]

MAX_INJURIES = 50
# English first, then Spanish, then whatever else is understood.
TRAITS: dict[Characteristic, str] = {
    "str": "STR,FUE,Strength,Fuerza",
    "con": "CON,CON,Constitution,Constitución",
    "siz": "SIZ,TAM,Size,Tamaño",
    "dex": "DEX,DES,Dexterity,Destreza",
    "int": "INT,INT,Intelligence,Inteligencia",
    "per": "PER,PER,Perception,Percepción",
    "app": "APP,APA,Appearance,Apariencia,Aspecto,ASP",
}
_LOCATIONS: dict[Location, str] = {
    "right_leg": "right leg,pierna derecha,pierna der,pierna dcha",
    "left_leg": "left leg,pierna izquierda,pierna izq,pierna izda",
    "abdomen": "abdomen,abdomen,belly,vientre",
    "chest": "chest,pecho,tórax",
    "right_arm": "right arm,brazo derecho,brazo der,brazo dcho",
    "left_arm": "left arm,brazo izquierdo,brazo izq,brazo izdo",
    "head": "head,cabeza",
}
_KINDS: dict[InjuryKind, str] = {
    "broken": "broken,fractura,fracture,fractured,roto,rota,rotura,fracturado,fracturada",
    "severed": "severed,amputación,amputation,amputated,amputado,amputada,cercenado,cercenada,"
    "lost,perdido,perdida",
    "other": "wound,herida",
}
_PERMANENT = {True: "permanent,permanente,for good,para siempre"}
_FILLER = {"the", "in", "on", "of", "a", "el", "la", "en", "de", "del"}
# To lose or break one of these is not to lose or break the limb.
_SMALL_PART = re.compile(
    r"\b(?:(?:finger|thumb|toe|nail|eye|ear|nose|rib|tongue|dedo|menique|ojo|oreja|diente|muela|costilla)s?"
    r"|tooth|teeth|pulgar(?:es)?|indice|falanges?|nariz|lengua)\b"
)
_PREPOSITIONS = {
    "in",
    "on",
    "at",
    "by",
    "to",
    "from",
    "below",
    "above",
    "after",
    "against",
    "during",
    "since",
}
_PREPOSITIONS |= {
    "en",
    "a",
    "al",
    "por",
    "bajo",
    "desde",
    "hasta",
    "tras",
    "ante",
    "contra",
    "durante",
    "hace",
}
_HARMLESS = _FILLER | {
    "his",
    "her",
    "su",
    "is",
    "was",
    "has",
    "fue",
    "esta",
    "tiene",
    "ha",
    "old",
    "y",
    "and",
}
_NONE = ("none", "no", "ninguna", "ninguno", "0")
_ENTRY = re.compile(r'\s*+(?:"((?:[^"]|"")*+)" *:)?([^;|\n]*)[;|\n]?')


def read(text: str) -> tuple[NamedInjury, ...]:
    if normalise(text) in _NONE:
        return ()
    entries = [(name, rest) for name, rest in _ENTRY.findall(prose(20_000)(text)) if name or rest.strip()]
    if len(entries) > MAX_INJURIES:
        raise BadCell("too_many_injuries", limit=MAX_INJURIES)
    return tuple(_injury(name.replace('""', '"'), rest) for name, rest in entries)


def write(injuries: Iterable[NamedInjury], language: str) -> str:
    spanish = language.startswith("es")
    entries = []
    for name, hurt in injuries:
        parts = [_LOCATIONS[hurt.location].split(",")[spanish], _KINDS[hurt.kind].split(",")[spanish]]
        if hurt.characteristic:
            parts.append(f"−{hurt.points} {TRAITS[hurt.characteristic].split(',')[spanish]}")
        if hurt.weeks is None:
            parts.append(_PERMANENT[True].split(",")[spanish])
        else:
            parts.append(f"{hurt.weeks} {'semana' if spanish else 'week'}{'s' * (hurt.weeks != 1)}")
        label = '"{}": '.format(name.replace('"', '""')) if name else ""
        entries.append(label + ", ".join(parts))
    return "; ".join(entries)


def _take(words: dict[Any, str], text: str, pattern: str = r"\b(?:{})\b") -> tuple[list[Any], str]:
    """Each value that the text names, with what the pattern captured, and the text without them."""
    found = []
    for value, listed in words.items():
        spelt = re.compile(pattern.format(normalise(listed).replace(",", "|")))
        found += [(value, *filter(None, match.groups())) for match in spelt.finditer(text)]
        text = spelt.sub(" ", text)
    return found, text


def _injury(name: str, entry: str) -> NamedInjury:
    said = entry.strip()
    if not name and ":" in entry and not _take(_LOCATIONS, normalise(entry.rpartition(":")[0]))[0]:
        name, _colon, entry = entry.rpartition(":")
    places, rest = _take(_LOCATIONS, normalise(entry))
    kinds, rest = _take(_KINDS, rest)
    weeks, rest = _take({0: "weeks,week,semanas,semana,sem"}, rest, r"(?<![\w-])([0-9]{{1,3}}) ?(?:{})\b")
    penalty_pattern = r"- ?([0-9]{{1,3}}) ?(?:de |a )?(?:{0})\b|\b(?:{0}) ?- ?([0-9]{{1,3}})\b"
    penalties, rest = _take(TRAITS, rest, penalty_pattern)
    permanent, rest = _take(_PERMANENT, rest)
    grave = {kind for (kind,) in kinds} - {"other"}
    kind: InjuryKind = next(iter(grave), "other")
    if len(set(places)) != 1:
        raise BadCell("injury_place", injury=said)
    if kind == "severed" and not _SMALL_PART.search(rest) and _something_else_is_lost(entry):
        raise BadCell("injury_lost", injury=said)
    if max(len(grave), len(penalties), len(weeks + permanent)) > 1 or re.search("[0-9]", rest):
        raise BadCell("injury", injury=said)
    if not (weeks or permanent) and kind != "severed" and (penalties or kind == "broken"):
        raise BadCell("injury_lasts", injury=said)
    trait, points = penalties[0] if penalties else (None, 0)
    left = int(weeks[0][1]) if weeks else None
    if left == 0 or int(points) > MAX_CHARACTERISTIC:
        raise BadCell("injury", injury=said)
    if not name and set(re.findall(r"\w+", rest)) - _FILLER:
        name = said
    kind = "other" if _SMALL_PART.search(rest) else kind
    return name.strip(), Injury(places[0][0], kind, trait, int(points), left)


def _something_else_is_lost(entry: str) -> bool:
    """Whether `lost` may be said of something in the limb, as in `lost feeling in the left arm`."""
    marked = normalise(entry)
    for mark, spelt in (("PLACE", ",".join(_LOCATIONS.values())), ("LOST", _KINDS["severed"])):
        marked = re.sub(rf"\b(?:{normalise(spelt).replace(',', '|')})\b", mark, marked)
    clause = next(part for part in re.split(r"[,(]", marked) if "LOST" in part)
    words = re.findall(r"[^\W\d]+", _take(TRAITS, _take(_PERMANENT, clause)[1])[1])
    said = max(place for place, word in enumerate(words) if word in ("PLACE", "LOST"))
    # What follows a preposition after that only tells how it happened.
    about = words[:said] + list(takewhile(lambda word: word not in _PREPOSITIONS, words[said:]))
    return any(not word.endswith(("ly", "mente")) for word in set(about) - _HARMLESS - {"PLACE", "LOST"})
