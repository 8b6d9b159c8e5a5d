"""`palestra remove_operator`: makes an operator an ordinary user."""

from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from palestra.management.people import refusals_as_errors, user_named
from palestra.operator.users import set_operator


class Command(BaseCommand):
    help = "Make an operator an ordinary user. His account stays."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")

    def handle(self, *args: Any, **options: Any) -> None:
        person = user_named(options["name"])
        with refusals_as_errors():
            set_operator(person=person, operates=False)
        self.stdout.write(f"{person} is no longer an operator.")
