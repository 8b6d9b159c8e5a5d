"""Tournaments, and one tournament's draw as it stands."""

from dataclasses import dataclass
from hashlib import sha256
from itertools import groupby

from django.db.models import Count, Q, QuerySet
from django.shortcuts import get_object_or_404

from campaigns.access.seats import Seat, Viewer, managed_seat
from campaigns.models import Campaign, Member, Role
from combat.models.tournaments import Contender, Match, Tournament
from combat.tournaments import brackets
from warriors.models import Warrior


def result_of(match: Match) -> brackets.Result:
    return brackets.Result(match.winner, match.outcome == Match.Outcome.DRAWN)


@dataclass(frozen=True)
class Tie:
    """A match, with those who meet in it."""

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


class Draw:
    """Read once. `ties` and `table` follow any change made to its `matches`."""

    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        self.contenders = list(tournament.contenders.select_related("warrior__owner"))
        self.seeded = {one.seed: one for one in self.contenders if one.seed}
        self.matches = {match.slot: match for match in tournament.matches.select_related("fight")}

    @property
    def mark(self) -> str:
        """It changes with anything that the drawn bracket or table shows."""
        contenders = [(one.pk, one.withdrawn, one.warrior.status) for one in self.contenders]
        matches = [
            (one.outcome, one.winner, one.fight_id, one.fight and one.fight.status)
            for one in self.matches.values()
        ]
        return sha256(repr((self.tournament.status, contenders, matches)).encode()).hexdigest()[:16]

    @property
    def gone(self) -> set[int]:
        return {seed for seed, one in self.seeded.items() if one.gone}

    @property
    def alive(self) -> list[Contender]:
        """Those who are neither gone nor knocked out."""
        settled = [tie for tie in self.ties if tie.match.outcome and self.tournament.is_knockout]
        beaten = {one for tie in settled for one in tie.contenders if one.seed != tie.match.winner}
        return [one for one in self.contenders if not one.gone and one not in beaten]

    @property
    def results(self) -> dict[brackets.Slot, brackets.Result]:
        return {slot: result_of(match) for slot, match in self.matches.items() if match.outcome}

    @property
    def pairings(self) -> list[brackets.Pairing]:
        if not self.seeded:
            return []
        if self.tournament.is_knockout:
            return brackets.knockout(len(self.seeded), self.results)
        return brackets.round_robin(len(self.seeded))

    @property
    def ties(self) -> list[Tie]:
        return [
            Tie(self.matches[one.slot], one, tuple(self.seeded.get(seed or 0) for seed in one.seeds))
            for one in self.pairings
        ]

    @property
    def rounds(self) -> list[list[Tie]]:
        return [list(ties) for _, ties in groupby(self.ties, lambda tie: tie.match.round)]

    @property
    def table(self) -> list[tuple[Contender, brackets.Line]]:
        return [(self.seeded[line.seed], line) for line in brackets.table(len(self.seeded), self.results)]

    @property
    def leader(self) -> Contender | None:
        """The champion, once every match has its outcome."""
        if self.tournament.is_knockout:
            return self.seeded.get(self.matches[max(self.matches)].winner or 0)
        return next((one for one, _ in self.table if not one.gone), None)


def may_award(viewer: Viewer, seat: Seat, tie: Tie) -> bool:
    """As in a fight, a referee rules on his own match only if no other referee could."""
    if not seat.referees or viewer.pk not in tie.players:
        return seat.referees
    referees = Member.objects.filter(campaign=seat.campaign, role=Role.REFEREE)
    return not referees.exclude(user__in=tie.players).exists()


def awardable(viewer: Viewer, seat: Seat, draw: Draw) -> list[Tie]:
    waiting = [tie for tie in draw.ties if tie.is_open and all(tie.sides) and not tie.match.begun]
    return [tie for tie in waiting if may_award(viewer, seat, tie)]


def eligible(viewer: Viewer, seat: Seat, draw: Draw) -> list[Warrior]:
    """The warriors whom this player or referee could enter now."""
    entered = [one.warrior for one in draw.alive]
    if draw.tournament.status != Tournament.Status.SIGN_UP or len(entered) >= draw.tournament.places:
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


def running(campaign: Campaign) -> QuerySet[Tournament]:
    """Those under way or taking names."""
    return tournaments_of(campaign).filter(status__in=Tournament.OPEN)


def crowned(campaign: Campaign) -> QuerySet[Tournament]:
    """The latest first."""
    return tournaments_of(campaign).filter(champion__isnull=False).order_by("-finished")
