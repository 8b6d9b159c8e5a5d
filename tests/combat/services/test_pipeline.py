from pathlib import Path

import pytest
from django.core.exceptions import ValidationError

from combat.engine.decisions import Answer, End
from combat.models import Fight, Post
from combat.services import hooks
from combat.services.pipeline import change_fight, refresh_wait
from tests.combat.duels import HIT


def play_default(locked):
    locked.add_post(Post.Voice.HOUSE)
    locked.run(Answer(locked.state.decision.id, locked.state.decision.default))


def test_what_needs_no_person_is_played_when_the_block_ends(duel, dice):
    dice.update(attack=[HIT])
    with change_fight(None, duel.fight) as locked:
        play_default(locked)
        assert locked.question == "reaction"
    assert (duel.now.question, duel.now.waits_for) == ("turn", duel.ben)


def test_a_fight_that_closes_is_written_to_the_sheets_once(duel):
    with change_fight(None, duel.fight) as locked:
        locked.add_post(Post.Voice.HOUSE)
        locked.run(End("red"))
        play_default(locked)
    with change_fight(None, duel.fight):
        pass
    duel.red.refresh_from_db()
    assert (duel.now.status, duel.red.wins, duel.red.engaged) == (Fight.Status.CLOSED, 1, False)


def test_a_block_that_raises_keeps_nothing(duel):
    def refuse():
        with change_fight(None, duel.fight) as locked:
            play_default(locked)
            raise ValidationError("No")

    before = duel.trace, duel.now.revision
    with pytest.raises(ValidationError):
        refuse()
    assert (duel.trace, duel.now.revision) == before


def test_nothing_can_be_written_once_the_block_has_ended(duel):
    with change_fight(None, duel.fight) as locked:
        locked.add_post(Post.Voice.HOUSE)
    with pytest.raises(RuntimeError):
        locked.add_post(Post.Voice.HOUSE)
    with pytest.raises(RuntimeError):
        locked.run(End())


def test_a_block_inside_another_for_the_same_fight_is_refused(duel):
    with change_fight(None, duel.fight) as locked:
        play_default(locked)
        with pytest.raises(RuntimeError, match="already being changed"):
            refresh_wait(duel.now)
    refresh_wait(duel.now)
    assert duel.now.waits_for == duel.ben


def test_only_the_site_acts_in_an_archived_campaign(duel):
    duel.campaign.archived = True
    duel.campaign.save()
    with pytest.raises(ValidationError, match="archived"), change_fight(duel.referee, duel.fight):
        pass
    before = duel.now.revision
    with change_fight(None, duel.fight):
        pass
    assert duel.now.revision == before + 1


def test_a_hook_that_fails_after_the_commit_is_only_logged(
    duel, monkeypatch, caplog, django_capture_on_commit_callbacks
):
    monkeypatch.setattr(hooks, "after_fight_ends", [lambda campaign: 1 / 0])
    with django_capture_on_commit_callbacks(execute=True), change_fight(None, duel.fight) as locked:
        locked.add_post(Post.Voice.HOUSE)
        locked.run(End())
        play_default(locked)
    assert duel.now.status == Fight.Status.CLOSED
    assert "division by zero" in caplog.text


@pytest.mark.parametrize(
    ("words", "only_in"),
    [
        (("revision += ", 'F("revision")'), "combat/services/revisions.py"),
        (("LockedFight(", "save_and_announce("), "combat/services/pipeline.py"),
    ],
)
def test_there_is_no_second_way(words, only_in):
    root = Path(__file__).parents[3]
    files = [path for app in ("palestra", "combat") for path in (root / app).rglob("*.py")]
    found = {path.relative_to(root).as_posix() for path in files if any(w in path.read_text() for w in words)}
    assert {path for path in found if not path.startswith("palestra/compat/")} == {only_in}
