"""What the pipeline calls in the features above it, which it may not import. `combat/apps.py` fills these."""

from collections.abc import Callable

from campaigns.models import Campaign
from combat.models.standings import Result
from combat.services.locked_fight import LockedFight

# Called under the lock, just before the fight's row is saved. They may set its fields.
before_save: list[Callable[[LockedFight], None]] = []

# Called under the lock once a closed fight has been written to the sheets, with its results.
after_result: list[Callable[[LockedFight, list[Result]], None]] = []

# Called with the campaign once a fight has been closed or called off, after the commit.
after_fight_ends: list[Callable[[Campaign], None]] = []
