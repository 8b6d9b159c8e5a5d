"""`palestra serve`: migrates, collects static files, and runs the web server and the worker."""

import sqlite3
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.db import connection

from palestra.hosting import database, folder_locks, server, worker_process
from palestra.hosting.sharing.agreement import joining_the_others
from palestra.hosting.static_files import collect_static_files


class Command(BaseCommand):
    help = "Update the database and serve the site at PALESTRA_HOST and PALESTRA_PORT (127.0.0.1:8000)."

    def handle(self, *args: Any, **options: Any) -> None:
        with server.reserve_port(settings.PORT), joining_the_others():
            self.prepare()
            with worker_process.supervise():
                server.run(settings.PORT, when_listening=self.announce)

    def prepare(self) -> None:
        try:
            call_command("migrate", interactive=False, verbosity=0)
            with folder_locks.task_lock(settings.DATA, "collecting"):
                collect_static_files()
        except OSError as error:
            raise CommandError(f"Cannot write to the data folder {settings.DATA} ({error}).") from error

    def announce(self) -> None:
        if connection.vendor == "sqlite" and database.has_wal_reset_bug(sqlite3.sqlite_version_info):
            self.stderr.write(
                f"SQLite {sqlite3.sqlite_version} has a rare bug that can lose saved turns, unless your"
                " system has patched it. Keep backups, and see docs/operators/durability.md."
            )
        self.stdout.write(f"Palestra is at http://{settings.HOST.name}:{settings.PORT}/ (Ctrl-C stops it).")
        if settings.SITE:
            self.stdout.write(f"Its public address is {settings.SITE.origin}/")
        elif settings.HOST.address.is_unspecified:
            self.stdout.write(
                "It listens on every address, but needs PALESTRA_URL to answer to any other name."
            )
        self.stdout.write(f"Its data is in {settings.DATA}")
        if not settings.MAIL_SERVER:
            self.stdout.write("No mail server is set, so mail is printed here.")
        self.stdout.flush()
