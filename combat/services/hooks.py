"""What the pipeline calls in the features above it, which it may not import. `combat/apps.py` fills these."""

from collections.abc import Callable

from campaigns.models import Campaign
from combat.services.locked_fight import LockedFight

# Called under the lock, just before the fight's row is saved. They may set its fields.
before_save: list[Callable[[LockedFight], None]] = []

# Called with the campaign once a fight has been closed or called off, after the commit.
after_fight_ends: list[Callable[[Campaign], None]] = []
