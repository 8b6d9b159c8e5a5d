import json
from pathlib import Path

import pytest

from combat.simulate import main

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


@pytest.mark.parametrize(
    "content",
    [b"", SAMPLE.read_bytes()[:200], b"\xff\xfe\x00", b"[]", b"[" * 100_000, b" " * 10_000_001],
    ids=["empty", "cut", "binary", "list", "deep", "huge"],
)
def test_a_bad_file_gets_one_line(content, tmp_path, capsys):
    (path := tmp_path / "bad.json").write_bytes(content)
    assert main([str(path)]) == 2
    printed = capsys.readouterr()
    assert (printed.out, printed.err.count("\n")) == ("", 1)
