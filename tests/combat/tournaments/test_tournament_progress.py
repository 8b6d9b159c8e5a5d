import random

import pytest
from django.core.exceptions import ValidationError
from django.db import IntegrityError

from campaigns.settings.services import restore_campaign
from combat.challenges.services.calling_off import call_off
from combat.models import Fight
from combat.refereeing.services.annulment import annul
from combat.tournaments import services
from combat.tournaments.progress import before_annulment
from combat.tournaments.selectors import open_tournaments, won_tournaments
from combat.tournaments.unattended import make_unattended_fights
from palestra.hosting.worker import advance_tournaments
from palestra.leaving.services import archive_campaign, leave_campaign
from tests.combat.tournaments.driver import TournamentDriver
from warriors.creation.services.rolling import retire
from warriors.models import Warrior

pytestmark = pytest.mark.django_db


def kill(warrior):
    Warrior.objects.filter(pk=warrior.pk).update(status=Warrior.Status.DEAD)


def test_a_knockout_of_three_has_a_bye_and_a_champion():
    games = TournamentDriver(3).open()
    assert (games.match(1, None).outcome, games.called) == ("bye", [(2, 3)])
    assert list(open_tournaments(games.campaign)) == [games.tournament]
    games.play(2, 3, winner=3)
    games.play(1, 3, winner=3)
    [won] = won_tournaments(games.campaign)
    assert (won.champion.name, bool(won.finished), list(open_tournaments(games.campaign))) == (
        "Cato",
        True,
        [],
    )


def test_advancing_again_makes_no_second_fight_and_a_slot_holds_one_match():
    games = TournamentDriver().open()
    games.advance()
    assert [fight.status for fight in Fight.objects.all()] == ["proposed"] * 2
    with pytest.raises(IntegrityError):
        games.tournament.matches.create(round=1, place=0)


def test_closing_a_fight_moves_the_bracket_by_itself(django_capture_on_commit_callbacks, monkeypatch):
    games = TournamentDriver(2).open()
    monkeypatch.setattr(games, "advance", lambda: None)
    with django_capture_on_commit_callbacks(execute=True):
        games.play(1, 2, winner=2)
    assert won_tournaments(games.campaign).get().champion == games.blue


def test_a_match_waits_for_a_warrior_who_is_in_another_fight():
    games = TournamentDriver().start().open()
    assert games.called == []
    games.close(games.fight, "red")
    assert games.called == [(1, 4), (2, 3)]


def test_a_draw_sends_the_better_seed_through():
    games = TournamentDriver().open()
    games.play(2, 3, winner=None)
    assert (games.match(2, 3).outcome, games.match(2, 3).winner) == ("drawn", 2)


def test_a_round_robin_passes_over_a_leader_who_is_gone():
    games = TournamentDriver(3, "round_robin").open()
    games.play(2, 3, winner=None)
    games.play(1, 3, winner=1)
    last = games.begin(1, 2)
    services.withdraw(user=games.ana, tournament=games.tournament, warrior=games.red)
    games.close(last, "red")
    assert [(line.seed, line.points) for _, line in games.bracket.table] == [(1, 6), (2, 1), (3, 1)]
    assert games.tournament.champion == games.blue


def test_a_declined_fight_is_made_again():
    games = TournamentDriver(2).open()
    declined = games.match(1, 2).fight
    call_off(user=games.ana, fight=declined)
    games.advance()
    assert games.match(1, 2).fight not in (None, declined)
    assert "Called off once" in games.get(games.ben).text


def test_a_retirement_is_noticed_by_the_worker():
    games = TournamentDriver(2).open()
    retire(user=games.ana, warrior=games.red)
    assert "Walkover" not in games.get(games.ben).text
    advance_tournaments()
    assert "Walkover" in games.get(games.ben).text
    assert (Fight.objects.get().status, won_tournaments(games.campaign).get().champion) == (
        "cancelled",
        games.blue,
    )


def test_an_archived_tournament_waits():
    games = TournamentDriver().open()
    games.begin(1, 4)
    archive_campaign(user=games.referee, campaign=games.campaign)
    games.advance()
    advance_tournaments()
    assert (games.match(1, 4).outcome, Fight.objects.filter(status__in=Fight.OPEN).count()) == ("", 0)
    restore_campaign(user=games.referee, campaign=games.campaign)
    advance_tournaments()
    assert (games.match(1, 4).outcome, games.called) == ("drawn", [(2, 3)])


def test_house_warriors_need_no_confirming():
    games = TournamentDriver(2)
    for name in ("Lion", "Bear"):
        games.warriors.append(games.warrior(name, house=True, owner=None))
        services.sign_up(user=games.referee, tournament=games.tournament, warrior=games.warriors[-1])
    games.warriors = [games.warriors[n] for n in (2, 0, 1, 3)]
    games.open()
    make_unattended_fights()
    assert games.match(1, 4).fight.status in ("over", "closed")


def test_annulling_the_final_takes_the_crown_back():
    games = TournamentDriver(2).open()
    final = games.play(1, 2, winner=1)
    annul(user=games.referee, fight=final, reason="Loaded dice")
    games.advance()
    assert not won_tournaments(games.campaign)
    games.play(1, 2, winner=2)
    assert won_tournaments(games.campaign).get().champion == games.blue


def test_annulling_calls_off_the_next_fight_unless_it_has_begun():
    games = TournamentDriver(3).open()
    semi = games.play(2, 3, winner=2)
    final = games.match(1, 2).fight
    annul(user=games.referee, fight=semi, reason="Loaded dice")
    games.advance()
    assert (Fight.objects.get(pk=final.pk).status, games.called) == ("cancelled", [(2, 3)])
    semi = games.play(2, 3, winner=3)
    games.begin(1, 3)
    with pytest.raises(ValidationError, match="has begun"):
        before_annulment(fight=semi)
    assert games.match(2, 3).winner == 3


def test_annulling_a_death_takes_back_its_walkovers():
    games = TournamentDriver(3, "round_robin").open()
    fight = games.play(2, 3, winner=2)
    kill(games.warriors[2])
    games.advance()
    assert games.match(1, 3).outcome == "walkover"
    before_annulment(fight=fight)
    assert (games.match(1, 3).outcome, games.match(2, 3).outcome) == ("", "")


@pytest.mark.parametrize("format", ["knockout", "round_robin"])
@pytest.mark.parametrize("lot", range(8))
def test_no_run_of_mishaps_strands_a_tournament(format, lot):
    dice = random.Random(lot)
    games = TournamentDriver(dice.randint(2, 7 if format == "knockout" else 5), format).open()
    tournament = games.tournament
    mishaps = {
        "withdraw": lambda one, fight: services.withdraw(user=one.owner, tournament=tournament, warrior=one),
        "leave": lambda one, fight: leave_campaign(user=one.owner, campaign=games.campaign),
        "die": lambda one, fight: kill(one),
        "retire": lambda one, fight: retire(user=one.owner, warrior=one),
        "decline": lambda one, fight: call_off(user=one.owner, fight=fight),
        "nothing": lambda one, fight: None,
    }
    for _ in range(40):
        if not games.called:
            break
        seeds = dice.choice(games.called)
        begun = dice.random() < 0.6
        fight = games.begin(*seeds) if begun else games.match(*seeds).fight
        mishap = dice.choice(["withdraw", "leave", *["nothing"] * 4] if begun else list(mishaps))
        mishaps[mishap](games.warriors[dice.choice(seeds) - 1], fight)
        games.advance()
        if begun:
            games.close(fight, dice.choice(["red", "blue", None]))
    assert (games.called, tournament.status) == ([], "finished")
    assert not Fight.objects.filter(status__in=Fight.OPEN).exists()
