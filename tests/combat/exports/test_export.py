import json
from unicodedata import normalize

import pytest
from django.db import connection

from combat.exports.selectors import export_of
from combat.selectors.fights import visible_fight
from combat.verification import command as verification
from tests.combat.duels import Duel, words
from tests.combat.exports.sample_fights import MARKER, SECRETS, begin_fight, finish, step, undone

pytestmark = pytest.mark.django_db
RECORDS = ("export.json", "replay/", "forum/", "forum/?as=markdown&download")


@pytest.fixture
def check(tmp_path, capsys):
    def run(export):
        path = tmp_path / "export.json"
        path.write_bytes(export if isinstance(export, bytes) else json.dumps(export).encode())
        return verification.main([str(path)]), capsys.readouterr().err

    return run


def test_a_closed_fight_passes(check):
    duel = finish(begin_fight())
    reply = duel.get(None, "export.json")
    dice = reply.json()["dice"]
    assert list(dice) == ["commitment", "seed", "phrases", "rolls"]
    assert (dice["seed"], dice["phrases"]) == (duel.fight.seed, ["Íñigo", "李慕白"])
    assert len(dice["rolls"]) == duel.fight.dice_rolled
    assert check(reply.content) == (0, "")
    assert check(normalize("NFD", reply.content.decode()).encode("utf-16")) == (0, "")


def test_voided_posts_are_marked_and_their_dice_still_count(check):
    duel = undone()
    export = duel.get(None, "export.json").json()
    undo = next(post for post in export["posts"] if post["act"] == "undo")
    voided = [post for post in export["posts"] if post["voided"]]
    assert {post["voided_by"] for post in voided} == {undo["number"]}
    assert all(post["voided_events"] == post["events"] for post in voided)
    assert len(export["dice"]["rolls"]) == duel.fight.dice_rolled
    assert check(export) == (0, "")


def test_changing_any_one_face_phrase_or_seed_fails(check):
    export = undone().get(None, "export.json").json()
    dice, events = export["dice"], export["events"]
    in_events = [die for event in events for die in [*event.get("dice", []), event.get("die")] if die]
    assert len(in_events) == len(dice["rolls"]) > 2
    changes = [(roll, 1, roll[1] % roll[0] + 1, f"die {n},") for n, roll in enumerate(dice["rolls"])]
    changes += [(die, "face", die["face"] % die["sides"] + 1, f"die {die['n']} is") for die in in_events]
    for phrases in (dice["phrases"], events[0]["setup"]["phrases"]):
        changes += [(phrases, n, "other", "phrases") for n in (0, 1)]
    changes += [(dice, key, "0" * 64, "does not match") for key in ("seed", "commitment")]
    for holder, key, wrong, said in changes:
        right, holder[key] = holder[key], wrong
        code, error = check(export)
        assert code == 1
        assert said in error
        holder[key] = right
    assert check(export) == (0, "")


def test_dropping_the_end_of_a_fight_with_its_dice_fails(check):
    export = undone().get(None, "export.json").json()
    last = max(place for place, event in enumerate(export["events"]) if "die" in event)
    del export["dice"]["rolls"][export["events"][last]["die"]["n"] :], export["events"][last:]
    code, error = check(export)
    assert (code, "stop before the fight is closed" in error) == (1, True)


def test_a_damaged_file_gets_one_line(check, monkeypatch):
    whole = finish(begin_fight()).get(None, "export.json").content
    wrong_die = whole.replace(b'"face": ', b'"face": null, "was": ', 1)
    for content in (b"", b"[]", b"\xff\x00\xfe", b"[" * 100_000, whole[: len(whole) // 2], wrong_die):
        code, error = check(content)
        assert (code, error.count("\n")) == (1, 1)
    monkeypatch.setattr(verification, "MAX_BYTES", len(whole) - 1)
    code, error = check(whole)
    assert (code, error.count("\n"), "larger than" in error) == (1, 1, True)


def test_no_record_holds_a_live_seed_or_anything_private(check):
    duel = begin_fight()
    duel.fight.combatants.update(**SECRETS)
    duel.fight.posts.update(fallbacks=[[0, MARKER]], token=MARKER)
    for path in RECORDS:
        assert all(duel.fight.seed not in words(duel.get(who, path)) for who in (duel.ana, duel.referee))
        assert all(MARKER not in words(duel.get(who, path)) for who in (duel.ben, None))
    assert words(duel.get(duel.ana, "export.json")).count(MARKER) == 1
    assert MARKER not in words(duel.get(duel.ana, "forum/"))
    assert "no seed" in check(duel.get(None, "export.json").content)[1]


def test_a_private_campaign_keeps_its_records_to_its_members():
    duel = begin_fight(public=False)
    assert {duel.get(None, path).status_code for path in RECORDS} == {404}
    assert {duel.get(duel.ben, path).status_code for path in RECORDS} == {200}


def test_a_challenge_has_an_export_but_no_replay():
    duel = Duel().challenge()
    assert duel.get(None, "export.json").json()["dice"]["rolls"] == []
    assert duel.get(None, "replay/").url == duel.url
    assert duel.get(None, "forum/").status_code == 200


def test_a_turn_posted_during_the_export_is_left_out_whole():
    duel = begin_fight()
    before = duel.get(None, "export.json").json()
    part, crossed = visible_fight(duel.ben, duel.fight.pk), []

    def cross(execute, sql, *rest):
        if 'FROM "combat_event"' in sql and not crossed:
            crossed.append(sql)
            step(duel)
        return execute(sql, *rest)

    with connection.execute_wrapper(cross):
        export = export_of(part)
    assert duel.fight.events.count() > len(export["events"])
    assert (export["events"], export["dice"]) == (before["events"], before["dice"])


def test_a_fight_closed_during_the_export_is_read_again():
    duel = begin_fight()
    part = visible_fight(duel.ben, duel.fight.pk)
    assert finish(duel).fight.seed == export_of(part)["dice"]["seed"]
