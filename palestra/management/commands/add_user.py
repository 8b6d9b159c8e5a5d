"""`palestra add_user`: creates an account."""

from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandParser

from palestra.management.people import read_password, refusals_as_errors
from palestra.operator.log import record
from palestra.operator.models import Act
from palestra.operator.users import add_user


class Command(BaseCommand):
    help = "Make an account. It asks for the password, or reads it from standard input."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")
        parser.add_argument("email")
        parser.add_argument(
            "--language",
            choices=list(dict(settings.LANGUAGES)),
            default="",
            help="of his pages and mail. Without it, pages follow the browser and mail is in English.",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        password = read_password()
        with refusals_as_errors():
            user = add_user(
                name=options["name"], email=options["email"], password=password, language=options["language"]
            )
        record(None, Act.ADD_USER, person=user)
        self.stdout.write(f"{user} can now sign in.")
