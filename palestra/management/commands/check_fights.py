"""`palestra check_fights`: compares fights with their events, and sheets and ratings with their history."""

from collections.abc import Iterable
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from combat.verification.audit import audit
from combat.verification.sheets import audit_warriors


class Command(BaseCommand):
    help = "Rebuild every fight from its events and every sheet and rating from its history, and compare."

    def handle(self, *args: Any, **options: Any) -> None:
        verdicts = [
            self.report("Fight", audit(), "their events"),
            self.report("Warrior", audit_warriors(), "their history"),
        ]
        if not all(sound for sound, _summary in verdicts):
            raise CommandError(" ".join(summary for _sound, summary in verdicts))
        for _sound, summary in verdicts:
            self.stdout.write(summary)

    def report(self, noun: str, audited: Iterable[tuple[int, list[str]]], source: str) -> tuple[bool, str]:
        checked = faulty = 0
        for pk, differences in audited:
            checked, faulty = checked + 1, faulty + bool(differences)
            for difference in differences:
                self.stdout.write(f"{noun} {pk}: {difference}.")
        verdict = f"With differences: {faulty}." if faulty else f"All agree with {source}."
        return not faulty, f"{noun}s checked: {checked}. {verdict}"
