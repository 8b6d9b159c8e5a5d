"""Warriors as threads show them. See `campaigns/threads/hooks.py`."""

from collections.abc import Collection
from typing import Any

from django.db.models import F, Q, QuerySet

from campaigns.threads.hooks import Character
from warriors.models import Warrior
from warriors.sheets.faces import face_of

_APPROVED = (Warrior.Status.ACTIVE, Warrior.Status.RETIRED, Warrior.Status.DEAD)
_SHOWN = ("name", "owner", "house", "status", "portrait", "face", "beast", "sex", "main")


def characters(campaign_id: int, ids: Collection[int] | None) -> list[Character]:
    return _characters(campaign_id, Q() if ids is None else Q(pk__in=ids))


def playable(campaign_id: int, user_id: int, referees: bool) -> list[Character]:
    return _characters(campaign_id, Q(owner=user_id) | Q(house=True) if referees else Q(owner=user_id))


def warrior_ids_of(user_id: int) -> QuerySet[Any]:
    return Warrior.objects.filter(owner=user_id).values("pk")


def _characters(campaign_id: int, which: Q) -> list[Character]:
    warriors = Warrior.objects.filter(which, campaign=campaign_id, status__in=_APPROVED).only(*_SHOWN)
    return [
        Character(
            one.pk,
            one.name,
            face_of(one, (one.natural_weapon or "") if one.beast else None),
            one.get_absolute_url(),
            one.owner_id,
            one.house,
            one.living,
        )
        for one in warriors.annotate(natural_weapon=F("main__name_en")).order_by("search_name", "pk")
    ]
