"""Resumes the fights whose pause has reached its date."""

from django.db import transaction

from combat.fights.selectors.lists import lapsed_pauses
from combat.services.locked_fight import Table


def resume_due() -> int:
    """Bring up to date the rows of fights whose pause has run out, and say how many there were."""
    due = sorted(lapsed_pauses(), key=lambda fight: fight.pk)
    for fight in due:
        with transaction.atomic():
            Table(None, fight).save()
    return len(due)
