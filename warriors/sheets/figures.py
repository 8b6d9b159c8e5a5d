"""The outlines of the body figure, by hit location."""

from warriors.rules.body import Location

_ARM = "M30 46c-7 0-11 6-11 13l-3 13c-4 5-4 13-5 21-3 3-3 10 2 11s8-5 5-10c5-7 8-13 8-19l6-13z"
_LEG = "M33 106l15 2c0 9-1 17-3 24 2 9 1 18-1 33l1 9q0 3-3 3H30q-2-3 2-5l3-6c-3-13-5-23-1-34-2-9-2-18-1-26z"
_HELMET = "M50 12c-8 0-12 6-12 13v10l8 6V30l-5-2v-3h7v7h4v-7h7v3l-5 2v11l8-6V25c0-7-4-13-12-13z"
_CHEST = "M42 42l8 3 8-3 10 4-2 15-2 8q-14 4-28 0l-2-8-2-15z"
_ABDOMEN = "M36 71q14 4 28 0l-1 10 5 21-7 2-2-8v9l-7 1-2-9-2 9-7-1v-9l-2 8-7-2 5-21z"
# The figure faces the reader, so its right side is on the left. Each part: outline, mirrored, where marks go.
PARTS: dict[Location, tuple[str, bool, str]] = {
    "right_leg": (_LEG, False, "39 132"),
    "left_leg": (_LEG, True, "39 132"),
    "abdomen": (_ABDOMEN, False, "50 85"),
    "chest": (_CHEST, False, "50 57"),
    "right_arm": (_ARM, False, "22 71"),
    "left_arm": (_ARM, True, "22 71"),
    "head": (_HELMET, False, "50 22"),
}
_WOMAN: dict[Location, tuple[str, bool, str]] = {
    "abdomen": ("M39 71q11 4 22 0l1 8 8 25-9 2-2-9v10l-7 1-2-9-2 9-7-1V97l-2 9-9-2 8-25z", False, "50 85"),
    "chest": ("M43 42l7 3 7-3 9 4v9q2 6-3 9l-2 5q-11 4-22 0l-2-5q-5-3-3-9v-9z", False, "50 57"),
    "head": ("M50 12c-7 0-10 5-10 12 0 8 4 15 10 16 6-1 10-8 10-16 0-7-3-12-10-12z", False, "50 25"),
}
# A beast is seen from its right side, on four legs. The far ones are drawn first.
_BEAST: dict[Location, tuple[str, bool, str]] = {
    "left_leg": ("M27 118l14 2-2 15-7 11 3 21 5 2v4h-11l-6-28 4-11z", False, "32 145"),
    "left_arm": ("M54 122l11 1-3 22 1 22 5 2v4H57l-3-28z", False, "58 150"),
    "abdomen": ("M14 98q12-7 32-4v32q-12 0-18-6l-16-8q-2-9 2-14z", False, "34 108"),
    "chest": ("M48 94q10-2 16-9l14 15q0 20-12 28l-18-1z", False, "60 104"),
    "right_leg": ("M11 108q10-6 17 5l-3 18-10 13 1 23 5 2v4H9l-3-30 6-13z", False, "18 122"),
    "right_arm": ("M63 114q8-5 13 2l-1 28 2 23 6 2v4H70l-4-29z", False, "70 138"),
    "head": ("M65 83l3-20 8 10 5-9 3 13 4 6 11 6-2 7-12 1-6 2z", False, "79 86"),
}


def parts_of(beast: bool, sex: str) -> dict[Location, tuple[str, bool, str]]:
    return _BEAST if beast else PARTS | _WOMAN if sex == "female" else PARTS
