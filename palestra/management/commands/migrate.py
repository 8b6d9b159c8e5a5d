"""`palestra migrate`: Django's command, with a lock and a backup before it."""

from typing import Any

from django.core.management.commands import migrate

from palestra.hosting.backups import upgrade


class Command(migrate.Command):
    help = "Bring the database up to date, backing SQLite up first. `serve` does this by itself."

    def handle(self, *args: Any, **options: Any) -> None:
        if options["plan"] or options["check_unapplied"]:
            super().handle(*args, **options)
            return
        with upgrade.lock_and_back_up(self.stdout.write):
            super().handle(*args, **options)
