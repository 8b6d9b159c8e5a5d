"""Draws a face as SVG, 64 units square. The same kind and number always give the same face."""

from collections.abc import Sequence
from hashlib import sha256
from typing import TypeVar

T = TypeVar("T")

INK = "#22140f"
# Taken in turn, so that warriors made one after another differ even at a glance.
GROUNDS = ("#b5482f", "#3f7396", "#c99a3b", "#5d7f45", "#7b4a7d", "#2f7f86", "#a8693a")
SKINS = ("#f0c9a0", "#e2b083", "#cf9565", "#b27648", "#8d5733", "#68402a")
HAIR = ("#22140f", "#22140f", "#4a2c18", "#7a4420", "#b0561f", "#d1a24a", "#d8d2c4")
CLOTH = ("#7d1c1c", "#2b3f5c", "#e8dcc0", "#4a3524", "#34482a")
BRONZE, LEAF = "#d2a046", "#3f6b2a"

# Each style has what lies behind the head, and what lies over it.
_CROPPED = ("", "M19 27q-2-16 13-16t13 16q-2-8-6-8H25q-4 0-6 8z")
_CURLS = ("", "M18 29q-5-5-1-9q-2-7 5-8q3-6 10-3q7-3 10 3q7 1 5 8q4 4-1 9q-1-8-6-9q-8 3-16 0q-5 1-6 9z")
_MANE = ("M16 46q-4-36 16-36t16 36z", "M19 30q-2-19 13-19t13 19q-3-9-13-13q-10 4-13 13z")
_TOPKNOT = ("M32 2a6 6 0 1 0 .1 0z", "M19 28q-2-17 13-17t13 17q-4-10-13-10t-13 10z")
_SHAVEN = ("", "")
_CREST = ("", "M28 20l-1-13q5-4 10 0l-1 13z")
_LONG = ("M13 58q-2-48 19-48t19 48z", "M19 33q-3-22 13-22t13 22q-2-11-8-15q-5 8-15 9z")
_BRAIDS = ("M15 58l2-32h7l-3 32zM49 58l-2-32h-7l3 32z", "M18 31q-2-20 14-20t14 20q-4-9-14-14q-10 5-14 14z")
_BOB = ("M15 42q-2-32 17-32t17 32z", "M19 27q-1-16 13-16t13 16l-2-4H21z")
STYLES = {
    "male": (_CROPPED, _CURLS, _MANE, _TOPKNOT, _SHAVEN, _CREST),
    "female": (_LONG, _BRAIDS, _BOB, _TOPKNOT, _LONG),
    "person": (_CROPPED, _CURLS, _MANE, _TOPKNOT, _BOB, _CREST),
}
# Someone in a story, who may be no fighter, and so goes bareheaded.
CHARACTER = "character"
STYLES[CHARACTER] = STYLES["person"]
BEARDS = (
    "",
    "M19 31q0 21 13 22t13-22q-2 8-7 6q-6-2-12 0q-5 2-7-6z",
    "M26 38q6-3 12 0l-2 10-4 3-4-3z",
    "M23 42q2-6 9-5q7-1 9 5q-5-4-9-3q-4-1-9 3z",
)
# By species: its coats, the ears or mane behind, the head, and the muzzle.
BEASTS = {
    "wolf": (
        ("#8b8b90", "#55545a", "#b9b2a4", "#7a5c40"),
        "M14 28L13 5l15 12h8L51 5l-1 23z",
        "M32 14q16 0 19 17l6 8-9 3-9 14H25l-9-14-9-3 6-8q3-17 19-17z",
        "M32 30l8 16-4 11h-8l-4-11z",
    ),
    "bull": (
        ("#33241f", "#6b3d22", "#d5c9b4"),
        "M18 24L3 27l14 8zM46 24l15 3-14 8z",
        "M20 15h24q5 8 3 18l-5 22H22l-5-22q-2-10 3-18z",
        "M23 44q9-4 18 0q4 14-9 14t-9-14z",
    ),
    "lion": (
        ("#d9a54f", "#c48d3c", "#e4c07c"),
        "M32 2l8 5 10-1 3 9 8 6-3 10 3 10-7 7-3 10-10 1-9 5-9-5-10-1-3-10-7-7 3-10-3-10 8-6 3-9 10 1z",
        "M32 14q16 0 16 18q0 12-8 22H24q-8-10-8-22q0-18 16-18z",
        "M32 38q11 2 9 11q-3 7-9 7t-9-7q-2-9 9-11z",
    ),
    "bear": (
        ("#6b4326", "#3a2a22", "#96683c"),
        "M15 8a8 8 0 1 0 .1 0zM49 8a8 8 0 1 0 .1 0z",
        "M32 12q21 0 22 24q0 21-22 22q-22-1-22-22q1-24 22-24z",
        "M32 35q10 1 10 12q0 9-10 9t-10-9q0-11 10-12z",
    ),
}
KINDS = (*STYLES, *BEASTS)


class _Lots:
    """A sequence of choices that follows from one number."""

    def __init__(self, number: int) -> None:
        self._bytes = iter(sha256(str(number).encode()).digest())

    def pick(self, choices: Sequence[T]) -> T:
        return choices[next(self._bytes) % len(choices)]


def face_svg(kind: str, number: int) -> str:
    lots = _Lots(number)
    shapes = _beast(kind, lots) if kind in BEASTS else _person(kind, lots)
    ground = _shape("M0 0h64v64H0z", GROUNDS[number % len(GROUNDS)])
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 64 64">{ground}{"".join(shapes)}</svg>'


def _shape(outline: str, fill: str) -> str:
    return f'<path d="{outline}" fill="{fill}"/>' if outline else ""


def _line(outline: str, colour: str = INK, width: float = 1.5) -> str:
    return (
        f'<path d="{outline}" fill="none" stroke="{colour}" stroke-width="{width}" stroke-linecap="round"/>'
    )


def _person(kind: str, lots: _Lots) -> list[str]:
    skin, hair, cloth = lots.pick(SKINS), lots.pick(HAIR), lots.pick(CLOTH)
    behind, over = lots.pick(STYLES[kind])
    jaw = "q0 13-12 18q-12-5-12-18z" if kind == "female" else "q0 18-12 19q-12-1-12-19z"
    headgear = (
        *("",) * 3,
        _line("M20 22q12-5 24 0", cloth, 3),
        _line("M19 24l-2-5M21 20l-1-6M26 17v-5M45 24l2-5M43 20l1-6M38 17v-5", LEAF, 3.5),
        _shape("M17 40V24q0-15 15-15t15 15v16l-5 3V24h-8l-2 8-2-8h-8v19z", BRONZE)
        + _shape("M29 1h6l-1 12h-4z", cloth),
    )
    marks = (*("",) * 3, _line("M40 25l-3 13", "#8a2b22"), _line("M22 34h5M37 34h5", "#27507a", 2))
    return [
        _shape(behind, hair),
        _shape("M5 64q2-12 20-14h14q18 2 20 14z", cloth),
        _shape("M26 42h12l1 9q-7 7-14 0z", skin) + _shape("M26 44h12v5q-6 3-12 0z", "#0003"),
        _shape(f"M20 29q-1-16 12-16t12 16{jaw}", skin),
        _shape(lots.pick(BEARDS) if kind == "male" else "", hair),
        _line(
            lots.pick(("M23 26l6 1M41 26l-6 1", "M23 25l6 2.5M41 25l-6 2.5", "M23 27q3-2 6 0M41 27q-3-2-6 0"))
        ),
        _line("M26.5 30.5v.1M37.5 30.5v.1", width=3) + _line("M32 31l-1.5 5h3", "#0005", 1.2),
        _line(lots.pick(("M28 41h8", "M28 41q4 2 8-1", "M28 42q4-2 8 0")), "#7a2a20"),
        lots.pick(marks),
        _shape(over, hair),
        "" if kind == CHARACTER else lots.pick(headgear),
    ]


def _beast(kind: str, lots: _Lots) -> list[str]:
    coats, behind, head, muzzle = BEASTS[kind]
    coat = lots.pick(coats)
    horns = "M22 20Q4 20 6 3q5 10 18 11zM42 20Q60 20 58 3q-5 10-18 11z" if kind == "bull" else ""
    return [
        _shape(behind, "#6d3a16" if kind == "lion" else coat),
        _shape(horns, "#f3e9d4"),
        _shape(head, coat),
        _shape(muzzle, "#fff5"),
        _shape("M20 28l9 3-6 3zM44 28l-9 3 6 3z", lots.pick(("#f7d13c", "#f08a24", "#fdf8ec"))),
        _line("M19 26l10 4M45 26l-10 4M32 48v3M26 53q6-4 12 0"),
        _shape("M27 43h10l-5 6z", INK),
        lots.pick(("", "", _line("M43 20l-5 18", "#b3261e"))),
    ]
