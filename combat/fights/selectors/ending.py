"""How a finished fight ended: who won, by which blow, and what it left on each fighter."""

from dataclasses import dataclass

from django.db.models import F, Q

from combat.engine import events as ev
from combat.models import Combatant, Event, Post
from combat.selectors.fights import Part
from combat.selectors.sides import DUEL
from warriors.models import Change, Warrior

_MARKS = (Change.Kind.INJURED, Change.Kind.EXPERIENCE)


@dataclass(frozen=True)
class DecisiveBlow:
    """`events` run from the start of the post to the damage, and the fall if one followed."""

    post: Post
    events: list[ev.Event]
    won_the_fight: bool


def decisive_blow(part: Part) -> DecisiveBlow | None:
    """The blow that felled the last loser or drew first blood, or else the hardest that a loser took."""
    verdict, fighters = part.state.verdict, part.state.fighters
    if not verdict:
        return None
    stands = Q(post__voided_by=None) | Q(sequence__lte=F("post__stands_to"))
    rows = Event.objects.filter(stands, fight=part.fight, data__contains=ev.DamageDealt.__name__)
    blows = [
        (sequence, post, event)
        for sequence, post, data in rows.order_by("sequence").values_list("sequence", "post", "data")
        if isinstance(event := ev.decode(data), ev.DamageDealt)
        and event.damage
        and part.combatants[event.blow.on].side != verdict.winner
    ]
    if not blows:
        return None
    fallen = fighters[blows[-1][2].blow.on].status in ("unconscious", "coma", "dead")
    won = verdict.winner is not None and (
        verdict.ending == "first_blood" or (verdict.ending == "last_standing" and fallen)
    )
    sequence, post, _event = blows[-1] if won else max(blows, key=lambda blow: blow[2].damage)
    told = Event.objects.filter(post=post, sequence__lte=sequence + 1).order_by("sequence")
    return DecisiveBlow(Post.objects.get(pk=post), [ev.decode(one.data) for one in told], won)


def marks_left(part: Part) -> dict[int, list[Change]]:
    """By warrior, the injuries and experience that closing the fight wrote on the sheets."""
    found: dict[int, list[Change]] = {one.warrior_id: [] for one in part.combatants}
    changes = Change.objects.filter(warrior__in=found, fight_id=part.fight.pk, kind__in=_MARKS)
    for change in changes.select_related("warrior__campaign"):
        found[change.warrior_id].append(change)
    return found


def rematch(part: Part) -> tuple[Combatant, Combatant] | None:
    """The viewer's fighter and the rival, if this was a duel and one could challenge the other again."""
    if len(part.combatants) != DUEL or len(part.interested) != 1 or part.seat.campaign.archived:
        return None
    own = part.interested[0]
    rival = part.combatants[1 - own.number]
    able = all(one.warrior.status == Warrior.Status.ACTIVE for one in (own, rival))
    played = rival.warrior.house or rival.warrior.owner_id not in (None, part.viewer.pk)
    return (own, rival) if able and played and own.warrior.owner_id == part.viewer.pk else None
