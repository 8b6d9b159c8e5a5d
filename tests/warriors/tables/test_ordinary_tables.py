"""Tables as other games, forums and web pages lay them out."""

from pathlib import Path

import pytest

from warriors.importing.wording import describe_problem
from warriors.importing.workbooks.files import text_of
from warriors.rules.body import Injury
from warriors.tables import injuries
from warriors.tables.fighters import WARRIORS
from warriors.tables.problems import BadCell, UnreadableTable
from warriors.tables.weapons import WEAPONS

INPUTS = Path(__file__).parent / "inputs"
HOZ, CHUZO = ("Hoz de río", "1d6+1"), ("Chuzo", "1d8")
ROSTER = "Name,STR,CON,SIZ,DEX,INT,PER,APP,Attack,{}\nBaro,14,15,12,13,10,11,9,62%,{}"


def sample(name, schema=WEAPONS):
    return text_of((INPUTS / name).read_bytes(), schema)


def values(text):
    """Each row's values, in the order of its columns."""
    return [tuple(row.values.values()) for row in WEAPONS.read(text).rows]


def problems(text, schema=WEAPONS):
    with pytest.raises(UnreadableTable) as refusal:
        schema.read(text)
    return refusal.value.problems


def html(*rows):
    return "<table><tr><th>Arma<th>Daño<th>Ataque<th>Defensa" + "".join(f"<tr>{row}</tr>" for row in rows)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("weapons-ap-hp.md", [(*HOZ, 4), ("Pavés de roble", "1d4", 6)]),
        ("weapons-cell-markup.html", [HOZ, CHUZO, ("Segur", "1d8+2")]),
        ("weapons-damage-bonus.md", [("Reed knife", "1d4", 1), ("River axe", "1d8+2", 2)]),
        ("weapons-dash-note.md", [("Garrote", "1d6", "")]),
        ("weapons-group-rows.csv", [("Hoja de río", 10, "1d8"), ("Segur", 5, "1d8+2")]),
        ("weapons-headings.csv", [(*CHUZO, 10, 6)]),
        ("weapons-note-below.md", [CHUZO]),
        ("weapons-rowspan.html", [(*HOZ, 10, 5, 2), ("Segur", "1d8+2", 10, -5, 3), (*CHUZO, 0, 0, 6)]),
        ("weapons-sections.md", [HOZ, CHUZO]),
        ("weapons-type-melee.csv", [("Reed knife", "", "1d4"), ("River axe", "", "1d8+2")]),
        ("weapons.xlsx", [("Falcata", 15, -5, "1d8+1", 1), ("Pica de Ávila", 5, 10, "1d10+1", 2)]),
    ],
)
def test_the_samples(name, expected):
    assert values(sample(name)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (html("<td>Chuzo<td>1d8<td COLSPAN=2>5"), [(*CHUZO, 5, 5)]),
        (html("<td colspan='4'>Cuerpo a cuerpo", "<td>Chuzo<td>1d8<td>1<td>2"), [(*CHUZO, 1, 2)]),
        (
            html("<td>A<td>1d8<td\nrowspan=2 colspan=2>5", "<td>B<td>1d6", "", "<td>C<td>1d4<td>1<td>2"),
            [("A", "1d8", 5, 5), ("B", "1d6", 5, 5), ("C", "1d4", 1, 2)],
        ),
        (
            html("<td>A<td rowspan=2>1d8<td>1<td rowspan=2>7", "<td>B<td>2", "<td>C<td>1d4<td>3<td>4"),
            [("A", "1d8", 1, 7), ("B", "1d8", 2, 7), ("C", "1d4", 3, 4)],
        ),
        (html("<td>Chuzo<td>1d8<!-- <td>9 --><td>1<sup>2</sup><td>2"), [(*CHUZO, 1, 2)]),
        (
            "<table><tr><th rowspan=2>Arma<th rowspan=2>Daño<th colspan=2>Bonos"
            "<tr><th>Ataque<th>Defensa<tr><td>Chuzo<td>1d8<td>1<td>2",
            [(*CHUZO, 1, 2)],
        ),
        ("[table][tr][td]Arma[td]Daño[tr][td]A[td rowspan=2]1d8[tr][td]B", [("A", "1d8"), ("B", "1d8")]),
    ],
)
def test_a_merged_cell_counts_wherever_it_reaches(text, expected):
    assert values(text) == expected


@pytest.mark.parametrize(
    "name",
    [
        "[Chuzo](https://example.org/chuzo)",
        "![a pike](chuzo.png) *Chuzo*",
        "`Chuzo`[^1]",
        "__Chuzo__¹",
        "[img]chuzo.png[/img] Chuzo[sup]a[/sup]",
        "<small>Chuzo</small><sup>1</sup>",
    ],
)
def test_markup_is_no_part_of_a_name(name):
    assert values(f"| Arma | Daño |\n|-|-|\n| {name} | 1d8 |") == [CHUZO]


@pytest.mark.parametrize(
    ("headings", "cells", "expected"),
    [
        ("AP/HP", "4 / 8", {"armour_points": 4}),
        ("PV/PA", "8/4", {"armour_points": 4}),
        ("PA/PV", "4", {"armour_points": 4}),
        ("PA/PV", "n/a", {"armour_points": 0}),
        ("Ataque / Defensa (%)", "+10/−5", {"attack": 10, "defence": -5}),
        ("At/Def", "-/5", {"attack": 0, "defence": 5}),
        ("Manos/Hands", "2", {"hands": 2}),
        ("Modificador al ataque;Parry mod.;Bonif. daño", "1;2;3", {"attack": 1, "defence": 2}),
        ("Ataque", "5¹", {"attack": 5}),
        ("Tipo", "Cuerpo a cuerpo", {"kind": ""}),
        ("Type", "Martial melee weapon", {"kind": ""}),
        ("Type", "Melee, piercing", {"kind": "piercing"}),
        ("Tipo", "Maza", {"kind": "blunt"}),
        ("Notas", "-", {"notes": ""}),
    ],
)
def test_other_games_columns(headings, cells, expected):
    (row,) = WEAPONS.read(f"Arma;Daño;{headings}\nChuzo;1d8;{cells}").rows
    assert row.values == {"name": "Chuzo", "damage": "1d8"} | expected


@pytest.mark.parametrize("typed", ["1D8+1+DB", "1d8 + md + 1", "1d8+1 + bonif. daño", "1d8+1+BD", "1d8+1²"])
def test_the_damage_modifier_and_footnotes_are_no_part_of_the_dice(typed):
    assert values(f"Arma;Daño\nChuzo;{typed}") == [("Chuzo", "1d8+1")]


@pytest.mark.parametrize(
    ("text", "skipped"),
    [
        ("Espadas,\nHoz de río,1d6+1\nChuzo,1d8", ["Espadas"]),
        ("De filo,\nHoz de río,1d6+1\nDe asta,\nChuzo,1d8", ["De filo", "De asta"]),
        (
            "Hoz de río,1d6+1\n-- Asta --,\nChuzo,1d8\n* Suma 1d4 a caballo,",
            ["-- Asta --", "* Suma 1d4 a caballo"],
        ),
        ("Hoz de río,1d6+1\nChuzo,1d8\n\nSi pesa, pide dos manos.", ["Si pesa | pide dos manos."]),
    ],
)
def test_titles_and_remarks_are_left_out_and_listed(text, skipped):
    text = f"Arma,Daño\n{text}"
    assert (values(text), WEAPONS.read(text).skipped) == ([HOZ, CHUZO], skipped)


def test_a_title_may_be_numbered_or_in_a_column_that_is_left_out():
    text = "Nº;Grupo;Arma;Daño\n1;;HOJAS;\n2;;Hoz de río;1d6+1\n;Astas;;\n3;;Chuzo;1d8"
    assert values(text) == [HOZ, CHUZO]


def test_each_section_may_have_its_own_columns():
    text = "Arma;Ataque;Daño\nSegur;5;1d8\n\nEscudos\nDaño;Nombre;Defensa\n1d4;Pavés;20"
    assert [row.values for row in WEAPONS.read(text).rows] == [
        {"name": "Segur", "attack": 5, "damage": "1d8"},
        {"name": "Pavés", "defence": 20, "damage": "1d4"},
    ]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("Arma,Daño\nSegur,1d8\nGladius,\nChuzo,1d8", "required"),
        ("Arma,Daño\nSegur,1d8\nChuzo;1d8", "required"),
        ("Arma,Daño,At/Def\nSegur,1d8,5", "parts"),
        ("Arma,Daño,PV/PA\nSegur,1d8,5", "parts"),
        ("Arma,Daño\nSegur,1d8+½db", "dice_malformed"),
        ("Arma,Daño,Tipo\nSegur,1d8,cortnte", "kind"),
        ("Arma,Daño,Ataque,Bonif. ataque\nSegur,1d8,50,5", "column_twice"),
        (html("<td>A<td colspan=999 rowspan=999>" + "1" * 5000), "too_large"),
    ],
    ids=range(8),
)
def test_what_could_be_a_mistake_is_still_refused(text, code):
    assert [problem.code for problem in problems(text)] == [code]


def test_a_refusal_quotes_the_row_and_names_a_column_as_people_do():
    (bad,) = problems("Name;Attack;Damage\nAxe;ten;1d6")
    assert describe_problem(bad).endswith("The row reads: “Axe | ten | 1d6”")
    (near,) = problems("Name;Damage;Armour ponts\nAxe;1d6;2")
    assert "looks like “Armour points”" in describe_problem(near)


@pytest.mark.parametrize(
    ("headings", "cells"), [("Parry", "55%"), ("Parada", "55"), ("Parry,Defence", "70,55")]
)
def test_parry_is_defence_in_a_roster_that_has_no_defence(headings, cells):
    assert WARRIORS.read(ROSTER.format(headings, cells)).rows[0].values["defence"] == 55


@pytest.mark.parametrize(
    ("name", "missing"), [("roster-pod-car.csv", ["PER", "APP"]), ("roster-pow-parry.csv", ["PER"])]
)
def test_another_games_characteristics_stand_in_for_none(name, missing):
    found = problems(sample(name, WARRIORS), WARRIORS)
    assert [problem.facts["wanted"].heading("en") for problem in found] == missing


@pytest.mark.parametrize(
    ("text", "kind", "weeks"),
    [
        ("dedo perdido en el brazo derecho", "other", None),
        ("right arm, lost thumb", "other", None),
        ("dedos rotos del brazo derecho, 3 semanas", "other", 3),
        ("tibia rota del brazo derecho, 3 semanas", "broken", 3),
        ("brazo derecho perdido", "severed", None),
        ("amputación del brazo derecho", "severed", None),
        ("brazo derecho cercenado por un oso", "severed", None),
        ("right arm cleanly severed at the elbow", "severed", None),
    ],
)
def test_a_limb_is_lost_or_broken_only_if_that_is_said_of_the_limb(text, kind, weeks):
    ((_name, injury),) = injuries.read(text)
    assert injury == Injury("right_arm", kind, weeks=weeks)


@pytest.mark.parametrize("text", ["mano perdida, brazo derecho", "lost feeling in the right arm"])
def test_losing_something_else_is_asked_about(text):
    with pytest.raises(BadCell, match="injury_lost"):
        injuries.read(text)
