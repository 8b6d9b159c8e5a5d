"""When each user was last shown a fight or a scene, so that nothing that he saw there is pushed to him.

An open page fetches its news only while it is visible. The times are kept outside the database, so that
reading makes no writer wait.
"""

from datetime import datetime
from urllib.parse import urlsplit

from django.core.cache import caches
from django.utils import timezone


def note_seen(user_id: int, path: str) -> None:
    caches["seen"].set(_key(user_id, path), timezone.now().timestamp())


def seen_since(user_id: int, path: str, moment: datetime) -> bool:
    return bool(caches["seen"].get(_key(user_id, path), 0) > moment.timestamp())


def _key(user_id: int, path: str) -> str:
    return f"{user_id}:{urlsplit(path).path}"
