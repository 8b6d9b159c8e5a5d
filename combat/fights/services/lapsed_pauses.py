"""Resumes the fights whose pause has reached its date."""

from combat.fights.selectors.lists import lapsed_pauses
from combat.services.pipeline import refresh_wait


def resume_lapsed_pauses() -> int:
    """Update the fights whose pause has ended, and return how many there were."""
    due = sorted(lapsed_pauses(), key=lambda fight: fight.pk)
    for fight in due:
        refresh_wait(fight)
    return len(due)
