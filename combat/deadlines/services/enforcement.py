"""What the clock does. Each act looks at the due time again under the fight's lock, so none happens twice."""

import logging
from datetime import datetime

from django.db import transaction
from django.db.models import Q

from campaigns.access.locks import lock_campaign_by_id
from campaigns.notices.models import Kind
from combat.challenges.services import duels
from combat.deadlines.selectors import deadlines_of, timed_fights
from combat.deadlines.services.outages import make_up_for_outage
from combat.engine.decisions import Answer, Forfeit, Option
from combat.models import Fight, Post
from combat.models.deadlines import ALLOW, TELL, Deadlines
from combat.models.tournaments import Match, Tournament
from combat.policies import preferences
from combat.services import notices
from combat.services.automatic import carry_on
from combat.services.locked_fight import Table, at_table
from combat.tournaments.progress import decide
from combat.tournaments.selectors import Draw

logger = logging.getLogger(__name__)


def enforce_deadlines() -> None:
    now = make_up_for_outage()
    pending = Q(due__lte=now, overdue=False) | Q(remind_at__lte=now)
    for pk in list(timed_fights().filter(pending).order_by("due").values_list("pk", flat=True)):
        try:
            attend(Fight.objects.get(pk=pk), now)
        except Exception:
            logger.exception("The clock of fight %s could not be attended to", pk)


@transaction.atomic
def attend(fight: Fight, now: datetime) -> None:
    """A match that lapses is decided, so its tournament is locked, and before the fight."""
    lock_campaign_by_id(fight.campaign_id)
    tournament = Tournament.objects.select_for_update(of=["self"]).filter(matches__fight=fight).first()
    with at_table(None, fight) as table:
        if fight.status not in Fight.OPEN:
            return
        if fight.due and fight.due <= now and not fight.overdue:
            fight.remind_at = None
            _expire(table, deadlines_of(fight.campaign), tournament)
        elif fight.remind_at and fight.remind_at <= now:
            fight.remind_at = None
            _remind(table)


def _remind(table: Table) -> None:
    fight = table.fight
    asked = [one for one in table.combatants if not one.accepted]
    if fight.waits_for_referee or any(not one.player for one in asked):
        notices.tell_referees(fight, Kind.REMINDER)
    for user in {fight.waits_for, *(one.player for one in asked)}:
        if user:
            notices.remind(fight, user)


def _expire(table: Table, deadlines: Deadlines, tournament: Tournament | None) -> None:
    fight = table.fight
    matter = _matter(table)
    wanted = getattr(deadlines, f"on_{matter}")
    if wanted == TELL:
        fight.overdue = True
        notices.tell_referees(fight)
    elif matter == "challenge":
        _lapse(table, tournament)
    elif matter == "approval":
        # A match that was called off would only be made again, and wait for the same referee.
        _approve_or_call_off(table, approve=wanted == ALLOW or bool(tournament))
    elif matter == "dispute":
        _let_stand(table)
    elif matter == "turn":
        _miss(table, deadlines.misses)
    else:
        _rule(table, Option("accept" if wanted == ALLOW else "refuse") if matter == "proposal" else None)


def _matter(table: Table) -> str:
    fight = table.fight
    if fight.status in Fight.UNBEGUN:
        return "challenge" if fight.status == Fight.Status.PROPOSED else "approval"
    if fight.dispute_id:
        return "dispute"
    if table.part.awaited:
        return "turn"
    return {"complex_action": "proposal", "close": "close"}.get(table.question, "ruling")


def _miss(table: Table, limit: int) -> None:
    fighter = table.part.awaited
    assert fighter
    fighter.misses += 1
    if table.question == "turn":
        # It was not possible, or he would not have been asked. Its prose waits on his next form.
        fighter.queued = None
    fighter.save(update_fields=["misses", "queued"])
    if 0 < limit <= fighter.misses:
        table.write(Post.Voice.HOUSE, fighter, act=Post.Act.TIMEOUT)
        table.run(Forfeit(fighter.number))
        carry_on(table)
        return
    left = limit - fighter.misses if limit else 0
    post = table.write(Post.Voice.HOUSE, fighter, act=Post.Act.CLOCK, about=left)
    while decision := table.state.decision:
        table.run(Answer(decision.id, preferences.preferred(table.state, fighter.preferences)))
        carry_on(table)
        # The choices that follow from one action are part of the same miss.
        after = table.state.decision
        his = after and after.who == fighter.number and after.kind in preferences.ASKED_AT_ONCE
        if not his or table.post is not post:
            return


def _rule(table: Table, option: Option | None) -> None:
    decision = table.state.decision
    assert decision
    table.write(Post.Voice.HOUSE, act=Post.Act.CLOCK)
    table.run(Answer(decision.id, option or decision.default))
    carry_on(table)


def _let_stand(table: Table) -> None:
    """It cannot be disputed again, or one player could hold the fight for ever. It can still be undone."""
    fight = table.fight
    assert fight.dispute
    about, fight.dispute = fight.dispute.about, None
    fight.posts.filter(number=about).update(dismissed=True)
    table.write(Post.Voice.HOUSE, kind=Post.Kind.NOTICE, act=Post.Act.UNHEARD, about=about)


def _approve_or_call_off(table: Table, approve: bool) -> None:
    if approve and duels.can_begin(table):
        table.write(Post.Voice.HOUSE, act=Post.Act.CLOCK)
        duels.begin(table)
    else:
        _lapse(table, None)


def _lapse(table: Table, tournament: Tournament | None) -> None:
    """A match goes to whoever confirmed it. If neither did, both lose."""
    table.write(Post.Voice.HOUSE, kind=Post.Kind.NOTICE, act=Post.Act.LAPSED)
    duels.cancel(table)
    if not tournament:
        return
    came = {one.warrior_id for one in table.combatants if one.accepted}
    busy = {one.warrior_id for one in table.combatants if one.warrior.engaged}
    if came & busy:
        # He confirmed and then went into another fight, which kept his rival from confirming.
        came = {one.warrior_id for one in table.combatants} - busy
    for tie in Draw(tournament).ties:
        if tie.is_open and tie.match.fight_id == table.fight.pk:
            winner = next((one.seed for one in tie.contenders if one.warrior_id in came), None)
            decide(tie.match, Match.Outcome.AWARDED if winner else Match.Outcome.VOID, winner)
