"""Lists `scenario` in `palestra help`. The command line itself runs it without Django: see `palestra.cli`."""

from argparse import REMAINDER
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser


class Command(BaseCommand):
    help = "Play a scripted fight through the rules, with no database."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "args", nargs=REMAINDER, metavar="ARGUMENT", help="see `palestra scenario --help`"
        )

    def handle(self, *args: str, **options: Any) -> None:
        from combat.scenario import command

        if status := command.main(list(args)):
            raise CommandError("The scenario could not be played.", returncode=status)
