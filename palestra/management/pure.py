"""The base class that lists a Django-free command in `palestra help`.

`palestra.cli` runs such commands directly.
"""

from argparse import REMAINDER
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from palestra.cli import run_pure


class PureCommand(BaseCommand):
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("args", nargs=REMAINDER, metavar="ARGUMENT", help="see the command's own --help")

    def handle(self, *args: str, **options: Any) -> None:
        name = type(self).__module__.rpartition(".")[2]
        if status := run_pure(name, list(args)):
            raise CommandError(f"{name} failed.", returncode=status)
