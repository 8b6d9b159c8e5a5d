"""Advances tournaments: records results and creates fights.

Afterwards every open match has an outcome, a fight, or a fighter who is busy, or is left to the worker.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns.access.locks import lock_campaign_by_id
from campaigns.accounts.models import User
from campaigns.models import Campaign
from combat.challenges.services import beginning, calling_off, proposing
from combat.challenges.services.places import Candidate, add_combatant
from combat.models import Combatant, Fight
from combat.models.tournaments import Match, Tournament
from combat.services.pipeline import change_fight, lock_fight
from combat.tournaments import brackets, notices
from combat.tournaments.selectors import Bracket, BracketMatch
from warriors.models import Warrior
from warriors.prizes.services import give_promised, take_back
from warriors.sheets.selectors.numbers import kit_faults, kit_of

Outcome = Match.Outcome
# How many fights one transaction makes. On SQLite, every other writer waits for it.
FIGHTS_AT_ONCE = 8


def lock_tournament(tournament: Tournament) -> None:
    lock_campaign_by_id(tournament.campaign_id)
    tournament.refresh_from_db(from_queryset=Tournament.objects.select_for_update())


def advance_all(*, campaign: Campaign) -> None:
    """Advance the campaign's running tournaments. Safe to call at any time, and any number of times."""
    for tournament in campaign.tournaments.filter(status=Tournament.Status.RUNNING).order_by("pk"):
        advance(tournament)


def advance_after_commit(campaign: Campaign) -> None:
    """A failure is only logged: the worker tries again within a minute."""
    transaction.on_commit(lambda: advance_all(campaign=campaign), robust=True)


@transaction.atomic
def advance(tournament: Tournament, *, by_worker: bool = False) -> None:
    """Record new results, create a few of the fights now possible, and finish the tournament if it is over.

    A fight with no player is played as it is made, so only the worker makes those, one at a time.
    """
    lock_tournament(tournament)
    if tournament.status != Tournament.Status.RUNNING or tournament.campaign.archived:
        return
    bracket = Bracket(tournament)
    # Results come first, so that no fight is made for a match that an earlier one has decided.
    while _record_outcomes(bracket):
        bracket = Bracket(tournament)
    ready = _ready_matches(bracket)
    made = ready[:1] if by_worker else [one for one in ready if one.players][:FIGHTS_AT_ONCE]
    for bracket_match in made:
        _make_fight(tournament, bracket_match)
    notices.announce_waits(Bracket(tournament) if made else bracket)
    # After the worker has made a fight it looks again, since that fight may have its result already.
    unattended = bool(ready) if by_worker else len(made) < len(ready)
    if unattended != tournament.unattended:
        tournament.unattended = unattended
        tournament.save(update_fields=["unattended"])
    if all(match.outcome for match in bracket.matches.values()):
        leader = bracket.leader
        tournament.champion = leader.warrior if leader else None
        tournament.status, tournament.finished = Tournament.Status.FINISHED, timezone.now()
        tournament.save()
        notices.announce_end(tournament)
        if tournament.champion:
            give_promised(tournament.champion, tournament_id=tournament.pk)


def _record_outcomes(bracket: Bracket) -> bool:
    """Give an outcome to each match that has come to one. True if anything changed."""
    changed = [
        _record_outcome(bracket, bracket_match)
        for bracket_match in bracket.bracket_matches
        if bracket_match.is_open
    ]
    return any(changed)


def _record_outcome(bracket: Bracket, bracket_match: BracketMatch) -> bool:
    match, fight = bracket_match.match, bracket_match.match.fight
    if fight and fight.status == Fight.Status.CLOSED:
        if fight.winner:
            winner = bracket_match.pairing.seeds[proposing.SIDES.index(fight.winner)]
            return decide_match(bracket_match, Outcome.WON, winner)
        through = brackets.knockout_draw(bracket_match.pairing, bracket.gone).winner
        return decide_match(bracket_match, Outcome.DRAWN, through if bracket.tournament.is_knockout else None)
    if fight and fight.status in Fight.UNDER_WAY:
        return False
    if result := brackets.walkover_result(bracket_match.pairing, bracket.gone):
        unopposed = Outcome.BYE if None in bracket_match.sides else Outcome.WALKOVER
        if drop_fight(match):
            decide_match(bracket_match, unopposed if result.winner else Outcome.VOID, result.winner)
        return True
    if fight and (fight.status not in Fight.UNBEGUN or _owner_has_changed(fight)):
        match.called_off += fight.status == Fight.Status.CANCELLED
        drop_fight(match, lambda: _("A warrior in it has changed hands, so the match is made again."))
        return True
    return False


def _owner_has_changed(fight: Fight) -> bool:
    combatants = fight.combatants.filter(house=False).select_related("warrior")
    return any(one.player_id != one.warrior.owner_id for one in combatants)


def decide_match(
    bracket_match: BracketMatch, outcome: str, winner: int | None, reason: str = "", actor: User | None = None
) -> bool:
    """As `set_outcome`, and tell the match's players."""
    set_outcome(bracket_match.match, outcome, winner, reason)
    notices.announce_outcome(bracket_match.match.tournament, bracket_match, actor)
    return True


def _reopen(match: Match) -> None:
    set_outcome(match, "", None)
    notices.withdraw_outcome(match)


def set_outcome(match: Match, outcome: str, winner: int | None, reason: str = "") -> bool:
    """Save a match's outcome. It returns True, for callers that report whether anything changed."""
    match.outcome, match.winner, match.reason = outcome, winner, reason
    match.save()
    return True


def drop_fight(match: Match, why: Callable[[], str] | None = None) -> bool:
    """Call off the match's fight and unlink it. False if it has begun, and so must stand.

    With no `why` its players are not told, and the caller tells them what became of the match.
    """
    if not match.fight:
        return True
    lock_fight(match.fight)
    if match.fight.status in (*Fight.UNDER_WAY, Fight.Status.CLOSED):
        return False
    if match.fight.status in Fight.UNBEGUN:
        with change_fight(None, match.fight) as locked:
            calling_off.cancel(locked, why, quietly=not why)
    match.fight = None
    match.save()
    return True


def _ready_matches(bracket: Bracket) -> list[BracketMatch]:
    """The open matches that can all have their fights now. A warrior has one tournament fight at a time."""
    busy = bracket.called | {one.warrior_id for one in bracket.contenders if one.warrior.engaged}
    ready = []
    for bracket_match in bracket.bracket_matches:
        pair = {one.warrior_id for one in bracket_match.contenders}
        if bracket_match.is_open and not bracket_match.match.fight and busy.isdisjoint(pair):
            busy |= pair
            ready.append(bracket_match)
    return ready


def _make_fight(tournament: Tournament, bracket_match: BracketMatch) -> None:
    match = bracket_match.match
    match.fight = fight = proposing.create_fight(tournament.campaign, None, tournament.terms)
    match.save()
    entered = [
        _add_contender(fight, one.warrior, side)
        for one, side in zip(bracket_match.contenders, proposing.SIDES, strict=True)
    ]
    with change_fight(None, fight) as locked:
        if all(combatant.accepted for combatant in entered):
            beginning.agree(locked, needs_approval=False)


def _add_contender(fight: Fight, warrior: Warrior, side: str) -> Combatant:
    """Add a warrior to the fight, without items that he can no longer carry, which would block its start."""
    kit = kit_of(warrior)
    kit = replace(kit, **dict.fromkeys(kit_faults(warrior, kit)))
    return add_combatant(fight, Candidate(warrior, kit), side, warrior.owner, accepted=not warrior.owner)


@transaction.atomic
def before_annulment(*, fight: Fight) -> None:
    """Reopen the fight's match, and all that followed from it. It is made again once the caller commits."""
    lock_campaign_by_id(fight.campaign_id)
    tournament = Tournament.objects.filter(matches__fight=fight).first()
    if not tournament:
        return
    lock_tournament(tournament)
    bracket = Bracket(tournament)
    bracket_match = next(
        (
            bracket_match
            for bracket_match in bracket.bracket_matches
            if bracket_match.match.fight_id == fight.pk
        ),
        None,
    )
    if not bracket_match or tournament.status == Tournament.Status.CANCELLED:
        return
    for later in _dependent_matches(bracket, bracket_match):
        if not drop_fight(later, lambda: _("An earlier fight of the tournament was annulled.")):
            message = _("A later match of %(name)s depends on this fight, and has begun.")
            raise ValidationError(message % {"name": tournament}, code="later_match")
        _reopen(later)
    bracket_match.match.fight = None
    _reopen(bracket_match.match)
    tournament.status, tournament.champion, tournament.finished = Tournament.Status.RUNNING, None, None
    tournament.save()
    take_back(tournament.campaign.prizes.filter(tournament_id=tournament.pk))
    notices.announce_running(tournament)
    transaction.on_commit(partial(advance_all, campaign=tournament.campaign))


def _dependent_matches(bracket: Bracket, bracket_match: BracketMatch) -> list[Match]:
    """The matches on the way to the final or, in a round robin, those forfeited by a death in this one."""
    if bracket.tournament.is_knockout:
        return [
            bracket.matches[slot]
            for slot in brackets.later_slots(bracket_match.match.slot, len(bracket.seeded))
        ]
    dead = {one for one in bracket_match.contenders if one.warrior.status == Warrior.Status.DEAD}
    unfought = [
        one for one in bracket.bracket_matches if one.match.outcome in (Outcome.WALKOVER, Outcome.VOID)
    ]
    return [
        one.match
        for one in unfought
        if any(side in dead and side.seed != one.match.winner for side in one.contenders)
    ]
