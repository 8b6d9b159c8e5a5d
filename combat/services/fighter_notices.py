"""What a player is told about his own fighter: a death, a missed deadline, an order that failed."""

from functools import partial
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaigns.accounts.models import User
from campaigns.notices.models import Kind
from campaigns.notices.services.notify import tell, withdraw_notices
from combat.engine.closing import leaves_marks
from combat.engine.state import Fighter
from combat.models import Combatant, Fight, Post
from combat.models.deadlines import TELL, Deadlines
from combat.narration.clock import clock_act
from combat.narration.orders import OBSTACLES, why_order_failed
from combat.policies import standing_orders
from combat.selectors import news
from combat.selectors.fights import Part


class Fate(NamedTuple):
    """What has befallen a fighter that his player must hear of, however the fight goes on."""

    dead: bool = False
    misses: int = 0


def fates_in(part: Part) -> dict[int, Fate]:
    """Each fighter's fate, by his number."""
    pairs = zip(part.combatants, part.state.fighters, strict=False)
    return {combatant.number: _fate(part, combatant, fighter) for combatant, fighter in pairs}


def _fate(part: Part, combatant: Combatant, fighter: Fighter) -> Fate:
    if _dies(part, fighter):
        return Fate(dead=part.fight.status != Fight.Status.ANNULLED)
    return Fate(misses=combatant.misses if part.fight.status == Fight.Status.LIVE else 0)


def _dies(part: Part, fighter: Fighter) -> bool:
    return fighter.status == "dead" and leaves_marks(part.state, fighter)


def announce_fates(part: Part, before: dict[int, Fate]) -> None:
    """Tell each player whose fighter's fate has changed, and take back what is no longer so."""
    for number, fate in fates_in(part).items():
        if fate == before.get(number, Fate()):
            continue
        fighter = part.combatants[number]
        key = f"fate:{fighter.pk}"
        withdraw_notices(key)
        players, campaign = [fighter.player], part.fight.campaign
        if fate.dead and not fighter.house:
            how = partial(_how_he_died, part, number)
            tell(
                players, Kind.DIED, campaign, key, part.fight.get_absolute_url(), name=fighter.name, news=how
            )
        elif fate.misses and (post := _last_miss(fighter)):
            what = partial(_what_the_clock_did, post, fighter)
            path = post.get_absolute_url()
            tell(players, Kind.MISSED, campaign, key, path, name=news.title_of(part), news=what)


def _how_he_died(part: Part, number: int) -> str:
    fight, slayer = news.title_of(part)(), part.state.fighters[number].felled_by
    if slayer is None or slayer == number:
        return _("Fell in this fight: %(fight)s.") % {"fight": fight}
    return _("Slain by %(slayer)s in this fight: %(fight)s.") % {
        "fight": fight,
        "slayer": part.combatants[slayer],
    }


def _last_miss(fighter: Combatant) -> Post | None:
    missed = Post.objects.filter(combatant=fighter, act__in=(Post.Act.CLOCK, Post.Act.TIMEOUT))
    return missed.order_by("number").last()


def _what_the_clock_did(post: Post, fighter: Combatant) -> str:
    lines = [clock_act(post, fighter)]
    if (left := post.about or 0) > 1:
        warning = ngettext(
            "Missing %(count)d more deadline running forfeits the fight.",
            "Missing %(count)d more deadlines running forfeits the fight.",
            left,
        )
        lines.append(warning % {"count": left})
    return "\n".join(lines)


def private_lines(part: Part, user: User) -> str:
    """What only this player may read beside his turn: orders that failed, and a forfeit that threatens."""
    own = {one.number for one in part.combatants if one.player_id == user.pk}
    lines = [
        _("The parry that you fixed was not possible, so your warrior reacted by reflex. %(why)s")
        % {"why": OBSTACLES[obstacle]}
        for post in news.recap_posts(part)
        for number, obstacle in post.fallbacks
        if number in own and obstacle in OBSTACLES
    ]
    fighter = part.awaited
    if fighter and fighter.number in own and part.fight.waits_for_id == user.pk:
        reading = standing_orders.evaluate(part.state, fighter.standing_orders, fighter.queued_action)
        if reading and reading.failed:
            lines.append(why_order_failed(reading.failed))
        if fighter.misses and part.fight.due and _next_miss_forfeits(part.fight, fighter):
            lines.append(_("If you miss this deadline too, you forfeit the fight."))
    return "\n".join(dict.fromkeys(lines))


def _next_miss_forfeits(fight: Fight, fighter: Combatant) -> bool:
    deadlines = Deadlines.of(fight.campaign)
    return deadlines.on_turn != TELL and 0 < deadlines.misses <= fighter.misses + 1


def revival_lines(part: Part) -> str:
    """The lines of an annulment's notice that say whose death it takes back."""
    dead = [part.combatants[one.id] for one in part.state.fighters if _dies(part, one)]
    return "\n".join(_("The death of %(name)s is undone.") % {"name": one} for one in dead)
