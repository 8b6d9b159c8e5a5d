import os
import signal
import threading
import time
from argparse import SUPPRESS, ArgumentParser
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from palestra import worker

SECONDS_TO_FINISH = 2


class Command(BaseCommand):
    help = "Send mail and webhooks, and act on whatever has fallen due. `serve` runs one by itself."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--once", action="store_true", help="Sweep once, and exit.")
        parser.add_argument("--parent", type=int, help=SUPPRESS)

    def handle(self, *args: Any, **options: Any) -> None:
        self.require_tables()
        if not options["once"]:
            self.keep_sweeping(options["parent"])
        elif failed := worker.sweep_once():
            raise CommandError(f"These sweeps failed: {', '.join(failed)}.")

    def require_tables(self) -> None:
        try:
            executor = MigrationExecutor(connection)
            behind = executor.migration_plan(executor.loader.graph.leaf_nodes())
        except DatabaseError as error:
            raise CommandError(f"Cannot use the database in {settings.DATA} ({error}).") from error
        if behind:
            raise CommandError("The database is out of date. Run `palestra migrate` first.")

    def keep_sweeping(self, parent: int | None) -> None:
        stop = threading.Event()
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        threads = worker.start(stop)
        with suppress(KeyboardInterrupt):
            while parent in (None, os.getppid()):
                time.sleep(0.2)
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        stop.set()
        deadline = time.monotonic() + SECONDS_TO_FINISH
        for thread in threads:
            thread.join(max(0, deadline - time.monotonic()))
