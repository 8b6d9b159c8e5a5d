"""`palestra import_campaign`: makes a new campaign from another site's file."""

from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from palestra.management.people import refusals_as_errors, user_named
from palestra.management.progress import ProgressLines
from palestra.transfer.importing import import_campaign
from palestra.transfer.selectors import awaited_in
from palestra.transfer.staging import discard_killed_imports


class Command(BaseCommand):
    help = "Import a campaign's file, and print the claim link of each of its people."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)
        parser.add_argument("--referee", metavar="NAME", required=True, help="Who will referee it here.")

    def handle(self, *args: Any, **options: Any) -> None:
        referee, path = user_named(options["referee"]), options["file"]
        if not referee.is_active:
            raise CommandError(f"{referee} is banned.")
        discard_killed_imports()
        try:
            with path.open("rb") as file, refusals_as_errors():
                campaign = import_campaign(user=referee, file=file, progress=ProgressLines(self.stderr))
        except OSError as error:
            raise CommandError(f"Cannot import {path}: {error.strerror}.") from None
        self.stdout.write(f"{referee} referees {campaign}: {settings.ORIGIN}{campaign.get_absolute_url()}")
        self.stdout.write("Send each of these links, in private, to the person whom it names:")
        for one in awaited_in(campaign):
            self.stdout.write(f"{one.placeholder}: {settings.ORIGIN}{one.placeholder.get_absolute_url()}")
