"""Fights after a move: their dice, their clocks, and playing on."""

import json
from datetime import timedelta
from io import BytesIO

import pytest
from django.utils import timezone

from combat.challenges.services.duels import accept
from combat.challenges.services.places import Candidate
from combat.deadlines.services.enforcement import enforce_deadline
from combat.models import Fight
from combat.refereeing.services.annulment import annul
from combat.selectors.states import state_of
from combat.verification.audit import audit
from combat.verification.command import main as verify
from palestra.leaving.services import archive_campaign
from palestra.transfer import tables
from palestra.transfer.exporting import export_campaign
from tests.combat.duels import Duel, words
from tests.combat.standings import finished_fights
from tests.palestra.transfer.files import Unpacked, exported, follow, imported

pytestmark = pytest.mark.django_db


def move(duel):
    """From here on, the duel is the copy of its latest fight."""
    duel.campaign = imported(exported(duel.referee, duel.campaign), duel.referee)
    duel.fight = duel.campaign.fights.latest("pk")
    duel.url = duel.fight.get_absolute_url()


def under_way():
    duel = Duel().start()
    while not duel.state.attack_rolled:
        finished_fights.answer_by_default(duel)
    return duel


@pytest.fixture
def verified(tmp_path, capsys):
    def run(export, *options):
        (path := tmp_path / "fight.json").write_text(json.dumps(export))
        return verify([str(path), *options]), "".join(capsys.readouterr())

    return run


def test_closed_fights_verify_and_can_be_annulled(verified, monkeypatch):
    monkeypatch.setattr(tables, "FIGHTS_A_GROUP", 2)
    duel = Duel()
    for name in "AB":
        finished_fights.beat(duel, duel.warrior(name, 13), duel.warrior(name * 2))
    before = finished_fights.beat(duel, duel.red, duel.blue)
    original = duel.get(None, "export.json").json()
    move(duel)
    export = duel.get(None, "export.json").json()
    assert (export["events"], export["dice"]) == (original["events"], original["dice"])
    assert verified(export)[0] == 0
    assert [found for _fight, found in audit()] == [[]] * 6
    annul(user=duel.referee, fight=duel.fight, reason="Rigged")
    assert duel.campaign.warriors.get(name="Aulus").wins == 0
    assert before.campaign.warriors.get(name="Aulus").wins == 1


def test_a_running_fight_arrives_paused_and_plays_on_under_a_new_commitment(verified):
    duel = under_way()
    old, state = duel.now, duel.state
    move(duel)
    assert (duel.now.is_paused, duel.fight.due, duel.state) == (True, None, state)
    assert duel.fight.commitment != old.commitment
    page = words(duel.get(None))
    assert "This fight was moved from another site" in page
    assert old.commitment in page
    assert duel.fight.commitment in page

    follow(duel.campaign, duel.ana, duel.ben)
    assert duel.post(duel.referee, "resume/").status_code == 302
    while duel.now.dice_rolled == old.dice_rolled and not duel.state.verdict:
        finished_fights.answer_by_default(duel)
    finished_fights.finish(duel)
    assert not any(found for _fight, found in audit())

    export = duel.get(None, "export.json").json()
    status, said = verified(export)
    assert status == 0
    assert f"NOT CHECKED: dice 0 to {old.dice_rolled - 1}" in said
    archive_campaign(user=duel.referee, campaign=old.campaign)
    shown = duel.get(None, f"{old.get_absolute_url()}export.json").json()["dice"]["seed"]
    status, said = verified(export, "--earlier-seed", shown)
    assert (status, "NOT CHECKED" in said) == (0, False)
    assert verified(export, "--earlier-seed", "00" * 32)[0] == 1
    for n, options in ((0, ["--earlier-seed", shown]), (old.dice_rolled, [])):
        forged = json.loads(json.dumps(export))
        sides, face = forged["dice"]["rolls"][n]
        forged["dice"]["rolls"][n] = [sides, face % sides + 1]
        assert f"die {n}, a d{sides}, shows" in verified(forged, *options)[1]


def test_a_fight_can_move_twice():
    duel = under_way()
    commitments = []
    for _ in range(2):
        commitments.append(duel.now.commitment)
        move(duel)
    assert [one["commitment"] for one in duel.now.earlier_commitments] == commitments
    assert {str(one.player) for one in duel.fight.combatants.all()} == {
        f"{user} (not here yet)" for user in (duel.ana, duel.ben)
    }
    assert not any(found for _fight, found in audit())


@pytest.mark.parametrize("has_begun", [True, False])
def test_no_clock_runs_against_a_player_until_he_arrives(has_begun, time_machine):
    duel = Duel().start() if has_begun else Duel().challenge()
    Fight.objects.update(due=timezone.now() - timedelta(days=1))
    move(duel)
    if has_begun:
        duel.post(duel.referee, "resume/")
    trace = duel.trace
    time_machine.move_to(timezone.now() + timedelta(days=60), tick=False)
    enforce_deadline(duel.now, timezone.now())
    assert (duel.trace, duel.fight.due) == (trace, None)
    follow(duel.campaign, duel.ana, duel.ben)
    assert duel.now.due == timezone.now() + timedelta(hours=48 if has_begun else 168)
    assert (
        (duel.ana if has_begun else duel.ben)
        .notices.filter(campaign=duel.campaign, superseded=False)
        .exists()
    )


@pytest.mark.parametrize("has_begun", [True, False])
def test_a_style_of_the_campaigns_own_keeps_its_key_in_events_and_follows_its_row_in_a_challenge(has_begun):
    duel = Duel(armed=False, house_rules={"martial_arts": True})
    style = duel.campaign.styles.create(name_en="Heron", techniques=["crane_beak", "tiger_claw"])
    duel.red.styles.add(style)
    (duel.start if has_begun else duel.challenge)(style=f"style_{style.pk}")
    events = list(duel.fight.events.order_by("sequence").values_list("data", flat=True))
    move(duel)
    assert list(duel.fight.events.order_by("sequence").values_list("data", flat=True)) == events
    if not has_begun:
        follow(duel.campaign, duel.ana, duel.ben)
        accept(user=duel.ben, fight=duel.fight, entry=Candidate(duel.campaign.warriors.get(name="Brennus")))
    fighter = state_of(duel.now).fighters[0]
    assert [one.name.en for one in fighter.sheet.styles if one.key == fighter.style] == ["Heron"]


@pytest.mark.django_db(transaction=True)
def test_the_file_is_of_one_moment_and_play_goes_on_while_it_is_written():
    duel = Duel().start()
    posts, turns = duel.now.thread_length, [1]

    def progress(done, total):
        # It is called on another connection.
        while turns:
            turns.pop()
            finished_fights.answer_by_default(duel)

    export_campaign(user=duel.referee, campaign=duel.campaign, file=(file := BytesIO()), progress=progress)
    assert duel.now.thread_length > posts == len(Unpacked(file.getvalue()).rows["posts"])
    assert imported(file.getvalue()).fights.get().is_paused
