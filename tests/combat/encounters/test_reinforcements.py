import pytest

from campaigns.models import Role
from campaigns.notices.models import Kind
from combat.engine.effects import Effect
from combat.models.encounters import Summons
from combat.refereeing.services.annulment import annul
from combat.refereeing.services.undo import undo
from combat.verification.audit import audit
from palestra.home.selectors import header
from palestra.leaving.services import change_role, leave_campaign
from tests.combat.duels import words
from tests.combat.encounters.staged import allow_ambushes
from tests.combat.standings.finished_fights import finish, sheets
from tests.notices import told


@pytest.fixture
def fight(stage):
    """After each test, what is stored must still agree with the log, and every page must open."""
    yield stage.start()
    assert [line for _fight, found in audit() for line in found if not is_about_dice(line)] == []
    for path in ("", "forum/", "export.json", "replay/", "replay/?post=999"):
        assert stage.get(stage.referee, path).status_code == 200


def is_about_dice(difference):
    """These tests script the dice, so they are not the seed's."""
    return "die" in difference or "dice" in difference


@pytest.fixture
def cato(fight):
    return fight.warrior("Cato", 12)


def results(fight):
    return dict(fight.now.results.values_list("warrior__name", "outcome"))


def is_engaged(warrior):
    warrior.refresh_from_db()
    return warrior.engaged


def arrive(fight, warrior):
    fight.call(warrior)
    fight.answer_call(warrior)


def test_a_beast_sets_off_at_once_and_joins_with_the_next_round(fight):
    wolf = fight.beast()
    fight.call(wolf, text="A howl")
    assert (fight.state.order, is_engaged(wolf), fight.waiting) == ((0, 1), True, ("turn", fight.ana))
    fight.play_to_round(2)
    assert 2 in fight.state.order
    assert all(said in words(fight.get(None, "forum/")) for said in ("A howl", "Lupa"))


def test_a_player_is_asked_and_his_warrior_goes_after_those_he_ties_with(fight, cato):
    fight.call(cato)
    assert (len(fight.state.fighters), is_engaged(cato), header(cato.owner).waiting) == (2, False, 1)
    assert "With Brennus" in told(cato.owner, Kind.SUMMONS)[0]
    assert all("Does Cato join the fight?" in words(fight.get(cato.owner, path)) for path in ("/", ""))
    fight.answer_call(cato, text="Hold on")
    assert (told(cato.owner, Kind.SUMMONS), header(cato.owner).waiting) == ([], 0)
    fight.play_to_round(2)
    assert fight.state.order == (0, 1, 2)


def test_one_who_allows_ambushes_is_told_and_not_asked(fight, cato):
    allow_ambushes(cato)
    fight.call(cato)
    assert (len(fight.state.fighters), len(told(cato.owner, Kind.AMBUSHED))) == (3, 1)


def test_a_call_and_its_answer_sent_twice_take_effect_once(fight, cato):
    call = fight.form(fight.referee, "reinforce", "reinforce/") | {f"side-{cato.pk}": "blue"}
    fight.call(cato)
    assert fight.post(fight.referee, "reinforce/", **call).status_code == 422
    path = f"summons/{cato.pk}/"
    form = fight.form(cato.owner, "summons", path)
    fight.post(cato.owner, path, **form)
    trace = fight.trace
    again = fight.post(cato.owner, path, **form | {"text": "My words"})
    assert (fight.trace, fight.fight.combatants.count()) == (trace, 3)
    assert "answered or withdrawn" in words(again)
    assert "My words" in words(again)


def test_a_refusal_reaches_the_referee(fight, cato):
    fight.call(cato)
    fight.answer_call(cato, decline="1", text="Not today")
    assert "Cato will not join" in told(fight.referee, Kind.STAYS_OUT)[0]
    assert "Not today" in words(fight.get(None))
    assert (Summons.objects.exists(), told(cato.owner, Kind.SUMMONS)) == (False, [])


@pytest.mark.parametrize("how", ["withdrawn", "fight ended"])
def test_a_player_hears_that_the_call_no_longer_stands(fight, cato, how):
    fight.call(cato)
    if how == "withdrawn":
        fight.post(fight.referee, f"summons/{cato.pk}/withdraw/")
    else:
        finish(fight)
    (notice,) = told(cato.owner, Kind.SUMMONS, Kind.LOST_PLACE)
    assert how in notice
    assert header(cato.owner).waiting == 0


@pytest.mark.parametrize("how", ["leaves", "watches"])
def test_a_call_lapses_when_its_player_stops_playing(fight, cato, how):
    fight.call(cato)
    if how == "leaves":
        leave_campaign(user=cato.owner, campaign=fight.campaign)
    else:
        change_role(user=fight.referee, campaign=fight.campaign, person=cato.owner, role=Role.SPECTATOR)
    assert (Summons.objects.exists(), len(told(fight.referee, Kind.STAYS_OUT))) == (False, 1)


def test_a_thirteenth_fighter_is_refused_and_a_waiting_call_keeps_its_place(fight, cato):
    *pack, last = (fight.beast(f"Wolf {n}") for n in range(10))
    left_open = fight.form(fight.referee, "reinforce", "reinforce/")
    fight.call(cato, *pack)
    trace = fight.trace
    reply = fight.post(
        fight.referee, "reinforce/", **left_open | {f"side-{last.pk}": "blue", "text": "One more"}
    )
    assert "twelve fighters at most. Nobody was called." in words(reply)
    assert "One more" in words(reply)
    assert (fight.trace, is_engaged(last)) == (trace, False)
    fight.answer_call(cato)
    assert len(fight.state.fighters) == 12


def test_a_player_is_not_called_to_the_other_side(fight):
    second = fight.warrior("Second", owner=fight.ana)
    assert "would be playing on two sides" in words(fight.call(second))


def test_one_who_joined_shares_the_result_and_an_annulment_takes_it_back(fight, cato):
    before = sheets(fight)
    arrive(fight, cato)
    fight.play_to_round(2)
    finish(fight)
    assert results(fight) == {"Aulus": "win", "Brennus": "loss", "Cato": "loss"}
    annul(user=fight.referee, fight=fight.fight, reason="Unfair")
    assert sheets(fight)[2] == before[2]


def test_one_who_never_arrived_is_released_with_no_result(fight, cato):
    before = sheets(fight)
    arrive(fight, cato)
    fight.impose(Effect("damage", on=1, amount=100))
    finish(fight)
    assert results(fight) == {"Aulus": "win", "Brennus": "loss"}
    assert sheets(fight)[2] == before[2]
    assert "Cato" not in words(fight.get(None, f"/campaigns/{fight.campaign.pk}/fights/"))


def test_an_undone_arrival_can_be_called_again_to_another_side(fight, cato):
    arrive(fight, cato)
    fight.play_to_round(2)
    undo(user=fight.referee, fight=fight.fight, to=1, reason="Wrong side")
    fight.play_to_round(2)
    assert fight.state.order == (0, 1)
    fight.call(cato, side="red")
    fight.answer_call(cato)
    fight.play_to_round(3)
    finish(fight)
    assert results(fight) == {"Aulus": "win", "Brennus": "loss", "Cato": "win"}


def test_an_undone_arrival_is_released_at_the_close(fight, cato):
    arrive(fight, cato)
    fight.play_to_round(2)
    undo(user=fight.referee, fight=fight.fight, to=1, reason="Too many")
    finish(fight)
    assert (results(fight).keys(), is_engaged(cato)) == ({"Aulus", "Brennus"}, False)


@pytest.mark.parametrize("round_of_leaving", [1, 2])
def test_the_fight_goes_on_when_a_reinforcement_leaves(fight, cato, round_of_leaving):
    arrive(fight, cato)
    fight.play_to_round(round_of_leaving)
    leave_campaign(user=cato.owner, campaign=fight.campaign)
    fight.play_to_round(4)
    assert not fight.fight.posts.filter(author=cato.owner).exclude(number=2).exists()
    finish(fight)
    assert not is_engaged(cato)


def test_the_replay_charts_a_reinforcement_only_from_his_arrival(fight, cato):
    arrive(fight, cato)
    fight.play_to_round(2)
    charts = [fight.get(None, f"replay/?post={post}").context["chart"] for post in (1, 999)]
    assert [[line.hp for line in chart.lines] for chart in charts] == [[12, 12, None], [12, 12, 12]]


def test_the_form_is_offered_only_while_somebody_can_be_called(fight):
    assert 'id="reinforce"' not in fight.get(fight.referee, "reinforce/").text
    fight.beast()
    assert 'id="reinforce"' in fight.get(fight.referee, "reinforce/").text
