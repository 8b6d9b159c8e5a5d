"""`palestra appoint_referee`: makes a member a campaign's referee."""

from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from campaigns.models import Campaign
from palestra.management.people import refusals_as_errors, user_named
from palestra.operator.services.people import appoint_and_tell


class Command(BaseCommand):
    help = "Make a member a referee of his campaign, in place of any who is banned."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("campaign", type=int, help="The number in the campaign's address.")
        parser.add_argument("name")

    def handle(self, *args: Any, **options: Any) -> None:
        campaign = Campaign.objects.filter(pk=options["campaign"], practice=False, arena=False).first()
        if not campaign:
            raise CommandError(f"There is no campaign {options['campaign']}.")
        person = user_named(options["name"])
        with refusals_as_errors():
            appoint_and_tell(None, campaign, person)
        self.stdout.write(f"{person} referees {campaign}.")
