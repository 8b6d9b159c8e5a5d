"""What a change to a sheet calls in the apps above it, which it may not import. See `combat/apps.py`."""

from collections.abc import Callable

from warriors.models import Change, Warrior

# Called under the campaign's lock when a warrior changes hands, retires or dies, with which of those it is.
after_player_loses_warrior: list[Callable[[Warrior, Change.Kind], None]] = []
