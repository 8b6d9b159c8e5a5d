"""`palestra worker`: runs the sweeps."""

import os
import signal
import sys
import threading
import time
from argparse import SUPPRESS, ArgumentParser
from contextlib import nullcontext
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import connection

from palestra.hosting import worker
from palestra.hosting.backups.upgrade import needs_migrating
from palestra.hosting.sharing.agreement import joining_the_others

SECONDS_TO_FINISH = 2
# After each query a thread waits this long for one that is computing, perhaps with the write lock in hand.
SECONDS_A_THREAD_RUNS = 0.0005


class Command(BaseCommand):
    help = "Send mail and webhooks, and act on whatever has fallen due. `serve` runs one by itself."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--once", action="store_true", help="Sweep once, and exit.")
        parser.add_argument("--parent", type=int, help=SUPPRESS)

    def handle(self, *args: Any, **options: Any) -> None:
        self.require_tables()
        # The server that started it has joined already.
        with nullcontext() if options["parent"] else joining_the_others():
            if not options["once"]:
                self.keep_sweeping(options["parent"])
            elif failed := worker.sweep_once():
                raise CommandError(f"These sweeps failed: {', '.join(failed)}.")

    def require_tables(self) -> None:
        if needs_migrating(connection):
            raise CommandError("The database is out of date. Run `palestra migrate` first.")

    def keep_sweeping(self, parent: int | None) -> None:
        sys.setswitchinterval(SECONDS_A_THREAD_RUNS)
        stop = threading.Event()
        # A handler that raised, or took a lock, could do so anywhere: even inside the start of a thread.
        received: list[int] = []
        for number in (signal.SIGINT, signal.SIGTERM):
            if signal.getsignal(number) != signal.SIG_IGN:
                signal.signal(number, lambda number, frame: received.append(number))
        threads = worker.start(stop, beside_server=parent is not None)
        while not received and parent in (None, os.getppid()):
            time.sleep(0.2)
        stop.set()
        deadline = time.monotonic() + SECONDS_TO_FINISH
        for thread in threads:
            thread.join(max(0, deadline - time.monotonic()))
