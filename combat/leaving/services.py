"""Fights whose people are going. The caller has the transaction, and has checked permission."""

from collections.abc import Iterator

from django.db.models import QuerySet

from campaigns.accounts.models import User
from campaigns.models import Campaign
from combat.challenges.services.duels import cancel, leave
from combat.engine.decisions import Answer, End, Forfeit
from combat.models import Fight, Post
from combat.services.automatic import carry_on
from combat.services.freed import advance_tournaments
from combat.services.locked_fight import Table


def _tables(fights: QuerySet[Fight]) -> Iterator[Table]:
    for fight in fights.filter(status__in=Fight.OPEN).distinct().order_by("pk"):
        table = Table(None, fight)
        if fight.status in Fight.OPEN:
            yield table
        table.save()


def hand_to_house(*, campaign: Campaign, player: User) -> None:
    """The house takes over its warriors from somebody who is no longer a referee."""
    for table in _tables(campaign.fights.filter(combatants__player=player, combatants__house=True)):
        taken = [one for one in table.combatants if one.house and one.player_id == player.pk]
        for combatant in taken:
            combatant.player, combatant.preferences, combatant.accepted = None, {}, True
            combatant.orders = []
            combatant.save(update_fields=["player", "preferences", "accepted", "orders"])
            table.unqueue(combatant)
        if table.part.awaited in taken:
            table.put_to_someone = None
            carry_on(table)


def forfeit_all(*, campaign: Campaign, player: User) -> None:
    """A fight that was over already stands as it ended."""
    hand_to_house(campaign=campaign, player=player)
    advance_tournaments(campaign)
    for table in _tables(campaign.fights.filter(combatants__player=player)):
        his = [one for one in table.combatants if one.player_id == player.pk]
        if table.fight.status in Fight.UNBEGUN:
            leave(table, his)
            continue
        for combatant in his:
            if not table.state.verdict:
                table.write(Post.Voice.HOUSE)
                table.run(Forfeit(combatant.number))
                carry_on(table)


def abandon_all(*, campaign: Campaign) -> None:
    """Those still being fought are drawn, and all are closed."""
    for table in _tables(campaign.fights.all()):
        if table.fight.status in Fight.UNBEGUN:
            cancel(table)
            continue
        table.write(Post.Voice.HOUSE)
        if not table.state.verdict:
            table.run(End())
        assert table.state.decision
        table.run(Answer(table.state.decision.id, table.state.decision.default))
        carry_on(table)
