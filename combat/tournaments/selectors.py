"""Queries for tournaments, and for one tournament's current bracket."""

from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from itertools import groupby

from django.db.models import Count, Q, QuerySet
from django.shortcuts import get_object_or_404

from campaigns.access.seats import Seat, Viewer, managed_seat
from campaigns.models import Campaign, Member, Role
from combat.models import Combatant, Fight
from combat.models.tournaments import Contender, Match, Tournament
from combat.tournaments import brackets
from warriors.models import Warrior


def result_of(match: Match) -> brackets.MatchResult:
    return brackets.MatchResult(match.winner, match.outcome == Match.Outcome.DRAWN)


@dataclass(frozen=True)
class BracketMatch:
    """A match together with its pairing and its contenders."""

    match: Match
    pairing: brackets.Pairing
    sides: tuple[Contender | None, ...]

    @property
    def is_open(self) -> bool:
        return self.pairing.ready and not self.match.outcome

    @property
    def contenders(self) -> list[Contender]:
        return [side for side in self.sides if side]

    @property
    def players(self) -> set[int]:
        return {one.warrior.owner_id for one in self.contenders if one.warrior.owner_id}

    @property
    def delayed_by(self) -> list[Contender]:
        """The contenders who must finish another fight before this match can have its own."""
        waits = self.is_open and not self.match.fight
        return [one for one in self.contenders if waits and one.warrior.engaged]


class Bracket:
    """A tournament's contenders and matches, in either format.

    They are read once. `bracket_matches` and `table` follow any change made to `matches`.
    """

    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        self.contenders = list(tournament.contenders.select_related("warrior__owner"))
        self.seeded = {one.seed: one for one in self.contenders if one.seed}
        self.matches = {match.slot: match for match in tournament.matches.select_related("fight")}

    @property
    def fingerprint(self) -> str:
        """A hash that changes with anything that the bracket or table shows."""
        contenders = [
            (one.pk, one.withdrawn, one.warrior.status, one.warrior.engaged) for one in self.contenders
        ]
        matches = [
            (one.outcome, one.winner, one.fight_id, one.fight and one.fight.status)
            for one in self.matches.values()
        ]
        status = self.tournament.status, self.is_house_fighting
        return sha256(repr((status, contenders, matches)).encode()).hexdigest()[:16]

    @cached_property
    def called(self) -> set[int]:
        """The ids of the warriors with an open fight in any of the campaign's tournaments. Read once."""
        campaign = self.tournament.campaign_id
        fighters = Combatant.objects.filter(fight__match__tournament__campaign=campaign)
        return set(fighters.filter(fight__status__in=Fight.OPEN).values_list("warrior", flat=True))

    @property
    def decided(self) -> int:
        return len(self.results)

    @property
    def is_house_fighting(self) -> bool:
        """Whether the worker has fights of this tournament to make or to play."""
        fights = (one.fight for one in self.matches.values() if one.fight)
        return self.tournament.unattended or any(one.unattended and not one.is_suspended for one in fights)

    @property
    def gone(self) -> set[int]:
        return {seed for seed, one in self.seeded.items() if one.gone}

    @property
    def alive(self) -> list[Contender]:
        """The contenders who have neither left nor been knocked out."""
        settled = [
            bracket_match
            for bracket_match in self.bracket_matches
            if bracket_match.match.outcome and self.tournament.is_knockout
        ]
        beaten = {
            one
            for bracket_match in settled
            for one in bracket_match.contenders
            if one.seed != bracket_match.match.winner
        }
        return [one for one in self.contenders if not one.gone and one not in beaten]

    @property
    def results(self) -> dict[brackets.Slot, brackets.MatchResult]:
        return {slot: result_of(match) for slot, match in self.matches.items() if match.outcome}

    @property
    def pairings(self) -> list[brackets.Pairing]:
        if not self.seeded:
            return []
        if self.tournament.is_knockout:
            return brackets.knockout(len(self.seeded), self.results)
        return brackets.round_robin(len(self.seeded))

    @property
    def bracket_matches(self) -> list[BracketMatch]:
        return [
            BracketMatch(self.matches[one.slot], one, tuple(self.seeded.get(seed or 0) for seed in one.seeds))
            for one in self.pairings
        ]

    @property
    def rounds(self) -> list[list[BracketMatch]]:
        return [
            list(bracket_matches)
            for _, bracket_matches in groupby(self.bracket_matches, lambda one: one.match.round)
        ]

    @property
    def table(self) -> list[tuple[Contender, brackets.RoundRobinRow]]:
        return [(self.seeded[line.seed], line) for line in brackets.table(len(self.seeded), self.results)]

    @property
    def leader(self) -> Contender | None:
        """The champion, once every match has its outcome."""
        if self.tournament.is_knockout:
            return self.seeded.get(self.matches[max(self.matches)].winner or 0)
        return next((one for one, _ in self.table if not one.gone), None)


def may_award(viewer: Viewer, seat: Seat, bracket_match: BracketMatch) -> bool:
    """Whether the viewer may award a match.

    As in a fight, a referee rules on his own match only if no other referee could.
    """
    if not seat.referees or viewer.pk not in bracket_match.players:
        return seat.referees
    referees = Member.objects.filter(campaign=seat.campaign, role=Role.REFEREE)
    return not referees.exclude(user__in=bracket_match.players).exists()


def awardable(viewer: Viewer, seat: Seat, bracket: Bracket) -> list[BracketMatch]:
    """The matches that the viewer could award now."""
    waiting = [
        bracket_match
        for bracket_match in bracket.bracket_matches
        if bracket_match.is_open and all(bracket_match.sides) and not bracket_match.match.begun
    ]
    return [bracket_match for bracket_match in waiting if may_award(viewer, seat, bracket_match)]


def eligible(viewer: Viewer, seat: Seat, bracket: Bracket) -> list[Warrior]:
    """The warriors whom this player or referee could enter now."""
    entered = [one.warrior for one in bracket.alive]
    if bracket.tournament.status != Tournament.Status.SIGN_UP or len(entered) >= bracket.tournament.places:
        return []
    has_one = any(warrior.owner_id == viewer.pk for warrior in entered)
    theirs = seat.campaign.warriors.filter(
        Q(owner_id=viewer.pk) | Q(house=True), status=Warrior.Status.ACTIVE
    )
    return [
        warrior
        for warrior in theirs.order_by("house", "name")
        if warrior not in entered and (seat.referees if warrior.house else not has_one)
    ]


def visible_tournament(viewer: Viewer, tournament_id: int) -> tuple[Tournament, Seat]:
    tournament = get_object_or_404(Tournament, pk=tournament_id)
    return tournament, managed_seat(viewer, tournament.campaign_id)


def tournaments_of(campaign: Campaign) -> QuerySet[Tournament]:
    rows = Tournament.objects.filter(campaign=campaign).select_related("champion")
    return rows.annotate(entered=Count("contenders")).order_by("-pk")


def open_tournaments(campaign: Campaign) -> QuerySet[Tournament]:
    """The tournaments that are under way or taking names."""
    return tournaments_of(campaign).filter(status__in=Tournament.OPEN)


def won_tournaments(campaign: Campaign) -> QuerySet[Tournament]:
    """The tournaments that have a champion, latest first."""
    return tournaments_of(campaign).filter(champion__isnull=False).order_by("-finished")
