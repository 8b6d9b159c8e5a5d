"""`palestra restore`: replaces the site's data with a backup."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand

from palestra.hosting.backups.restore import restore


class Command(BaseCommand):
    help = "Put a backup in the place of the site's data, which is kept. Stop the server first."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="A file made by `palestra backup`.")

    def handle(self, *args: Any, **options: Any) -> None:
        restored = restore(options["file"])
        self.stdout.write(f"Restored the backup of {restored.made:%Y-%m-%d %H:%M} UTC into {settings.DATA}")
        self.stdout.write(f"What it replaced is in {restored.kept}")
