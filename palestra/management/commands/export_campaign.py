"""`palestra export_campaign`: writes a campaign's file, for another site to import."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from campaigns.models import Campaign, Role
from palestra.management.people import user_named
from palestra.management.progress import ProgressLines
from palestra.transfer.exporting import export_campaign


class Command(BaseCommand):
    help = "Write a campaign to one file, with all that one of its referees may read."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("campaign", metavar="ID", type=int, help="The number in the campaign's address.")
        parser.add_argument("file", metavar="FILE", type=Path)
        parser.add_argument("--referee", metavar="NAME", help="Whose view it has. By default, the earliest.")

    def handle(self, *args: Any, **options: Any) -> None:
        campaign = Campaign.objects.filter(pk=options["campaign"], practice=False, arena=False).first()
        if not campaign:
            raise CommandError(f"There is no campaign {options['campaign']}.")
        referees = campaign.members.filter(role=Role.REFEREE).order_by("pk")
        if name := options["referee"]:
            referees = referees.filter(user=user_named(name))
        if not (referee := referees.first()):
            raise CommandError(f"{campaign} has no referee{f' called {name}' if name else ''}.")
        path = options["file"]
        try:
            # It gets its name only when it is whole.
            with TemporaryDirectory(dir=path.parent, prefix=".palestra-export-") as folder:
                (partial := Path(folder, "campaign")).touch(0o600)
                with partial.open("wb") as file:
                    progress = ProgressLines(self.stderr)
                    export_campaign(user=referee.user, campaign=campaign, file=file, progress=progress)
                partial.replace(path)
        except OSError as error:
            raise CommandError(f"Cannot write {path}: {error.strerror}.") from None
        self.stdout.write(f"{campaign}, as {referee.user} may read it, is in {path}.")
