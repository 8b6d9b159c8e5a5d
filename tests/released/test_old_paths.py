"""Old import paths behave as the modules did, and the project itself uses none of them."""

import ast
import sys
from pathlib import Path

from combat.engine.decisions import Answer
from combat.models import Post
from palestra.compat.table import MODULES, NAMES
from tests.combat.duels import HIT, Duel, script_dice

ROOT = Path(__file__).parents[2]
OLD_PREFIXES = tuple(f"{old}." for old in MODULES)


def test_an_old_path_gives_the_same_objects():
    from combat import brackets as old
    from combat.challenges.services.places import Candidate
    from combat.services import Entry
    from combat.tournaments import brackets

    assert (old.knockout, Entry) == (brackets.knockout, Candidate)


def test_a_patch_at_an_old_path_reaches_the_code(monkeypatch):
    monkeypatch.setattr("combat.elo.K", 64)
    assert sys.modules["combat.standings.elo"].K == 64
    monkeypatch.undo()
    assert sys.modules["combat.standings.elo"].K == 32


def test_a_turn_can_still_be_played_at_a_table(db, monkeypatch):
    from combat.services.challenges import say
    from combat.services.table import at_table

    from combat.services.automatic import carry_on

    dice, duel = script_dice(monkeypatch), Duel().start()
    dice.update(attack=[HIT])
    with at_table(duel.ana, duel.fight) as table:
        say(table=table, text="Have at you")
        table.write(Post.Voice.PLAYER, table.own(0))
        table.run(Answer(table.state.decision.id, table.state.decision.default))
        carry_on(table)
    assert (duel.now.waits_for, duel.now.thread_length, duel.now.is_held) == (duel.ben, 3, False)


def old_imports(path):
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names if alias.name in MODULES)
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                whole = f"{node.module}.{alias.name}"
                if node.module in MODULES or whole in MODULES or alias.name in NAMES.get(node.module, ()):
                    yield whole
        elif isinstance(node, ast.Constant) and f"{node.value}.".startswith(OLD_PREFIXES):
            yield node.value


def test_the_project_uses_only_current_names():
    files = [
        path
        for folder in ("palestra", "combat", "warriors", "campaigns", "tests")
        for path in (ROOT / folder).rglob("*.py")
        if not {"compat", "released", "migrations"} & set(path.relative_to(ROOT).parts)
    ]
    assert {str(path.relative_to(ROOT)): found for path in files if (found := list(old_imports(path)))} == {}
    assert "combat.services.table.at_table" in old_imports(Path(__file__))
