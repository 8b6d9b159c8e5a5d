"""`palestra add_operator`: makes an operator, and his account if he has none."""

from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import transaction
from django.urls import reverse

from campaigns.accounts.adapter import users_named
from palestra.management.people import read_password, refusals_as_errors
from palestra.operator.users import add_user, set_operator


class Command(BaseCommand):
    help = "Make a user an operator. With an address, make his account too, and ask for its password."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")
        parser.add_argument("email", nargs="?", help="Only for a new account.")
        parser.add_argument("--language", choices=list(dict(settings.LANGUAGES)), default="")

    def handle(self, *args: Any, **options: Any) -> None:
        name, email = options["name"], options["email"]
        person = users_named(name).first()
        if person and email:
            # Somebody else may have signed up under the name that he meant to take.
            raise CommandError(
                f"{person} already has an account, with the address {person.email}. "
                f"To make that one an operator: palestra add_operator {person}"
            )
        if not (person or email):
            raise CommandError(f"Nobody is called {name}. To make the account, add its address.")
        password = "" if person else read_password()
        with refusals_as_errors(), transaction.atomic():
            person = person or add_user(
                name=name, email=email, password=password, language=options["language"]
            )
            set_operator(person=person, operates=True)
        self.stdout.write(f"{person} is an operator. Sign in at {settings.ORIGIN}{reverse('operator')}")
