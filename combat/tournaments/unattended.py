"""The worker's sweep that makes the fights which a request left to it, and plays those of the house."""

import logging
import time

from campaigns.access.locks import yielding_to_requests
from combat.models.tournaments import Tournament
from combat.orders.services import play_unattended
from combat.tournaments.progress import advance

MAX_SWEEP_SECONDS = 60

logger = logging.getLogger(__name__)


def make_unattended_fights() -> None:
    """Give each tournament one fight in turn, each in its own transaction, until none is left to make."""
    deadline = time.monotonic() + MAX_SWEEP_SECONDS
    waiting = Tournament.objects.filter(
        unattended=True, status=Tournament.Status.RUNNING, campaign__archived=False
    )
    failed: list[int] = []
    while time.monotonic() < deadline and (tournaments := list(waiting.exclude(pk__in=failed))):
        for tournament in tournaments:
            try:
                with yielding_to_requests():
                    advance(tournament, by_worker=True)
            except Exception:
                logger.exception("Could not make the next fight of tournament %s", tournament.pk)
                failed.append(tournament.pk)
        play_unattended()
