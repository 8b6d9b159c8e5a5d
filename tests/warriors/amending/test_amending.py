"""A referee's changes to a sheet."""

import pytest

from tests.combat.duels import Duel, words
from warriors.sheets.selectors.numbers import sheet_of


@pytest.fixture
def duel(db):
    return Duel(public=False)


def send(duel, path, form, **changes):
    return duel.post(duel.referee, path, **duel.form(duel.referee, form, path) | changes)


def test_an_amendment_needs_a_reason_and_touches_only_what_was_changed(duel):
    path = f"/warriors/{duel.red.pk}/amend/"
    stale = duel.form(duel.referee, "amend", path)
    assert duel.post(duel.ana, path, **stale).status_code == 403
    assert send(duel, path, "amend", con=15).status_code == 422
    assert send(duel, path, "amend", con=0, reason="Typo").status_code == 422
    send(duel, path, "amend", con=15, reason="A miscount")
    duel.post(duel.referee, path, **stale | {"attack": 77, "name": "Aulo", "reason": "Again"})
    duel.red.refresh_from_db()
    assert (duel.red.characteristics["con"], sheet_of(duel.red).attack) == (15, 77)
    told = words(duel.get(duel.ben, duel.red.get_absolute_url()))
    assert all(line in told for line in ("A miscount", "12 → 15", "Aulus → Aulo"))


def test_no_amendment_during_a_fight(duel):
    duel.start()
    assert "is in a fight" in words(
        send(duel, f"/warriors/{duel.red.pk}/amend/", "amend", con=9, reason="No")
    )


def test_a_permanent_injury_is_healed_once(duel):
    injury = duel.red.injuries.create(location="head", kind="other", characteristic="int", points=2)
    path, sent = f"/warriors/{duel.red.pk}/amend/", {"heal": 1, "injury": injury.pk, "reason": "A miracle"}
    assert [duel.post(duel.referee, path, **sent).status_code for _ in range(2)] == [302, 422]
    assert sheet_of(duel.red).characteristics["int"] == 12
    assert "A miracle" in words(duel.get(duel.ben, duel.red.get_absolute_url()))
