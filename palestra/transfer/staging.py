"""Keeps a campaign out of sight while it is imported, and deletes it if the import does not finish.

One transaction would make every other campaign wait on SQLite, so an import is many short ones.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from campaigns.access.locks import yielding_to_requests
from campaigns.accounts.models import User
from campaigns.models import Campaign
from palestra.transfer.columns import FILE
from palestra.transfer.models import Arrival
from palestra.transfer.tables import TABLES

KILLED_AFTER = timedelta(minutes=10)
DELETED_AT_ONCE = 200


class Abandoned(Exception):
    """The import stood still for so long that it was taken for dead."""


@contextmanager
def writing(campaign: Campaign) -> Iterator[None]:
    """One short transaction of an import."""
    with yielding_to_requests(), transaction.atomic():
        if not Arrival.objects.filter(pk=campaign.pk, abandoned=False).update(touched=timezone.now()):
            raise Abandoned
        yield


def discard(campaign: Campaign) -> None:
    """Delete an unfinished import, with its pictures and its placeholders. It is safe to kill and repeat."""
    if not Arrival.objects.filter(pk=campaign.pk).update(abandoned=True):
        return
    for table in reversed(TABLES[1:]):
        rows = table.rows_of(campaign)
        for column in (name for name, one in table.columns.items() if one is FILE):
            for name in list(rows.exclude(**{column: ""}).values_list(column, flat=True)):
                default_storage.delete(name)
        _delete(rows)
    _delete(User.objects.filter(pk__in=campaign.placeholders.values("user")))
    Campaign.objects.filter(pk=campaign.pk).delete()


def discard_killed_imports() -> None:
    killed = Arrival.objects.filter(touched__lt=timezone.now() - KILLED_AFTER)
    for arrival in killed.select_related("campaign"):
        discard(arrival.campaign)


def _delete(rows: QuerySet[Any]) -> None:
    ids = list(rows.values_list("pk", flat=True))
    for first in range(0, len(ids), DELETED_AT_ONCE):
        with yielding_to_requests():
            rows.model._base_manager.filter(pk__in=ids[first : first + DELETED_AT_ONCE]).delete()
