"""A fight's revision: the counter that open pages poll to learn that it has changed."""

from django.db.models import F

from campaigns.changes.announcing import announce
from combat.models import Fight


def mark_changed(*fights: Fight) -> None:
    """Make open pages fetch these fights again. Nothing else moves the counter."""
    Fight.objects.filter(pk__in=[fight.pk for fight in fights]).update(revision=F("revision") + 1)
    for fight in fights:
        fight.revision += 1
    announce(*(f"fight:{fight.pk}" for fight in fights))
