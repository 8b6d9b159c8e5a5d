"""Extends deadlines by the time that the site was down, once, before any deadline is enforced."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from campaigns.access.locks import lock_campaign_by_id
from campaigns.notices.heartbeat import WRITE_INTERVAL, last_sweep, record_heartbeat
from combat.deadlines.selectors import timed_fights
from combat.models.deadlines import Rhythm
from combat.services.notices import announce_delay
from combat.services.revisions import mark_changed

SWEEP = "deadlines"
SHORTEST_OUTAGE = timedelta(minutes=10)
MIN_TIME_AFTER_OUTAGE = timedelta(hours=1)
GAPS_KEPT = 2


def make_up_for_outage() -> datetime:
    """Extend deadlines after an outage, and return the moment up to which they may be enforced.

    The heartbeat moves in the same transaction as the clocks, so a second worker finds no gap.
    """
    now, last = timezone.now(), last_sweep(SWEEP)
    if last and now - last < WRITE_INTERVAL:
        return now
    with transaction.atomic():
        rhythm, _created = Rhythm.objects.select_for_update().get_or_create(pk=1)
        now, last = timezone.now(), last_sweep(SWEEP)
        if not last or _is_outage(now - last, rhythm.gaps):
            _extend_deadlines(last, now)
        if last and now - last >= WRITE_INTERVAL:
            rhythm.gaps = [*rhythm.gaps, (now - last).total_seconds()][-GAPS_KEPT:]
            rhythm.save()
        record_heartbeat(SWEEP)
    return now


def _is_outage(gap: timedelta, earlier: list[float]) -> bool:
    """Whether a gap between sweeps was an outage.

    A gap that is not much longer than the last two is the schedule of a worker run now and then.
    """
    alike = sum(seconds * 1.5 >= gap.total_seconds() for seconds in earlier)
    return gap > SHORTEST_OUTAGE and alike < GAPS_KEPT


def _extend_deadlines(last: datetime | None, now: datetime) -> None:
    """Add the lost time to every running clock.

    Before the first sweep nobody was told of anything, so none of that time counts.
    """
    running = timed_fights().filter(due__isnull=False, overdue=False, clock_since__lt=now - SHORTEST_OUTAGE)
    for campaign_id in sorted(set(running.values_list("campaign", flat=True))):
        lock_campaign_by_id(campaign_id)
    for fight in running.select_for_update(of=["self"]).defer("snapshot").order_by("pk"):
        assert fight.due
        assert fight.clock_since
        lost = now - max(last or fight.clock_since, fight.clock_since)
        delay = max(lost, now + MIN_TIME_AFTER_OUTAGE - fight.due)
        fight.due += delay
        if fight.remind_at:
            fight.remind_at += delay
        fight.save(update_fields=["due", "remind_at"])
        mark_changed(fight)
        announce_delay(fight)
