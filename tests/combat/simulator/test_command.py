import json
from pathlib import Path

import pytest

from combat.scenario import json_files
from combat.simulator.command import main

SAMPLE = Path(__file__).parents[2] / "scenarios/core/armour.json"


@pytest.fixture
def simulate(tmp_path, capsys):
    def run(red, blue, *flags):
        twin = json.loads(SAMPLE.read_bytes())["fighters"][0]
        fighters = [twin | red, twin | {"name": "Bruno", "side": "blue"} | blue]
        (path := tmp_path / "pair.json").write_text(json.dumps({"fighters": fighters}))
        assert main([str(path), *flags]) == 0
        return json.loads(capsys.readouterr().out)

    return run


def test_twins_win_equally_often_and_a_seed_repeats(simulate):
    result = simulate({}, {}, "--fights", "600", "--seed", "7")
    assert result == simulate({}, {}, "--fights", "600", "--seed", "7") != simulate({}, {}, "--fights", "600")
    assert sum(result["wins"].values()) + result["draws"] == result["fights"] == 600
    # Four standard deviations of the difference, in 600 even fights.
    assert abs(result["wins"]["red"] - result["wins"]["blue"]) < 98


def test_punches_cannot_get_through_plate_so_the_round_limit_draws_them_all(simulate):
    unarmed = {"main": None, "armour": "plate"}
    result = simulate(unarmed, unarmed, "--fights", "5")
    assert result == {"fights": 5, "wins": {"red": 0, "blue": 0}, "draws": 5, "median_rounds": 30}


def changed(fighters=2, house_rules=None, **fields):
    twin = json.loads(SAMPLE.read_bytes())["fighters"][0]
    crowd = [twin | {"name": str(n), "side": str(n)} | fields for n in range(fighters)]
    return json.dumps({"fighters": crowd, "house_rules": house_rules or {}}).encode()


def table(up_to):
    return {"damage_modifiers": {"rows": [[up_to, "0"]], "step": 1, "further": "20d100"}}


BAD_FILES = {
    "it is empty": b" \n",
    "cut off": SAMPLE.read_bytes()[:200],
    "not UTF-8": b"\xff\xfe\x00",
    "it begins with '<!doctype html>'": b"<!doctype html>",
    "malformed at line 2, column 1": b'{"fighters": [],\n}',
    "another kind of file": b"[]",
    "nested too deeply": b"[" * 100_000,
    "thousands of digits": b"[" + b"9" * 5000 + b"]",
    "larger than": b" " * 10_000_001,
    "unknown field": changed(**{"line\n" * 10_000: 1}),
    "no armour": changed(armour="x" * 10_000),
    "on one side": changed(side="red"),
    "101 fighters": changed(101),
    "below 0": changed(house_rules=table(-100_000)),
    "more dice than can be weighed": changed(house_rules=table(1)),
}


@pytest.mark.parametrize("said", BAD_FILES)
def test_a_bad_file_gets_one_line(said, tmp_path, capsys):
    (path := tmp_path / "bad.json").write_bytes(BAD_FILES[said])
    assert main([str(path)]) == 2
    printed = capsys.readouterr()
    line = printed.err.removeprefix(str(path))
    assert (printed.out, line.count("\n")) == ("", 1)
    assert said in line
    assert len(line) < 300


def test_a_file_cut_at_any_byte_is_said_to_be_cut_off(tmp_path):
    whole = json.dumps({"name": "Íñigo 李", "some": [-1.5e20, True, None]}, ensure_ascii=False, indent=1)
    for content in (whole.encode(), json.dumps(json.loads(whole)).encode()):
        for length in range(1, len(content)):
            (path := tmp_path / "cut.json").write_bytes(content[:length])
            with pytest.raises(json_files.UnreadableFile, match=r"^cut off"):
                json_files.read(path, dict, 1000)


def run(tmp_path, stunts, red, blue="plain"):
    twin = json.loads(SAMPLE.read_bytes())["fighters"][0] | {"main": None, "armour": "plate"}
    fighters = [twin | {"plays": red}, twin | {"name": "Bruno", "side": "blue", "plays": blue}]
    (path := tmp_path / "pair.json").write_text(json.dumps({"fighters": fighters, "stunts": stunts}))
    return main([str(path), "--fights", "20"])


@pytest.mark.parametrize("plays", ["best", "reckless", "jab"])
def test_only_the_one_who_uses_the_book_can_get_through_plate(tmp_path, capsys, plays):
    assert run(tmp_path, {"jab": {"ignore_armour": True, "modifier": 60, "damage": 5}}, plays) == 0
    assert json.loads(capsys.readouterr().out)["wins"] == {"red": 20, "blue": 0}


@pytest.mark.parametrize(
    ("stunts", "plays", "reason"),
    [
        ("starting", "fly", "not in the book"),
        ({}, "lunge", "not in the book"),
        ("all", "plain", "stunts"),
        ({"tap": {"harmless": True, "damage": 2}}, "plain", "harmless"),
        ({"tap": {"modifier": 5000}}, "plain", "modifier"),
        ({"tap": {"on_hit": ["explode"]}}, "plain", "on_hit"),
        ({"tap": {"gaurd": 5}}, "plain", "gaurd"),
    ],
)
def test_a_bad_book_or_manner_is_refused(tmp_path, capsys, stunts, plays, reason):
    assert run(tmp_path, stunts, plays) == 2
    assert reason in capsys.readouterr().err
