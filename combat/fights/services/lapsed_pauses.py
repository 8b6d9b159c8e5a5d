"""Resumes the fights whose pause has reached its date."""

from combat.fights.selectors.lists import lapsed_pauses
from combat.services.pipeline import refresh_wait


def resume_due() -> int:
    """Bring up to date the rows of fights whose pause has run out, and say how many there were."""
    due = sorted(lapsed_pauses(), key=lambda fight: fight.pk)
    for fight in due:
        refresh_wait(fight)
    return len(due)
