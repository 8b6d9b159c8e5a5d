"""`palestra scenario`, on every stored scenario and on files that are wrong."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from combat.scenario.command import main

ROOT = Path(__file__).parents[3]
SCENARIOS = ROOT / "tests" / "scenarios"
SAMPLE = SCENARIOS / "edges" / "partial-parry-for-the-referee.json"
TEXT = SAMPLE.read_text(encoding="utf-8")


@pytest.fixture
def play(tmp_path, capsys):
    def play(*contents):
        paths = [tmp_path / f"{number}.json" for number in range(len(contents))]
        for path, content in zip(paths, contents, strict=True):
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        code = main([str(path) for path in paths])
        out, err = capsys.readouterr()
        return code, [json.loads(line) for line in out.splitlines()], err

    return play


@pytest.mark.parametrize("path", sorted(SCENARIOS.glob("*/*.json")), ids=lambda path: path.stem)
def test_a_stored_scenario_comes_out_as_it_expects(path, play):
    assert json.loads(path.read_bytes())["expect"]
    code, lines, err = play(path.read_bytes())
    assert (code, lines[0].get("error"), err) == (0, None, "")


def test_the_example_in_the_docs(play):
    page = (ROOT / "docs/developers/scenarios.md").read_text(encoding="utf-8")
    assert play(page.split("```json")[1].split("```")[0])[0] == 0


def test_a_difference_is_named_and_exits_1(play):
    code, (line,), err = play(TEXT.replace('"hp": 14', '"hp": 3'))
    assert (code, line["fighters"]["Bruno"]["hp"]) == (1, 14)
    assert "fighters.Bruno.hp: expected 3, got 14" in err


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ('"by": "Ana"', '"by": "Bruno"', "it is Ana's turn"),
        ('"by": "Ana"', '"by": "Eva"', "no fighter 'Eva'"),
        ('"do": "attack"', '"do": "stand_up"', "not legal"),
        ('"do": "attack"', '"do": "brawl"', "not legal"),
        ('"target": "Bruno"', '"target": "Ana"', "not legal"),
        ("[40]", "[]", "too few reaction dice"),
        ("[40]", "[101]", "has no 101"),
        ("[40]", "[true]", "malformed"),
        ("[40]", "[NaN]", "malformed"),
        ('"1d6"', '"999999d6"', "more than can be rolled"),
        ('"name": "Bruno"', '"name": "Ana"', "same name"),
        ('"partial_parry": "referee"', '"parry": "referee"', "unknown field"),
        ('"attack": 60', '"attack": 1' + "0" * 30, "malformed"),
        ('"choices"', '"rulings": {"partial_parry": [{"effect": "disarm"}]}, "choices"', "lacks a field"),
    ],
)
def test_an_unplayable_file_says_why_and_the_next_is_played(old, new, reason, play):
    code, (bad, good), _ = play(TEXT.replace(old, new), TEXT)
    assert (code, list(bad), good["to_act"]) == (2, ["error"], "Bruno")
    assert reason in bad["error"]


@pytest.mark.parametrize(
    "content", ["", "null", "[]", "{}", "[" * 100_000, b"\xff\x00\xfe", TEXT[:-9]], ids=len
)
def test_what_is_no_scenario_is_an_error(content, play):
    code, (line,), _ = play(content)
    assert (code, list(line)) == (2, ["error"])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_saved_on_windows(encoding, play):
    assert play(TEXT.replace("Ana", "Íñigo").replace("\n", "\r\n").encode(encoding))[0] == 0


def test_the_real_command_needs_no_data_folder(tmp_path):
    done = subprocess.run(
        [sys.executable, ROOT / "manage.py", "scenario", tmp_path / "missing.json", SAMPLE],
        env=os.environ | {"PALESTRA_DATA": str(tmp_path / "data")},
        capture_output=True,
        text=True,
    )
    missing, played = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, done.stderr, played["round"]) == (2, "", 1)
    assert "cannot be read" in missing["error"]
    assert not (tmp_path / "data").exists()
