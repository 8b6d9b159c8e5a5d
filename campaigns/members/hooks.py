"""What joining a campaign calls in the apps above it, which it may not import."""

from collections.abc import Callable

from campaigns.accounts.models import User
from campaigns.models import Campaign

# Called under the campaign's lock once a user has a new role, while any request to join still stands.
after_admission: list[Callable[[Campaign, User], None]] = []
