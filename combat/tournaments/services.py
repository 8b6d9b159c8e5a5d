"""Announcing, entering, starting and cancelling tournaments, and awarding or conceding matches.

Each action locks the tournament, and advances it as far as it can go.
"""

import secrets
from collections.abc import Sequence

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from campaigns.access.locks import lock_campaign
from campaigns.access.seats import require_not_archived, require_player, require_referee, seat_of
from campaigns.accounts.models import User
from campaigns.limits.checks import check_among, check_text
from campaigns.models import Campaign
from campaigns.prose.fields import check_prose
from combat.challenges.services.proposing import checked_rounds
from combat.engine.state import DEFAULT_ROUNDS, Terms
from combat.models.tournaments import MAX_REASON, MAX_TITLE, Contender, Match, Tournament
from combat.standings.selectors import ratings
from combat.tournaments import notices
from combat.tournaments.progress import advance, decide_match, drop_fight, lock_tournament
from combat.tournaments.selectors import Bracket, BracketMatch, may_award
from warriors.models import Prize, Warrior
from warriors.prizes.services import NewItem, discard, promise
from warriors.rules.words import Words

Status = Tournament.Status
MIN_ENTRANTS = 2


@transaction.atomic
def announce(
    *,
    user: User,
    campaign: Campaign,
    name: str,
    format: str,
    seeding: str,
    terms: Terms,
    description: str = "",
) -> Tournament:
    lock_campaign(campaign)
    require_referee(user, campaign)
    require_not_archived(campaign)
    check_text("name", name, MAX_TITLE, required=True)
    check_prose(description)
    check_among("format", format, Tournament.Format.values)
    check_among("seeding", seeding, Tournament.Seeding.values)
    rounds = checked_rounds(DEFAULT_ROUNDS if terms.round_limit is None else terms.round_limit)
    if campaign.tournaments.filter(name=name, status__in=Tournament.OPEN).exists():
        raise ValidationError({"name": _("A tournament of that name is open already.")})
    tournament = campaign.tournaments.create(
        name=name,
        description=description,
        format=format,
        seeding=seeding,
        round_limit=rounds,
        first_blood=terms.first_blood,
        friendly=terms.friendly,
        pin_yields=terms.pin_yields,
        stunts=terms.stunts,
    )
    notices.announce_lists(tournament, user)
    return tournament


def _lock_in_status(tournament: Tournament, *statuses: str) -> None:
    lock_tournament(tournament)
    require_not_archived(tournament.campaign)
    if tournament.status not in statuses:
        raise ValidationError(_("The tournament has moved on, so that can no longer be done."), code="stale")


@transaction.atomic
def promise_prize(*, user: User, tournament: Tournament, what: Words | NewItem) -> Prize:
    require_referee(user, tournament.campaign)
    _lock_in_status(tournament, *Tournament.OPEN)
    return promise(user=user, campaign=tournament.campaign, what=what, tournament_id=tournament.pk)


@transaction.atomic
def sign_up(*, user: User, tournament: Tournament, warrior: Warrior) -> None:
    require_player(user, tournament.campaign)
    _lock_in_status(tournament, Status.SIGN_UP)
    warrior.refresh_from_db()
    if warrior.house:
        require_referee(user, tournament.campaign)
    if warrior.campaign_id != tournament.campaign_id or not (warrior.house or warrior.owner_id == user.pk):
        raise PermissionDenied(_("That warrior is not yours."))
    if warrior.status != Warrior.Status.ACTIVE:
        raise ValidationError(_("%(name)s is not an active warrior, and cannot fight.") % {"name": warrior})
    entered = _active_contenders(tournament)
    if any(one.warrior == warrior for one in entered):
        return
    if not warrior.house and any(one.warrior.owner_id == user.pk for one in entered):
        raise ValidationError(_("Each player enters one warrior. Withdraw yours to enter another."))
    if len(entered) >= tournament.places:
        raise ValidationError(_("Every place in this tournament is taken."))
    tournament.contenders.create(warrior=warrior)


def _active_contenders(tournament: Tournament) -> list[Contender]:
    """Remove those who died or retired before the start, and return the rest."""
    tournament.contenders.exclude(warrior__status=Warrior.Status.ACTIVE).delete()
    return list(tournament.contenders.select_related("warrior"))


@transaction.atomic
def withdraw(*, user: User, tournament: Tournament, warrior: Warrior) -> None:
    if warrior.owner_id != user.pk:
        require_referee(user, tournament.campaign)
    _lock_in_status(tournament, *Tournament.OPEN)
    entry = tournament.contenders.filter(warrior=warrior)
    for contender in entry.filter(withdrawn=False):
        notices.announce_withdrawal(contender, user)
    if tournament.status == Status.SIGN_UP:
        entry.delete()
    else:
        entry.update(withdrawn=True)
        advance(tournament)


@transaction.atomic
def start(*, user: User, tournament: Tournament, order: Sequence[int] = ()) -> None:
    """Seed the contenders and create the matches.

    `order` has the warriors' ids from the first seed down, if the referee seeds them.
    """
    require_referee(user, tournament.campaign)
    _lock_in_status(tournament, Status.SIGN_UP)
    entered = _active_contenders(tournament)
    if len(entered) < MIN_ENTRANTS:
        raise ValidationError(_("A tournament needs at least two warriors."))
    # Equal ratings are left as the lot has them.
    secrets.SystemRandom().shuffle(entered)
    if tournament.seeding == Tournament.Seeding.RATING:
        rated = ratings(tournament.campaign)
        entered.sort(key=lambda one: -rated[one.warrior_id])
    elif tournament.seeding == Tournament.Seeding.HAND:
        if sorted(order) != sorted(one.warrior_id for one in entered):
            raise ValidationError(_("The list of warriors has changed. Check the seeds again."), code="stale")
        entered.sort(key=lambda one: order.index(one.warrior_id))
    for seed, contender in enumerate(entered, 1):
        contender.seed = seed
    Contender.objects.bulk_update(entered, ["seed"])
    Match.objects.bulk_create(
        Match(tournament=tournament, round=pairing.slot[0], place=pairing.slot[1])
        for pairing in Bracket(tournament).pairings
    )
    tournament.status = Status.RUNNING
    tournament.save()
    notices.announce_running(tournament)
    advance(tournament)


@transaction.atomic
def award(*, user: User, tournament: Tournament, match: int, winner: int, reason: str) -> None:
    """Give a match to the seed `winner`, without a fight."""
    require_referee(user, tournament.campaign)
    bracket_match = _open_match(tournament, match)
    if not may_award(user, seat_of(user, tournament.campaign), bracket_match):
        raise PermissionDenied(_("You fight in this match, so another referee must award it."))
    if winner not in bracket_match.pairing.seeds:
        raise ValidationError(_("That warrior is not in this match."))
    check_text("reason", reason, MAX_REASON, required=True)
    _decide_without_fight(user, tournament, bracket_match, Match.Outcome.AWARDED, winner, reason)


@transaction.atomic
def concede(*, user: User, tournament: Tournament, match: int) -> None:
    require_player(user, tournament.campaign)
    bracket_match = _open_match(tournament, match)
    if user.pk not in bracket_match.players:
        raise PermissionDenied(_("That warrior is not yours."))
    rival = min(bracket_match.contenders, key=lambda one: one.warrior.owner_id == user.pk)
    _decide_without_fight(user, tournament, bracket_match, Match.Outcome.CONCEDED, rival.seed)


def _open_match(tournament: Tournament, match: int) -> BracketMatch:
    _lock_in_status(tournament, Status.RUNNING)
    for bracket_match in Bracket(tournament).bracket_matches:
        if bracket_match.match.pk == match and bracket_match.is_open:
            return bracket_match
    raise ValidationError(_("That match is not waiting for a result."), code="stale")


def _decide_without_fight(
    user: User,
    tournament: Tournament,
    bracket_match: BracketMatch,
    outcome: str,
    winner: int | None,
    reason: str = "",
) -> None:
    if not drop_fight(bracket_match.match):
        raise ValidationError(_("That fight has begun, so it must be ended from its own page."), code="begun")
    decide_match(bracket_match, outcome, winner, reason, user)
    advance(tournament)


@transaction.atomic
def cancel(*, user: User, tournament: Tournament, reason: str) -> None:
    """Cancel a tournament. Fights that have begun go on, and count as any other."""
    require_referee(user, tournament.campaign)
    _lock_in_status(tournament, *Tournament.OPEN)
    check_text("reason", reason, MAX_REASON, required=True)
    for match in tournament.matches.filter(outcome="", fight__isnull=False).order_by("fight"):
        drop_fight(match)
    tournament.status, tournament.reason = Status.CANCELLED, reason
    tournament.save()
    discard(tournament.campaign.prizes.filter(tournament_id=tournament.pk))
    notices.announce_end(tournament, user)
