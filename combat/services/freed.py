"""What follows when warriors come free of a fight."""

from django.db import transaction

from campaigns.models import Campaign


def advance_tournaments(campaign: Campaign) -> None:
    """After the commit, since a tournament's lock must be taken before any fight's."""
    # Tournaments make their fights through this module's callers, so it cannot import them while it loads.
    from combat.tournaments.progress import advance_all

    transaction.on_commit(lambda: advance_all(campaign=campaign), robust=True)
