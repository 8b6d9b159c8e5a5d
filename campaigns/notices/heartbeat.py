"""Records when each of the worker's sweeps last finished, to within `WRITE_INTERVAL`."""

from datetime import datetime, timedelta

from django.utils import timezone

from campaigns.notices.models import Heartbeat
from campaigns.sql.rows import row_where

# So that an idle site does not write to its disk at every sweep.
WRITE_INTERVAL = timedelta(seconds=20)


def last_sweep(name: str) -> datetime | None:
    """Return when the sweep last finished. While it runs, that is its previous run."""
    beat = row_where(Heartbeat, "sweep", name)
    return beat.at if beat else None


def record_heartbeat(name: str) -> None:
    last, now = last_sweep(name), timezone.now()
    if not last or abs(now - last) >= WRITE_INTERVAL:
        beat = Heartbeat(sweep=name, at=now)
        Heartbeat.objects.bulk_create(
            [beat], update_conflicts=True, update_fields=["at"], unique_fields=["sweep"]
        )
