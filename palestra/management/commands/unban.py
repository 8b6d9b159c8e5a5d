"""`palestra unban`: lifts a ban."""

from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from palestra.management.people import refusals_as_errors, user_named
from palestra.operator.bans import unban
from palestra.operator.log import record
from palestra.operator.models import Act


class Command(BaseCommand):
    help = "Let a banned user sign in again."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")

    def handle(self, *args: Any, **options: Any) -> None:
        person = user_named(options["name"])
        with refusals_as_errors():
            unban(person=person)
        record(None, Act.UNBAN, person=person)
        self.stdout.write(f"{person} may sign in again.")
