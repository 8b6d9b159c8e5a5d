"""The worker's sweeps: the tasks that it repeats.

Each must be safe to run twice at once, and to kill.
"""

import logging
import threading
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta

from django.db import Error, connection
from django.utils import timezone

from campaigns.jobs import running as jobs
from campaigns.models import Campaign
from campaigns.notices.heartbeat import last_sweep, record_heartbeat
from campaigns.notices.services.alerts import queue_alerts
from campaigns.notices.services.letter_delivery import send_letters_due
from campaigns.notices.services.mail_delivery import send_mail_due
from campaigns.notices.services.push_delivery import push_due
from campaigns.notices.services.webhook_delivery import post_due
from combat.deadlines.services import outages
from combat.deadlines.services.enforcement import enforce_deadlines
from combat.fights.services.lapsed_pauses import resume_lapsed_pauses
from combat.models.tournaments import Tournament
from combat.orders.services import play_unattended
from combat.services.snapshots import rebuild_outdated_snapshots
from combat.simulator.services import run_simulations
from combat.tournaments.progress import advance_all
from combat.tournaments.unattended import make_unattended_fights
from palestra.hosting.backups import schedule as backups
from palestra.hosting.tidying import tidy
from palestra.search.services import index_queued

SECONDS_AFTER_A_FAILURE = 30
STALLED_AFTER = timedelta(minutes=5)
SERVER_DOWN_AFTER = timedelta(minutes=2)

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Sweep:
    """A task that the worker repeats, and the pause between its runs."""

    name: str
    run: Callable[[], object]
    seconds_apart: float


def advance_tournaments() -> None:
    """Advance every running tournament.

    Closing a fight already does so: this catches up when a process died in between.
    """
    running = Campaign.objects.filter(archived=False, tournaments__status=Tournament.Status.RUNNING)
    for campaign in running.distinct():
        try:
            advance_all(campaign=campaign)
        except Exception:
            logger.exception("Could not advance the tournaments of campaign %s", campaign.pk)


# Those that move fights come first, so that a single pass also sends what they cause.
SWEEPS = [
    Sweep("pauses", resume_lapsed_pauses, 30),
    Sweep(outages.SWEEP, enforce_deadlines, 30),
    Sweep("orders", play_unattended, 2),
    Sweep("tournaments", advance_tournaments, 60),
    Sweep("matches", make_unattended_fights, 1),
    Sweep("letters", send_letters_due, 1),
    Sweep("mail", send_mail_due, 2),
    Sweep("alerts", queue_alerts, 1),
    Sweep("push", push_due, 1),
    Sweep("webhooks", post_due, 1),
    Sweep("simulations", run_simulations, 1),
    Sweep(jobs.SWEEP, jobs.run_jobs, 1),
    Sweep("search", index_queued, 5),
    Sweep("snapshots", rebuild_outdated_snapshots, 60),
    Sweep(backups.SWEEP, backups.back_up_if_due, 30),
    Sweep("tidying", tidy, 60),
]
# The worker that `serve` keeps ends with it, so its heartbeat tells the others that the site is up.
SERVER_HEARTBEAT = Sweep("server", lambda: None, 30)


def run_sweep_if_site_up(sweep: Sweep) -> bool:
    """Run a sweep, but skip deadlines while every server is down.

    Their heartbeat then stops too, so players get the lost time back.
    """
    if sweep.name == outages.SWEEP:
        try:
            served = last_sweep(SERVER_HEARTBEAT.name)
        except Error:
            logger.exception("Could not tell whether a server is up")
            return False
        if served and timezone.now() - served > SERVER_DOWN_AFTER:
            return True
    return run_sweep(sweep)


def run_sweep(sweep: Sweep) -> bool:
    """Run a sweep and record its heartbeat. Log any failure, and return whether it succeeded."""
    try:
        sweep.run()
        record_heartbeat(sweep.name)
    except Exception:
        logger.exception("The sweep of %s failed", sweep.name)
        return False
    return True


def sweep_once() -> list[str]:
    """Run every sweep in turn, and return the names of those that failed."""
    return [sweep.name for sweep in SWEEPS if not run_sweep(sweep)]


def start(stop: threading.Event, *, beside_server: bool) -> list[threading.Thread]:
    """Start a thread for each sweep, so that a slow one delays no other."""
    sweeps, run = (
        ([SERVER_HEARTBEAT, *SWEEPS], run_sweep) if beside_server else (SWEEPS, run_sweep_if_site_up)
    )
    threads = [threading.Thread(target=_repeat, args=(run, sweep, stop), daemon=True) for sweep in sweeps]
    for thread in threads:
        thread.start()
    return threads


def _repeat(run: Callable[[Sweep], bool], sweep: Sweep, stop: threading.Event) -> None:
    while not stop.is_set():
        if run(sweep):
            stop.wait(sweep.seconds_apart)
        else:
            connection.close()
            stop.wait(SECONDS_AFTER_A_FAILURE)
    connection.close()


def stalled_sweeps() -> list[str]:
    """Return the names of the sweeps that no worker has finished lately."""
    since = timezone.now() - STALLED_AFTER
    return [sweep.name for sweep in SWEEPS if (last_sweep(sweep.name) or since) <= since]
