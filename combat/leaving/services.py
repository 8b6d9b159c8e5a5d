"""Ends or hands over open fights when a player leaves or a campaign is archived.

The caller has the transaction, and has checked permission.
"""

from django.db.models import QuerySet

from campaigns.access.locks import lock_campaign_by_id
from campaigns.accounts.models import User
from campaigns.models import Campaign
from combat.challenges.services.duels import cancel, leave
from combat.engine.decisions import Answer, End, Forfeit
from combat.models import Fight, Post
from combat.services.automatic import clear_queued_turn, play_automatic
from combat.services.pipeline import change_fight
from combat.tournaments.progress import advance_after_commit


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

    A fight that was over stands as it ended.
    """
    hand_to_house(campaign=campaign, player=player)
    advance_after_commit(campaign)
    for fight in _open_fights(campaign).filter(combatants__player=player):
        with change_fight(None, fight) as locked:
            leavers = [one for one in locked.combatants if one.player_id == player.pk]
            if fight.status in Fight.UNBEGUN:
                leave(locked, leavers)
                continue
            for combatant in leavers:
                if not locked.state.verdict:
                    locked.add_post(Post.Voice.HOUSE)
                    locked.run(Forfeit(combatant.number))
                    play_automatic(locked)


def abandon_all(*, campaign: Campaign) -> None:
    """Close all of a campaign's open fights. Those being fought are drawn, and challenges are called off."""
    for fight in _open_fights(campaign):
        with change_fight(None, fight) as locked:
            if fight.status in Fight.UNBEGUN:
                cancel(locked)
                continue
            locked.add_post(Post.Voice.HOUSE)
            if not locked.state.verdict:
                locked.run(End())
            assert locked.state.decision
            locked.run(Answer(locked.state.decision.id, locked.state.decision.default))
