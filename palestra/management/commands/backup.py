"""`palestra backup`: saves the site's data in one zip."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand

from palestra.hosting.backups.create import back_up


class Command(BaseCommand):
    help = "Save the SQLite database, the uploads and the secret key in one file. The site may be serving."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file", type=Path, help="The zip to write. Only an earlier backup is overwritten."
        )

    def handle(self, *args: Any, **options: Any) -> None:
        back_up(options["file"])
        if settings.BUCKET:
            self.stderr.write(
                "The uploads are in the bucket at PALESTRA_S3_URL, so they are not in this backup."
            )
        if options["verbosity"]:
            self.stdout.write(f"Backed up {settings.DATA} in {options['file']}")
