"""Moving tournaments on. Every open match ends up with an outcome, a fight, or a fighter who is busy."""

from dataclasses import replace
from functools import partial

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns.access.locks import lock_campaign_by_id
from campaigns.models import Campaign
from combat.challenges.services import duels
from combat.challenges.services.places import Candidate, enter
from combat.models import Combatant, Fight
from combat.models.tournaments import Match, Tournament
from combat.services.pipeline import change_fight, lock_fight
from combat.tournaments import brackets
from combat.tournaments.selectors import Draw, Tie
from warriors.models import Warrior
from warriors.sheets.selectors.numbers import kit_faults, kit_of

Outcome = Match.Outcome


def lock_tournament(tournament: Tournament) -> None:
    lock_campaign_by_id(tournament.campaign_id)
    tournament.refresh_from_db(from_queryset=Tournament.objects.select_for_update())


def advance_all(*, campaign: Campaign) -> None:
    """Safe to call at any time, and any number of times."""
    for tournament in campaign.tournaments.filter(status=Tournament.Status.RUNNING).order_by("pk"):
        advance(tournament)


def advance_after_commit(campaign: Campaign) -> None:
    """A failure is only logged: the worker tries again within a minute."""
    transaction.on_commit(lambda: advance_all(campaign=campaign), robust=True)


@transaction.atomic
def advance(tournament: Tournament) -> None:
    lock_tournament(tournament)
    if tournament.status != Tournament.Status.RUNNING or tournament.campaign.archived:
        return
    draw = Draw(tournament)
    # Results come first, so that no fight is made for a match that an earlier one has decided.
    while _record(draw) or _make_fights(draw):
        draw = Draw(tournament)
    if all(match.outcome for match in draw.matches.values()):
        leader = draw.leader
        tournament.champion = leader.warrior if leader else None
        tournament.status, tournament.finished = Tournament.Status.FINISHED, timezone.now()
        tournament.save()


def _record(draw: Draw) -> bool:
    """Give an outcome to each match that has come to one. True if anything changed."""
    changed = [_record_tie(draw, tie) for tie in draw.ties if tie.is_open]
    return any(changed)


def _record_tie(draw: Draw, tie: Tie) -> bool:
    match, fight = tie.match, tie.match.fight
    if fight and fight.status == Fight.Status.CLOSED:
        if fight.winner:
            winner = tie.pairing.seeds[duels.SIDES.index(fight.winner)]
            return decide(match, Outcome.WON, winner)
        through = brackets.knockout_draw(tie.pairing, draw.gone).winner
        return decide(match, Outcome.DRAWN, through if draw.tournament.is_knockout else None)
    if fight and fight.status in Fight.UNDER_WAY:
        return False
    if result := brackets.unfought(tie.pairing, draw.gone):
        unopposed = Outcome.BYE if None in tie.sides else Outcome.WALKOVER
        if drop_fight(match):
            decide(match, unopposed if result.winner else Outcome.VOID, result.winner)
        return True
    if fight and (fight.status not in Fight.UNBEGUN or _changed_hands(fight)):
        match.called_off += fight.status == Fight.Status.CANCELLED
        drop_fight(match)
        return True
    return False


def _changed_hands(fight: Fight) -> bool:
    waiting = fight.combatants.filter(accepted=False).select_related("warrior")
    return any(one.player_id != one.warrior.owner_id for one in waiting)


def decide(match: Match, outcome: str, winner: int | None, reason: str = "") -> bool:
    match.outcome, match.winner, match.reason = outcome, winner, reason
    match.save()
    return True


def drop_fight(match: Match) -> bool:
    """Call off the match's fight and let go of it. False if it has begun, and so must stand."""
    if not match.fight:
        return True
    lock_fight(match.fight)
    if match.fight.status in (*Fight.UNDER_WAY, Fight.Status.CLOSED):
        return False
    if match.fight.status in Fight.UNBEGUN:
        with change_fight(None, match.fight) as locked:
            duels.cancel(locked)
    match.fight = None
    match.save()
    return True


def _make_fights(draw: Draw) -> bool:
    """A warrior is called to one tournament fight at a time. True if any was made."""
    called = Combatant.objects.filter(
        fight__match__tournament__campaign=draw.tournament.campaign_id, fight__status__in=Fight.OPEN
    )
    busy = set(called.values_list("warrior", flat=True))
    busy |= {one.warrior_id for one in draw.contenders if one.warrior.engaged}
    made = False
    for tie in draw.ties:
        pair = {one.warrior_id for one in tie.contenders}
        if tie.is_open and not tie.match.fight and busy.isdisjoint(pair):
            busy |= pair
            made |= _make_fight(draw.tournament, tie)
    return made


def _make_fight(tournament: Tournament, tie: Tie) -> bool:
    try:
        with transaction.atomic():
            fight = duels.create_fight(tournament.campaign, None, tournament.terms)
            entered = [
                _call(fight, one.warrior, side) for one, side in zip(tie.contenders, duels.SIDES, strict=True)
            ]
            with change_fight(None, fight) as locked:
                if all(combatant.accepted for combatant in entered):
                    duels.agree(locked, needs_approval=False)
    except ValidationError:
        # Another fight took a house warrior just now. Its closing brings us back here.
        return False
    tie.match.fight = fight
    tie.match.save()
    return True


def _call(fight: Fight, warrior: Warrior, side: str) -> Combatant:
    """He leaves behind whatever he can no longer carry, which would keep the fight from beginning."""
    kit = kit_of(warrior)
    kit = replace(kit, **dict.fromkeys(kit_faults(warrior, kit)))
    return enter(fight, Candidate(warrior, kit), side, warrior.owner, accepted=not warrior.owner)


@transaction.atomic
def before_annulment(*, fight: Fight) -> None:
    """Reopen the fight's match, and all that followed from it. It is made again once the caller commits."""
    lock_campaign_by_id(fight.campaign_id)
    tournament = Tournament.objects.filter(matches__fight=fight).first()
    if not tournament:
        return
    lock_tournament(tournament)
    draw = Draw(tournament)
    tie = next((tie for tie in draw.ties if tie.match.fight_id == fight.pk), None)
    if not tie or tournament.status == Tournament.Status.CANCELLED:
        return
    for later in _dependent(draw, tie):
        if not drop_fight(later):
            message = _("A later match of %(name)s depends on this fight, and has begun.")
            raise ValidationError(message % {"name": tournament}, code="later_match")
        decide(later, "", None)
    tie.match.fight = None
    decide(tie.match, "", None)
    tournament.status, tournament.champion, tournament.finished = Tournament.Status.RUNNING, None, None
    tournament.save()
    transaction.on_commit(partial(advance_all, campaign=tournament.campaign))


def _dependent(draw: Draw, tie: Tie) -> list[Match]:
    """The way to the final; or in a round robin, the matches that a death in this one gave away."""
    if draw.tournament.is_knockout:
        return [draw.matches[slot] for slot in brackets.onward(tie.match.slot, len(draw.seeded))]
    dead = {one for one in tie.contenders if one.warrior.status == Warrior.Status.DEAD}
    unfought = [one for one in draw.ties if one.match.outcome in (Outcome.WALKOVER, Outcome.VOID)]
    return [
        one.match
        for one in unfought
        if any(side in dead and side.seed != one.match.winner for side in one.contenders)
    ]
