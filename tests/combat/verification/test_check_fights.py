from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db.models import F, Value
from django.db.models.functions import Replace

from combat.models import Fight
from combat.refereeing.services.undo import undo
from combat.verification import audit
from tests.combat.duels import Duel


@pytest.fixture
def played(db):
    """With its own dice. Post 2 is undone by post 3, so it is Ana's turn again."""
    duel = Duel().start()
    duel.decide(duel.ana)
    undo(user=duel.referee, fight=duel.fight, to=1, reason="A slip")
    return duel


def check():
    call_command("check_fights", stdout=(output := StringIO()))
    return output.getvalue()


def change(**columns):
    return lambda fight: Fight.objects.filter(pk=fight.pk).update(**columns)


def other_face(fight):
    row = fight.events.filter(data__contains='"sides":100,"face":').order_by("sequence").first()
    row.data = row.data.replace('"sides":100,"face":', '"sides":100,"face":10')
    row.save()


DAMAGE = {
    "snapshot.fighters[0].hp is 112, but should be 12": change(
        snapshot=Replace("snapshot", Value('"hp":12'), Value('"hp":112'))
    ),
    "its snapshot cannot be read": change(snapshot="{"),
    "status is over, but should be live": change(status="over"),
    "round is 7, but should be 1": change(round=7),
    "winner is red": change(winner="red"),
    "waits_for_id is None": change(waits_for=None),
    "question is close, but should be turn": change(question="close"),
    "dice_rolled is": change(dice_rolled=F("dice_rolled") - 1),
    "thread_length is 4, but should be 3": change(thread_length=4),
    "its seed does not match its commitment": change(seed="no seed"),
    "is not the one that the seed gives": other_face,
    "event 2 is missing": lambda fight: fight.events.filter(sequence=2).delete(),
    "post 2 is missing": lambda fight: fight.posts.filter(number=2).update(number=9),
    "it is live, but has no events": lambda fight: fight.events.all().delete(),
    "post 3's last_event": lambda fight: fight.posts.get(number=3).events.all().delete(),
    "its events cannot be replayed": lambda fight: fight.events.filter(sequence=2).update(data="[]"),
    "post 2 was undone, but is not marked so": lambda fight: fight.posts.update(voided_by=None),
    "post 1 stands, but is marked as undone": lambda fight: fight.posts.update(voided_by=F("pk")),
    "fighter 1's engaged is False": lambda fight: fight.combatants.update(engaged=False),
}


@pytest.mark.parametrize("report", DAMAGE)
def test_each_difference_is_reported_and_the_other_fights_are_still_checked(played, report):
    Duel().challenge()
    DAMAGE[report](played.fight)
    output = StringIO()

    with pytest.raises(CommandError, match=r"checked: 2\. With differences: 1") as failure:
        call_command("check_fights", stdout=output)

    assert failure.value.returncode == 1
    assert report in output.getvalue()
    assert output.getvalue().startswith(f"Fight {played.fight.pk}: ")


def test_a_snapshot_from_other_code_is_no_difference(played):
    change(snapshot="{}", snapshot_version="older")(played.fight)
    assert check().startswith("Fights checked: 1. All agree with their events.\n")


def test_a_turn_posted_during_the_check_is_no_difference(played, monkeypatch):
    differences, turns = audit.differences, [played.ana]

    def after_a_turn(fight):
        while turns:
            assert played.decide(turns.pop()).status_code == 302
        return differences(fight)

    monkeypatch.setattr(audit, "differences", after_a_turn)
    assert "All agree" in check()
