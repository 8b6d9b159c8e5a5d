"""Records when each of the worker's periodic jobs (sweeps) last finished, to within `WRITE_INTERVAL`."""

from datetime import datetime, timedelta

from django.utils import timezone

from campaigns.notices.models import Heartbeat

# So that an idle site does not write to its disk at every sweep.
WRITE_INTERVAL = timedelta(seconds=20)


def last_sweep(name: str) -> datetime | None:
    """Return when the sweep last finished. While it runs, that is its previous run."""
    return Heartbeat.objects.filter(sweep=name).values_list("at", flat=True).first()


def record_heartbeat(name: str) -> None:
    last, now = last_sweep(name), timezone.now()
    if not last or abs(now - last) >= WRITE_INTERVAL:
        Heartbeat.objects.update_or_create(sweep=name, defaults={"at": now})
