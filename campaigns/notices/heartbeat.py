"""When each sweep last finished, to within `GRAIN`. While a sweep runs, this is its previous run."""

from datetime import datetime, timedelta

from django.utils import timezone

from campaigns.notices.models import Heartbeat

# So that an idle site does not write to its disk at every sweep.
GRAIN = timedelta(seconds=20)


def last_sweep(name: str) -> datetime | None:
    return Heartbeat.objects.filter(sweep=name).values_list("at", flat=True).first()


def beat(name: str) -> None:
    last, now = last_sweep(name), timezone.now()
    if not last or abs(now - last) >= GRAIN:
        Heartbeat.objects.update_or_create(sweep=name, defaults={"at": now})
