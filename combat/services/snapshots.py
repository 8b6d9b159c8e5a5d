"""Stores snapshots that had to be rebuilt. A closed fight is never saved again, so nothing else would."""

import logging

from django.contrib.auth.models import AnonymousUser

from combat.models import Fight
from combat.selectors.fights import Part, part_in
from combat.selectors.states import SNAPSHOT_VERSION, snapshot_columns

FIGHTS_A_SWEEP = 200

logger = logging.getLogger(__name__)


def store_rebuilt_snapshot(part: Part) -> None:
    """Store the state if it was rebuilt. This takes no lock, and does nothing if the fight has moved on."""
    if part.snapshot is None:
        unchanged = Fight.objects.filter(pk=part.fight.pk, revision=part.fight.revision)
        unchanged.update(**snapshot_columns(part.state))


def rebuild_outdated_snapshots() -> None:
    """The worker's sweep: after an upgrade, it reaches the fights whose pages nobody opens."""
    begun = Fight.objects.filter(status__in=(*Fight.UNDER_WAY, *Fight.FINISHED))
    for fight in begun.exclude(snapshot_version=SNAPSHOT_VERSION).order_by("-pk")[:FIGHTS_A_SWEEP]:
        try:
            store_rebuilt_snapshot(part_in(AnonymousUser(), fight))
        except Exception:
            logger.exception("The snapshot of fight %s could not be rebuilt", fight.pk)
