import json
import os
import subprocess
import sys
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from warriors.importing.wording import describe_problem
from warriors.rules.body import Injury
from warriors.rules.folding import fold
from warriors.tables import injuries
from warriors.tables.problems import BadCell, UnreadableTable
from warriors.tables.text import MAX_BYTES, decode
from warriors.tables.weapons import WEAPONS, summary
from warriors.tables.writing import escape_formulas, unescape_formulas

CLEAN = "Nombre,Ataque,Defensa,Daño,Manos\nBastón,10,-5,1d8+1,2\n"
STAFF = {
    "name": "Bastón",
    "attack": 10,
    "defence": -5,
    "damage": "1d8+1",
    "initiative": 0,
    "armour_points": 0,
    "hands": 2,
}


def read(content):
    return [summary(row) for row in WEAPONS.read(decode(content)).rows]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("mark", ",;\t|")
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_every_way_of_saving_reads_alike(encoding, mark, ending):
    text = f"Armas, de la liga; 2004\n\n{CLEAN},,,,\n".replace(",", mark).replace("\n", ending)
    assert read(text.encode(encoding)) == [STAFF]


@pytest.mark.parametrize(
    "text",
    [
        "HANDS;damage;DEFENSE;Attack (%);name\ntwo;1D8 + 1;−5;+10;Bastón",
        'sep=,\nNOMBRE,ATAQUE,DEFENSA,DANO,MANOS,Precio\n "Bastón" ,10 %,"-5,0",d8+1,2M,3',
        "| **Nombre** | Ataque | Defensa | Daño | Manos |\n|---|--:|---|---|---|\n"
        "| Bastón | 10% | –5 | 1d8+1 | 2 |",
        "[table][tr][th]Nombre[/th][th]Ataque[/th][th]Defensa[/th][th]Daño[/th][th]Manos[/th][/tr]\n"
        "[TR][TD][b]Bastón[/b][/TD][td]10[td]-5[td]1d8+1[td]2[/table]",
        "[code]\nNombre  Ataque  Defensa  Daño   Manos\n------  ---\n"
        "Bastón  10      -5       1d8+1  2\n[/code]",
        f"```csv\n{CLEAN}```\n",
        CLEAN.replace("10", "1.0E+01").replace("ó", "o\u0301"),
    ],
)
def test_every_way_of_typing_reads_alike(text):
    assert read(text.encode()) == [STAFF]


@pytest.mark.parametrize(
    ("text", "where"),
    [
        ("Name,Attack,Damage\nAxe,1.000,1d6", ("number", 2, 2)),
        ("Name;Attack;Damage\n\nAxe;0,1;1d6", ("number", 3, 2)),
        ("Name,Damage\nAxe,1d6/1d8", ("dice_malformed", 2, 2)),
        ("Name,Damage\nAxe,", ("required", 2, 2)),
        ("Name,Damage\n,1d6", ("required", 2, 1)),
        ("Name,Damage,Hands\nAxe,1d6,1/2", ("hands", 2, 3)),
        ("Name,Damage,Hands\nAxe,1d6,-1", ("hands", 2, 3)),
        ("Name,Damage,Daño\nAxe,1d6,1d8", ("column_twice", 1, 3)),
        ("Name,Damage,Atack\nAxe,1d6,5", ("misspelt", 1, 3)),
        ("Name,Damage\nBastón,1d6\nBASTON,1d8", ("name_twice", 3, 1)),
        ("Name,Damage,Notes\nAxe,1d6,old, rusty", ("no_heading", 2, 4)),
        ('Name,Damage\n"Axe,1d6\nClub,1d4', ("unclosed_quote", 2, 1)),
        ("Name,Attack\nAxe,5", ("no_column", 1, 0)),
        ("Name,Damage", ("no_rows", 0, 0)),
    ],
)
def test_what_is_ambiguous_is_refused_by_row_and_column(text, where):
    with pytest.raises(UnreadableTable) as refusal:
        read(text.encode())
    (problem,) = refusal.value.problems
    assert (problem.code, problem.row, problem.column) == where
    assert "%(" not in describe_problem(problem)


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (b"x" * (MAX_BYTES + 1), "too_large"),
        (b"PK\x03\x04", "workbook"),
        (CLEAN.encode() + "Puñal,0,0,1d4,1".encode("cp1252"), "no_column"),
        (CLEAN.encode("cp850"), "no_column"),
        (CLEAN.replace("Bast", "Ba\0st").encode() + b" ", "garbled"),
        (CLEAN.replace("Bast", "Ba\0st").encode(), "garbled"),
    ],
    ids=["large", "workbook", "mixed", "dos", "nul-padded", "nul"],
)
def test_a_file_that_is_not_a_table_is_refused(content, code):
    with pytest.raises(UnreadableTable) as refusal:
        read(content)
    assert [problem.code for problem in refusal.value.problems] == [code]


@pytest.mark.parametrize(
    ("text", "encoding", "padding"),
    [
        ("Nombre\tDaño\nМеч\t1d7\n", "utf-8", 0),
        ("Name\tDamage\n🗡\t1d5\t+10%\n", "utf-8", 4),
        (CLEAN, "utf-8", 64),
        ("Nombre|Daño\n½ ¡¿Ñ?!|1d6 –5 “x”\n", "cp1252", 0),
    ],
)
def test_a_short_table_with_unusual_characters_keeps_them(text, encoding, padding):
    assert decode(text.encode(encoding) + bytes(padding)) == text


@pytest.mark.parametrize("filler", [" ", '"', '",', "[td ", "[b ", "\n", "\r", "(", ",'"])
def test_a_long_run_of_anything_is_refused_promptly(filler):
    started = time.process_time()
    with pytest.raises(UnreadableTable):
        read((filler * (200_000 // len(filler)) + "x").encode())
    assert time.process_time() - started < 5


@given(st.text("=+-@'\",; \t\na"))
def test_a_defused_cell_is_no_formula_and_comes_back(text):
    assert not escape_formulas(text).startswith(tuple("=+-@"))
    assert unescape_formulas(escape_formulas(text)) == text


def test_injuries_are_read_as_written_and_as_exported():
    read_in = injuries.read("Brazo izquierdo roto (DES −2, 6 semanas); Tuerto: cabeza, -3 PER, permanente")
    assert read_in == (
        ("", Injury("left_arm", "broken", "dex", 2, 6)),
        ("Tuerto", Injury("head", "other", "per", 3)),
    )
    awkward = (*read_in, ('A "nick"; head: 2', Injury("right_leg", "severed")))
    assert (
        injuries.read(injuries.write(awkward, "es"))
        == injuries.read(injuries.write(awkward, "en"))
        == awkward
    )


@pytest.mark.parametrize(
    "text", ["arm, broken", "left arm, broken", "head, 3", "head, chest", "head, 2 weeks, permanent"]
)
def test_an_unclear_injury_is_refused(text):
    with pytest.raises(BadCell):
        injuries.read(text)


def test_folding_drops_only_case_and_accents():
    assert [fold(name) for name in (" Íñigo ", "李慕白", "¡¡!!")] == ["inigo", "李慕白", "¡¡!!"]


def test_the_command_needs_no_data_folder(tmp_path):
    def run(text):
        (tmp_path / "arms.csv").write_bytes(text.encode())
        command = [
            sys.executable,
            "-c",
            "from palestra.cli import main; main()",
            "check_armoury",
            tmp_path / "arms.csv",
        ]
        environment = os.environ | {"PALESTRA_DATA": str(tmp_path / "data")}
        return subprocess.run(command, capture_output=True, text=True, env=environment)

    good, bad = run(CLEAN), run(CLEAN.replace("10", "ten"))
    assert (good.returncode, json.loads(good.stdout)) == (0, [STAFF])
    assert (bad.returncode, bad.stdout) == (1, "")
    assert "Row 2, column 2 (Ataque)" in bad.stderr
    assert not (tmp_path / "data").exists()
