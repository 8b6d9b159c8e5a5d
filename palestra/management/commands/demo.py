"""`palestra demo`: creates the demo campaigns."""

import json
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand
from django.utils import translation

from palestra.demo.campaign import play


class Command(BaseCommand):
    help = "Play a small public campaign into the database, and print its accounts."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--json",
            action="store_true",
            help="Print only the accounts, their API tokens and the fights, as JSON.",
        )
        languages = [code for code, _ in settings.LANGUAGES]
        parser.add_argument("--language", choices=languages, default="en", help="The language of its posts.")

    def handle(self, *args: Any, **options: Any) -> None:
        with translation.override(options["language"]):
            demo = play()
        if options["json"]:
            self.stdout.write(json.dumps(demo))
            return
        for name, password in demo["users"].items():
            role = "referee" if name == demo["referee"] else "player"
            self.stdout.write(f"{name:10} {password}  {role}")
        self.stdout.write(f"A closed duel: {demo['fights']['finished']}")
        self.stdout.write(f"A duel about to start: {demo['fights']['open']}")
