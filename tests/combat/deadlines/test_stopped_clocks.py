"""Absences and outages."""

import pytest
from django.core.exceptions import ValidationError

from combat.deadlines.services.absences import absences_left, end_absence, start_absence
from palestra.hosting import worker
from tests.combat.deadlines.fake_clock import answer, at, configure, notice_kinds, post_acts
from tests.combat.duels import Duel, words


def test_an_absence_stops_his_clock_and_is_shown_to_those_who_wait(duel, clock):
    clock.runs_to(8)
    assert duel.post(duel.ana, "/absence/", days=5).status_code == 302
    for page in (duel.get(duel.ben), duel.get(duel.ben, "/")):
        assert "away until 31 Mar, 20:00" in words(page)
    assert duel.ana.notices.get(superseded=False).due == at(168)
    clock.runs_to(158)
    assert (post_acts(duel), notice_kinds(duel.ana)) == ([], ["turn"])
    assert "away until" not in words(duel.get(duel.ben))
    clock.runs_to(168)
    assert post_acts(duel) == ["clock"]


def test_it_is_shown_in_a_fight_with_no_deadline_too(duel):
    configure(duel, turn_hours=0)
    start_absence(user=duel.ana, days=5)
    assert "away until 31 Mar, 12:00" in words(duel.get(duel.ben))


def test_it_stops_nobody_elses_and_holds_a_turn_that_comes_meanwhile(duel, clock):
    start_absence(user=duel.ben, days=10)
    clock.runs_to(48)
    assert (post_acts(duel), duel.now.due) == (["clock"], at(240 + 48))


def test_it_holds_a_challenge(clock):
    duel = Duel()
    start_absence(user=duel.ben, days=10)
    assert duel.challenge().now.due == at(240 + 168)


def test_coming_back_early_runs_the_time_that_was_left(duel, clock):
    clock.runs_to(40)
    start_absence(user=duel.ana, days=21)
    assert notice_kinds(duel.ana) == ["turn"]
    clock.runs_to(100)
    duel.post(duel.ana, "/absence/end/")
    assert duel.now.due == at(108)


def test_an_overdue_player_who_has_gone_away_is_not_played_for_when_the_setting_changes(duel, clock):
    configure(duel, on_turn="tell")
    clock.runs_to(48)
    start_absence(user=duel.ana, days=5)
    configure(duel, on_turn="act")
    clock.runs_to(167)
    assert post_acts(duel) == []
    clock.runs_to(168)
    assert post_acts(duel) == ["clock"]


@pytest.mark.parametrize("days", ["0", "22", "-1", "", "soon", "9" * 30])
def test_an_absence_lasts_from_1_to_21_days(duel, days):
    assert duel.post(duel.ana, "/absence/", days=days).status_code == 422
    assert duel.now.due == at(48)


def test_absences_do_not_overlap_and_there_are_four_in_a_year(duel, clock):
    for _ in range(4):
        start_absence(user=duel.ana, days=21)
        with pytest.raises(ValidationError, match="away already"):
            start_absence(user=duel.ana, days=21)
        end_absence(user=duel.ana)
    with pytest.raises(ValidationError, match="no absence left"):
        start_absence(user=duel.ana, days=1)
    clock.runs_to(365 * 24)
    assert absences_left(duel.ana) == 4


def test_an_outage_is_given_back_once(duel, clock):
    clock.runs_to(10)
    clock.is_down_until(110)
    clock.sweep()
    assert (post_acts(duel), notice_kinds(duel.ana), duel.now.due) == ([], ["turn"], at(148))
    assert duel.ana.notices.get(superseded=False).due == at(148)
    clock.runs_to(138.4)
    assert notice_kinds(duel.ana) == ["reminder", "turn"]
    clock.runs_to(148)
    assert post_acts(duel) == ["clock"]


def test_after_an_outage_everyone_has_an_hour_at_least(duel, clock):
    clock.runs_to(47.9)
    clock.is_down_until(49)
    assert duel.now.due == at(50)


def test_a_wait_that_began_while_only_the_worker_was_down_gets_back_just_its_own_part(duel, clock):
    clock.machine.move_to(at(30), tick=False)
    answer(duel, duel.ana)
    clock.is_down_until(40)
    assert duel.now.due == at(40 + 48)


def test_an_outage_within_an_absence_adds_nothing(duel, clock):
    start_absence(user=duel.ana, days=5)
    clock.is_down_until(100)
    assert duel.now.due == at(168)


def test_a_site_that_is_up_only_for_minutes_each_week_costs_nobody_a_turn(duel, clock):
    for week in range(1, 6):
        clock.is_down_until(168 * week)
        clock.is_down_until(168 * week + 0.01)
    assert post_acts(duel) == []


def test_a_worker_run_every_six_hours_is_not_an_endless_outage(duel, clock):
    for hour in range(6, 60, 6):
        clock.is_down_until(hour)
    assert post_acts(duel) == []
    # It took two gaps to learn the schedule, and those were given back.
    clock.is_down_until(60)
    assert post_acts(duel) == ["clock"]


def lone_worker_runs(clock, hours, *, served):
    for hour in hours:
        clock.machine.move_to(at(hour), tick=False)
        if served:
            worker.run_sweep(worker.SERVER_HEARTBEAT)
        assert all(map(worker.run_sweep_if_site_up, worker.SWEEPS))


def test_a_worker_that_outlives_every_server_costs_nobody_a_turn(duel, clock):
    configure(duel, turn_hours=2)
    lone_worker_runs(clock, [tenth / 10 for tenth in range(1, 6)], served=True)
    lone_worker_runs(clock, [tenth / 10 for tenth in range(6, 30)], served=False)
    assert post_acts(duel) == []
    lone_worker_runs(clock, [3], served=True)
    assert (post_acts(duel), duel.now.due) == ([], at(4.5))
    lone_worker_runs(clock, [tenth / 10 for tenth in range(31, 46)], served=True)
    assert post_acts(duel) == ["clock"]


def test_a_lone_worker_acts_on_a_site_that_was_never_served(duel, clock):
    configure(duel, turn_hours=1)
    lone_worker_runs(clock, [tenth / 10 for tenth in range(1, 11)], served=False)
    assert post_acts(duel) == ["clock"]


def test_a_single_sweep_acts_with_the_server_down(duel, clock):
    worker.run_sweep(worker.SERVER_HEARTBEAT)
    clock.runs_to(48)
    assert post_acts(duel) == ["clock"]
