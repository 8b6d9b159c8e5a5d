"""`palestra ban`: bans a user."""

from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from palestra.management.people import user_named
from palestra.operator.bans import ban
from palestra.operator.log import record
from palestra.operator.models import Act


class Command(BaseCommand):
    help = "Shut a user out. He leaves his campaigns and forfeits his fights, which unban does not undo."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")

    def handle(self, *args: Any, **options: Any) -> None:
        person = user_named(options["name"])
        without_referee = ban(person=person)
        record(None, Act.BAN, person=person)
        self.stdout.write(f"{person} is banned.")
        for campaign in without_referee:
            self.stdout.write(
                f"{campaign} has no other referee. Choose one: palestra appoint_referee {campaign.pk} NAME"
            )
