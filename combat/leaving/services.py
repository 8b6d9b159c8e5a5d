"""Ends or hands over open fights when a player leaves, he loses a warrior, or a campaign is archived.

The caller has the transaction, and has checked permission.
"""

from functools import partial

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns.access.locks import lock_campaign_by_id
from campaigns.accounts.models import User
from campaigns.models import Campaign
from combat.challenges.services.calling_off import cancel, leave
from combat.engine.decisions import Answer, End, Forfeit
from combat.models import Combatant, Fight, Post
from combat.services.automatic import clear_queued_turn, play_automatic
from combat.services.locked_fight import LockedFight
from combat.services.pipeline import change_fight
from combat.tournaments.progress import advance_after_commit
from warriors.models import Change, Warrior


def _open_fights(campaign: Campaign) -> QuerySet[Fight]:
    """Read under the campaign's lock, so that each is still open when its turn comes."""
    lock_campaign_by_id(campaign.pk)
    return campaign.fights.filter(status__in=Fight.OPEN).distinct().order_by("pk")


def hand_to_house(*, campaign: Campaign, player: User) -> None:
    """Return to automatic play the house warriors of somebody who is no longer a referee."""
    for fight in _open_fights(campaign).filter(combatants__player=player, combatants__house=True):
        with change_fight(None, fight) as locked:
            taken = [one for one in locked.combatants if one.house and one.player_id == player.pk]
            for combatant in taken:
                combatant.player, combatant.preferences, combatant.accepted = None, {}, True
                combatant.orders = []
                combatant.save(update_fields=["player", "preferences", "accepted", "orders"])
                clear_queued_turn(combatant)
            if locked.part.awaited in taken:
                locked.allow_automatic_answer()


def forfeit_all(*, campaign: Campaign, player: User) -> None:
    """Forfeit a leaving player's fights, and withdraw from those not begun.

    A fight that was over stands as it ended, and so does a death, which a forfeit would keep off the sheet.
    """
    hand_to_house(campaign=campaign, player=player)
    advance_after_commit(campaign)
    for fight in _open_fights(campaign).filter(combatants__player=player):
        with change_fight(None, fight) as locked:
            leavers = [one for one in locked.combatants if one.player_id == player.pk]
            if fight.status in Fight.UNBEGUN:
                leave(locked, leavers, _why_left)
                continue
            locked.why_ended = _why_left
            for combatant in leavers:
                is_out = locked.state.fighters[combatant.number].status in ("dead", "absent")
                if not locked.state.verdict and not is_out:
                    locked.add_post(Post.Voice.HOUSE)
                    locked.run(Forfeit(combatant.number))
                    play_automatic(locked)


def _why_left() -> str:
    return _("A player in it no longer plays in this campaign.")


def settle_challenges(warrior: Warrior, change: Change.Kind) -> None:
    """Deal with the challenges of a warrior who has changed hands, retired or died.

    One that he has yet to answer goes to his new player. He leaves the others. A tournament remakes or
    awards its own fights.
    """
    advance_after_commit(warrior.campaign)
    pending = Fight.objects.filter(status=Fight.Status.PROPOSED, combatants__warrior=warrior, match=None)
    for fight in pending.order_by("pk"):
        with change_fight(None, fight) as locked:
            combatant = next(one for one in locked.combatants if one.warrior_id == warrior.pk)
            if change == Change.Kind.TRANSFERRED and _may_take_over(locked, combatant, warrior.owner):
                combatant.player, combatant.phrase, combatant.preferences = warrior.owner, "", {}
                combatant.save(update_fields=["player", "phrase", "preferences"])
                fight.waiting_since = timezone.now()
            else:
                leave(locked, [combatant], partial(_why_gone, warrior, change))


def _may_take_over(locked: LockedFight, combatant: Combatant, owner: User | None) -> bool:
    """Whether the place was only offered to the warrior, and his new player has none in the fight."""
    fight = locked.fight
    offered = not (combatant.accepted or fight.confirms_rival) and combatant.player_id != fight.proposer_id
    return offered and owner is not None and all(one.player != owner for one in locked.combatants)


def _why_gone(warrior: Warrior, change: Change.Kind) -> str:
    reasons = {Change.Kind.RETIRED: _("%(name)s has retired."), Change.Kind.DIED: _("%(name)s has died.")}
    return reasons.get(change, _("%(name)s has changed hands.")) % {"name": warrior}


def _why_archived() -> str:
    return _("The campaign has been archived.")


def abandon_all(*, campaign: Campaign) -> None:
    """Close all of a campaign's open fights. Those being fought are drawn, and challenges are called off."""
    for fight in _open_fights(campaign):
        with change_fight(None, fight) as locked:
            if fight.status in Fight.UNBEGUN:
                cancel(locked, _why_archived)
                continue
            locked.why_ended = _why_archived
            locked.add_post(Post.Voice.HOUSE)
            if not locked.state.verdict:
                locked.run(End())
            assert locked.state.decision
            locked.run(Answer(locked.state.decision.id, locked.state.decision.default))
