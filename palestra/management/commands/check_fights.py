"""`palestra check_fights`: compares each fight's stored state with its events."""

from typing import Any

from django.core.management.base import BaseCommand, CommandError

from combat.verification.audit import audit


class Command(BaseCommand):
    help = "Rebuild every fight from its events, and report any difference from what is cached."

    def handle(self, *args: Any, **options: Any) -> None:
        checked = faulty = 0
        for fight, differences in audit():
            checked, faulty = checked + 1, faulty + bool(differences)
            for difference in differences:
                self.stdout.write(f"Fight {fight}: {difference}.")
        if faulty:
            raise CommandError(f"Fights checked: {checked}. With differences: {faulty}.")
        self.stdout.write(f"Fights checked: {checked}. All agree with their events.")
