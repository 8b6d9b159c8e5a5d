"""The referee's clock, and the waits before a fight and outside its play."""

from datetime import date

import pytest
from django.core.exceptions import ValidationError

from combat.challenges.services.calling_off import call_off
from combat.challenges.services.duels import accept, challenge
from combat.challenges.services.places import Candidate
from combat.engine import events as ev
from combat.engine.effects import Effect
from combat.engine.state import Terms
from combat.refereeing.services.disputes import dispute
from combat.refereeing.services.pauses import pause
from combat.selectors.states import events_of
from tests.combat.deadlines.fake_clock import answer, at, configure, notice_kinds, post_acts
from tests.combat.duels import FUMBLE, Duel, words
from tests.combat.tournaments.driver import TournamentDriver
from warriors.fighting.services import engage


@pytest.fixture
def fumbled(clock, dice):
    duel = Duel(automatic_rulings=[]).start()
    dice["attack"] = [FUMBLE]
    answer(duel, duel.ana)
    assert duel.waiting == ("fumble", None)
    return duel


def latest(duel, kind):
    return [event for event in events_of(duel.fight) if isinstance(event, kind)][-1]


def test_after_72_hours_the_suggestion_applies(fumbled, clock):
    clock.runs_to(57.5)
    assert notice_kinds(fumbled.referee) == ["ruling"]
    clock.runs_to(57.6)
    clock.runs_to(71.9)
    assert (notice_kinds(fumbled.referee), post_acts(fumbled)) == (["reminder", "ruling"], [])
    clock.runs_to(72)
    assert latest(fumbled, ev.Ruled) == ev.Ruled("fumble", 0, "accept")
    assert "The referee's time ran out, so the clock made this choice." in words(fumbled.get(None))
    assert notice_kinds(fumbled.referee) == []


def test_a_ruling_may_be_left_to_the_referee(fumbled, clock):
    configure(fumbled, on_ruling="tell")
    clock.runs_to(72)
    assert (fumbled.waiting, notice_kinds(fumbled.referee)) == (("fumble", None), ["overdue", "ruling"])
    configure(fumbled, on_ruling="act")
    clock.sweep()
    assert post_acts(fumbled) == ["clock"]


@pytest.mark.parametrize(("wanted", "asked"), [({}, "turn"), ({"on_proposal": "allow"}, "go_ahead")])
def test_a_complex_action_is_refused_unless_the_campaign_allows_it(duel, clock, wanted, asked):
    configure(duel, **wanted)
    answer(duel, duel.ana, "propose")
    clock.runs_to(72)
    assert bool(latest(duel, ev.ProposalRuled).approval) == bool(wanted)
    assert (duel.waiting, duel.now.due) == ((asked, duel.ana), at(72 + 48))


def test_proposing_again_does_not_restart_the_referees_clock(duel, clock):
    for hour in (72, 72 + 14.4, 72 + 14.4):
        answer(duel, duel.ana, "propose")
        assert duel.now.due == at(hour)
        clock.runs_to(hour)
    answer(duel, duel.ana)
    answer(duel, duel.ben, "propose")
    assert duel.now.due == at(72 + 14.4 + 72)


@pytest.mark.parametrize(("wanted", "status"), [({}, "closed"), ({"on_close": "tell"}, "over")])
def test_a_fight_that_nobody_closes(duel, clock, wanted, status):
    configure(duel, **wanted)
    duel.impose(Effect("remove", on=1))
    clock.runs_to(72)
    duel.red.refresh_from_db()
    assert (duel.now.status, duel.red.wins) == (status, int(not wanted))


def test_a_dispute_that_nobody_settles_ends_and_the_turn_goes_on_with_the_time_it_had(duel, clock):
    post = answer(duel, duel.ana)
    clock.runs_to(10)
    dispute(user=duel.ben, post=post, reason="Too quick")
    clock.runs_to(81)
    assert duel.waiting == ("dispute", None)
    clock.runs_to(82)
    assert (duel.waiting, duel.now.due) == (("turn", duel.ben), at(82 + 38))
    assert f"the clock ends the dispute: #{post.number} stands" in words(duel.get(None))
    post.refresh_from_db()
    assert post.dismissed


def test_disputing_post_after_post_does_not_hold_the_fight_for_72_hours_each(duel, clock):
    posts = [answer(duel, user) for user in (duel.ana, duel.ben, duel.ana)]
    for post, hour in zip(posts, (72, 72 + 14.4, 72 + 14.4), strict=True):
        dispute(user=duel.ben, post=post, reason="No")
        clock.runs_to(hour)
        assert duel.waiting == ("turn", duel.ben)


def test_a_forgotten_pause_in_a_tournament_is_on_the_desk_until_it_ends_by_itself(clock, dice):
    games = TournamentDriver(entrants=2).open()
    games.fight = games.begin(1, 2)
    clock.runs_to(8)
    pause(user=games.referee, fight=games.fight, until=date(2027, 4, 5), reason="Easter")
    clock.runs_to(227.9)
    assert (games.get(games.referee, "/desk/").context["paused"], games.now.due) == ([games.fight], None)
    clock.runs_to(228)
    assert (games.waiting, games.now.due, post_acts(games)) == (("turn", games.ana), at(228 + 40), ["pause"])
    assert (games.get(games.referee, "/desk/").context["paused"], notice_kinds(games.ana)) == ([], ["turn"])


@pytest.mark.parametrize("anyone", [False, True])
def test_a_challenge_lapses_after_a_week(clock, anyone):
    duel = Duel().challenge(anyone=anyone)
    clock.runs_to(167)
    assert (duel.now.status, notice_kinds(duel.ben)) == (
        "proposed",
        [] if anyone else ["challenge", "reminder"],
    )
    clock.runs_to(168)
    assert (duel.now.status, duel.now.due, notice_kinds(duel.ana)) == ("cancelled", None, ["called_off"])
    assert "the clock called off this fight" in words(duel.get(None))


def test_an_open_challenge_may_be_left_to_the_referee(clock):
    duel = Duel().challenge(anyone=True)
    configure(duel, on_challenge="tell")
    clock.runs_to(168)
    assert (duel.now.status, notice_kinds(duel.referee)) == ("proposed", ["overdue"])


@pytest.mark.parametrize(("wanted", "status"), [("act", "cancelled"), ("allow", "live"), ("tell", "agreed")])
def test_a_fight_that_nobody_approves(clock, dice, wanted, status):
    duel = Duel(fights_need_approval=True).start()
    configure(duel, on_approval=wanted)
    clock.runs_to(72)
    duel.red.refresh_from_db()
    assert (duel.now.status, duel.red.engaged) == (status, status != "cancelled")


def test_a_match_goes_to_whoever_confirmed_it_and_to_nobody_if_neither_did(clock, dice):
    games = TournamentDriver().open()
    fourth = games.warriors[3]
    accept(user=fourth.owner, fight=games.match(1, 4).fight, entry=Candidate(fourth))
    clock.runs_to(168)
    outcomes = [(match.outcome, match.winner) for match in (games.match(1, 4), games.match(2, 3))]
    assert outcomes == [("awarded", 4), ("void", None)]
    assert games.bracket.tournament.champion == fourth


def test_a_match_is_put_off_only_once_so_its_clock_runs_out(clock, dice):
    games = TournamentDriver(entrants=2).open()
    clock.runs_to(100)
    call_off(user=games.ana, fight=games.match(1, 2).fight)
    games.advance()
    again = games.match(1, 2).fight
    accept(user=games.ben, fight=again, entry=Candidate(games.blue))
    clock.runs_to(267)
    refused = games.post(games.ana, f"{again.get_absolute_url()}call-off/", text="Not this week")
    assert refused.status_code == 422
    assert "put off before" in words(refused)
    assert "Not this week" in refused.text
    clock.runs_to(268)
    assert games.bracket.tournament.champion == games.blue


def test_a_referee_may_put_a_match_off_again(clock, dice):
    games = TournamentDriver(entrants=2).open()
    for user in (games.ana, games.referee):
        call_off(user=user, fight=games.match(1, 2).fight)
        games.advance()
    assert games.match(1, 2).called_off == 2


def test_a_match_comes_before_an_older_challenge(clock, dice):
    games = TournamentDriver(entrants=2)
    cato = games.warrior("Cato")
    older = challenge(user=games.ana, entry=Candidate(games.red), rival=cato, terms=Terms())
    games.open()
    with pytest.raises(ValidationError, match="Aulus has a match to fight first, in Ludi"):
        accept(user=cato.owner, fight=older, entry=Candidate(cato))
    games.play(1, 2, winner=1)
    accept(user=cato.owner, fight=older, entry=Candidate(cato))
    assert (older.status, games.bracket.tournament.champion) == ("live", games.red)


def test_nobody_loses_a_match_that_another_fight_kept_him_from(clock, dice):
    """The first release let a warrior with a match join another fight."""
    games = TournamentDriver(entrants=2).open()
    accept(user=games.ben, fight=games.match(1, 2).fight, entry=Candidate(games.blue))
    engage(warriors=[games.red])
    clock.runs_to(168)
    assert (games.match(1, 2).outcome, games.called) == ("", [])


def test_giving_up_a_place_puts_a_match_off_only_once(clock, dice):
    games = TournamentDriver(entrants=2).open()
    for _ in range(3):
        games.post(games.ana, f"{games.match(1, 2).fight.get_absolute_url()}give-up-place/")
        games.advance()
    assert (games.match(1, 2).called_off, games.match(1, 2).fight.status) == (1, "proposed")


def test_a_match_that_nobody_approves_begins(clock, dice):
    games = TournamentDriver(entrants=2, fights_need_approval=True).open()
    games.fight = games.begin(1, 2)
    assert games.now.status == "agreed"
    clock.runs_to(72)
    assert games.now.status == "live"
