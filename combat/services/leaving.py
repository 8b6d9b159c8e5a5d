"""Fights whose people are going. The caller has the transaction, and has checked permission."""

from collections.abc import Iterator

from django.db.models import QuerySet

from campaigns.accounts.models import User
from campaigns.models import Campaign
from combat.engine.decisions import Answer, End, Forfeit
from combat.models import Fight, Post
from combat.services.automatic import carry_on
from combat.services.challenges import cancel
from combat.services.table import Table


def _begun(fights: QuerySet[Fight]) -> Iterator[Table]:
    """Each open fight that has begun. The rest are called off."""
    for fight in fights.filter(status__in=Fight.OPEN).distinct().order_by("pk"):
        table = Table(None, fight)
        if fight.status in Fight.UNBEGUN:
            cancel(table)
        elif fight.status in Fight.UNDER_WAY:
            yield table
        table.save()


def forfeit_all(*, campaign: Campaign, player: User) -> None:
    """A fight that was over already stands as it ended."""
    for table in _begun(campaign.fights.filter(combatants__player=player)):
        for combatant in table.combatants:
            if combatant.player_id == player.pk and not table.state.verdict:
                table.write(Post.Voice.HOUSE)
                table.run(Forfeit(combatant.number))
                carry_on(table)


def abandon_all(*, campaign: Campaign) -> None:
    """Those still being fought are drawn, and all are closed."""
    for table in _begun(campaign.fights.all()):
        table.write(Post.Voice.HOUSE)
        if not table.state.verdict:
            table.run(End())
        assert table.state.decision
        table.run(Answer(table.state.decision.id, table.state.decision.default))
        carry_on(table)
