"""Warriors as threads show them. See `campaigns/threads/hooks.py`."""

from collections.abc import Collection
from typing import Any

from django.db.models import QuerySet

from campaigns.sql.rows import can_be_an_id, load_related, placeholders_for, rows_from
from campaigns.threads.hooks import Character
from campaigns.web.addresses import address_of
from warriors.models import Warrior, Weapon
from warriors.sheets.faces import face_of

_APPROVED = (Warrior.Status.ACTIVE, Warrior.Status.RETIRED, Warrior.Status.DEAD)
_SHOWN = "SELECT id, name, owner_id, house, status, portrait, face, beast, sex, main_id FROM warriors_warrior"


def characters(campaign_id: int, ids: Collection[int] | None) -> list[Character]:
    if ids is None:
        return _characters(campaign_id, "TRUE")
    ids = [pk for pk in ids if can_be_an_id(pk)]
    return _characters(campaign_id, f"id IN ({placeholders_for(ids)})", *ids) if ids else []


def playable(campaign_id: int, user_id: int, referees: bool) -> list[Character]:
    return _characters(campaign_id, "(owner_id = %s OR house)" if referees else "owner_id = %s", user_id)


def warrior_ids_of(user_id: int) -> QuerySet[Any]:
    return Warrior.objects.filter(owner=user_id).values("pk")


def _characters(campaign_id: int, condition: str, *values: int) -> list[Character]:
    """A scene's page asks three times, so this is plain SQL."""
    sql = f"{_SHOWN} WHERE campaign_id = %s AND {condition} ORDER BY search_name, id"
    warriors = [one for one in rows_from(Warrior, sql, [campaign_id, *values]) if one.status in _APPROVED]
    load_related([one for one in warriors if one.beast], "main", Weapon)
    return [
        Character(
            one.pk, one.name, face_of(one), address_of("warrior", one.pk), one.owner_id, one.house, one.living
        )
        for one in warriors
    ]
