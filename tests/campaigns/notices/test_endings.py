"""Whatever ends, in whichever way, its player is told once what happened, and why."""

import pytest

from campaigns.notices.models import Notice
from combat.challenges.services.calling_off import call_off
from combat.challenges.services.duels import accept
from combat.challenges.services.melees import open_melee
from combat.challenges.services.places import Candidate
from combat.engine.state import Terms
from combat.refereeing.services.annulment import annul
from combat.refereeing.services.interventions import end_fight
from combat.refereeing.services.undo import undo
from combat.standings.services import close_season
from combat.tournaments import services
from palestra.hosting.worker import sweep_once
from palestra.leaving.services import archive_campaign, leave_campaign
from tests.combat.deadlines.fake_clock import FakeClock, answer, configure
from tests.combat.duels import HIT, Duel
from tests.combat.standings import finished_fights
from tests.combat.tournaments.driver import TournamentDriver
from tests.factories import member
from tests.notices import told
from warriors.creation.services.rolling import retire
from warriors.ownership.services import retire_as_referee, transfer_warrior

pytestmark = pytest.mark.django_db


@pytest.fixture
def clock(time_machine):
    return FakeClock(time_machine)


def strike_dead(duel, faces):
    faces.update(attack=[HIT], damage=[100])
    duel.decide(duel.ana)
    while duel.state.fighters[1].status != "dead":
        finished_fights.answer_by_default(duel)


def time_out(duel, clock):
    configure(duel, misses=1)
    clock.runs_to(48)


def go_the_distance(duel, clock):
    while not duel.state.verdict:
        finished_fights.answer_by_default(duel)


FIGHT_ENDINGS = {
    "yield": (lambda duel, clock: answer(duel, duel.ana, "yield"), "Aulus yields"),
    "rounds": (go_the_distance, "draw"),
    "referee": (
        lambda duel, clock: end_fight(user=duel.referee, fight=duel.fight, winner="red", reason="Foul play"),
        "Foul play",
    ),
    "clock": (time_out, "Too many deadlines were missed"),
    "leaving": (lambda duel, clock: leave_campaign(user=duel.ana, campaign=duel.campaign), "no longer plays"),
    "archiving": (
        lambda duel, clock: archive_campaign(user=duel.referee, campaign=duel.campaign),
        "archived",
    ),
}


@pytest.mark.parametrize("way", FIGHT_ENDINGS)
def test_a_fight(clock, faces, way):
    duel = Duel().start(round_limit=1)
    end, why = FIGHT_ENDINGS[way]
    end(duel, clock)
    sweep_once()
    (notice,) = told(duel.ben)
    assert notice.startswith(("The fight is over: Aulus against", "The result is final: Aulus against"))
    assert why in notice


CHALLENGE_ENDINGS = {
    "declined": (lambda duel, clock: call_off(user=duel.ben, fight=duel.fight), "Brennus"),
    "referee": (lambda duel, clock: call_off(user=duel.referee, fight=duel.fight), "A referee"),
    "clock": (lambda duel, clock: clock.runs_to(168), "No answer came in time"),
    "retired": (lambda duel, clock: retire(user=duel.ben, warrior=duel.blue), "Brennus has retired"),
    "leaving": (lambda duel, clock: leave_campaign(user=duel.ben, campaign=duel.campaign), "no longer plays"),
    "archiving": (
        lambda duel, clock: archive_campaign(user=duel.referee, campaign=duel.campaign),
        "archived",
    ),
}


@pytest.mark.parametrize("way", CHALLENGE_ENDINGS)
def test_a_challenge(clock, way):
    duel = Duel().challenge()
    end, why = CHALLENGE_ENDINGS[way]
    end(duel, clock)
    (notice,) = told(duel.ana)
    title, _, rest = notice.partition(" | ")
    assert (title, why in rest) == ("The fight was called off: Aulus against Brennus", True)


def confirm_alone(cup, clock):
    accept(user=cup.ana, fight=cup.match(1, 4).fight, entry=Candidate(cup.red))
    clock.runs_to(168)


def award(cup, clock):
    match = cup.match(1, 4).pk
    services.award(user=cup.referee, tournament=cup.tournament, match=match, winner=1, reason="Bribery")


MATCH_ENDINGS = {
    "clock": (confirm_alone, "Drusa did not confirm the match in time, so it goes to Aulus.", "loses"),
    "award": (award, "Bribery | A referee awards Aulus the match against Drusa.", "loses"),
    "draw": (
        lambda cup, clock: cup.play(1, 4, winner=None),
        "The fight with Drusa was drawn, so Aulus goes through as the better seed.",
        "loses",
    ),
    "concession": (
        lambda cup, clock: services.concede(
            user=cup.rival.owner, tournament=cup.tournament, match=cup.match(1, 4).pk
        ),
        "Drusa concedes the match to Aulus.",
        None,
    ),
    "withdrawal": (
        lambda cup, clock: services.withdraw(user=cup.referee, tournament=cup.tournament, warrior=cup.rival),
        "Drusa has withdrawn, so the match goes to Aulus.",
        "A referee has withdrawn Drusa from Ludi",
    ),
    "retirement": (
        lambda cup, clock: retire_as_referee(user=cup.referee, warrior=cup.rival),
        "Drusa has retired, so the match goes to Aulus.",
        "A referee has retired Drusa",
    ),
}


@pytest.mark.parametrize("way", MATCH_ENDINGS)
def test_a_match(clock, faces, way):
    cup = TournamentDriver().open()
    cup.rival = cup.warriors[3]
    end, why, to_loser = MATCH_ENDINGS[way]
    end(cup, clock)
    sweep_once()
    assert told(cup.ana, "match_won", "called_off", "match") == [f"Aulus wins a match in Ludi | {why}"]
    to_loser = f"Drusa loses a match in Ludi | {why}" if to_loser == "loses" else to_loser
    kinds = ("match_lost", "withdrawn", "retired", "called_off", "match")
    assert told(cup.rival.owner, *kinds) == ([to_loser] if to_loser else [])


def test_a_match_that_nobody_confirms(clock):
    cup = TournamentDriver(2).open()
    clock.runs_to(168)
    assert told(cup.ana) == [
        "Aulus loses a match in Ludi | Neither player confirmed the match in time, so both lose it.",
        "Ludi has ended with no champion | Nobody was left to be crowned.",
    ]


def test_a_tournament_from_its_lists_to_its_champion_and_back(faces):
    cup = TournamentDriver(3)
    assert told(cup.ana) == ["A tournament is taking names: Ludi"]
    cup.open()
    assert told(cup.ana) == ["Aulus has a bye in Ludi | There is no rival to meet in this round."]
    assert told(cup.ben) == ["Confirm your match: Brennus against Cato (Ludi)"]
    cup.play(2, 3, winner=2)
    final = cup.play(1, 2, winner=2)
    cup.advance()
    for user in (cup.ana, cup.ben, cup.warriors[2].owner, cup.referee):
        assert told(user, "champion") == ["Brennus is the champion of Ludi"]
    assert told(cup.ana, "champion", language="es") == ["Brennus se corona en Ludi"]
    annul(user=cup.referee, fight=final, reason="Loaded dice")
    assert told(cup.ben, "champion") == []


def test_a_cancelled_tournament():
    cup = TournamentDriver(2).open()
    services.cancel(user=cup.referee, tournament=cup.tournament, reason="Plague")
    assert told(cup.ana) == ["Ludi has ended with no champion | A referee cancelled this tournament: Plague"]


def test_a_season(duel):
    finished_fights.beat(duel, duel.red, duel.blue)
    close_season(user=duel.referee, campaign=duel.campaign, number=1)
    assert told(duel.ben, "season_closed") == ["The season is over: Season 1 | Aulus is its champion."]


DEATH = "Brennus has died | Slain by Aulus in this fight: Aulus against Brennus."


def test_a_death_is_told_once_and_an_annulment_takes_it_back(duel, faces):
    strike_dead(duel.start(), faces)
    assert (told(duel.ben, "died"), told(duel.ana, "died")) == ([DEATH], [])
    finished_fights.finish(duel)
    assert (told(duel.ben, "died"), Notice.objects.filter(kind="died").count()) == ([DEATH], 1)
    annul(user=duel.referee, fight=duel.fight, reason="Loaded dice")
    (notice,) = told(duel.ben)
    assert notice.endswith("The death of Brennus is undone.")


def test_an_undo_takes_back_a_death(duel, faces):
    strike_dead(duel.start(), faces)
    undo(user=duel.referee, fight=duel.fight, to=1, reason="Misclick")
    assert told(duel.ben) == []


def test_nobody_dies_in_a_friendly(duel, faces):
    strike_dead(duel.start(friendly=True), faces)
    assert told(duel.ben, "died") == []


def test_a_death_in_a_melee_is_told_while_it_goes_on(duel, faces):
    duel.fight = open_melee(user=duel.ana, entry=Candidate(duel.red), terms=Terms(), places=3, teams=False)
    duel.url = duel.fight.get_absolute_url()
    for warrior in (duel.blue, duel.warrior("Cato", dex=5)):
        accept(user=warrior.owner, fight=duel.fight, entry=Candidate(warrior))
    strike_dead(duel, faces)
    assert (duel.now.status, len(told(duel.ben, "died"))) == ("live", 1)


def test_a_warrior_who_is_retired_or_given_away(duel):
    heir = member(duel.campaign)
    transfer_warrior(user=duel.referee, warrior=duel.red, owner=heir, note="As agreed")
    assert told(duel.ana) == ["Aulus is no longer your warrior | As agreed"]
    assert told(heir) == ["Aulus is now your warrior | As agreed"]
    retire_as_referee(user=duel.referee, warrior=duel.blue, note="Too old")
    assert told(duel.ben) == ["A referee has retired Brennus | Too old"]
