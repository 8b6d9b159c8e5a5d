"""A cache and a lock in Redis or Valkey, which play goes on without while the server is away."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any

from django.core.cache.backends.redis import RedisCache
from redis import Redis, RedisError

from palestra.hosting.sharing.addresses import REDIS_OPTIONS

# A lock whose machine has died is free again after this long.
LOCK_SECONDS = 60

logger = logging.getLogger(__name__)


@contextmanager
def _logging_faults() -> Iterator[None]:
    try:
        yield
    except RedisError as error:
        logger.warning("Could not use the server at PALESTRA_REDIS_URL: %s", error)


class DispensableCache(RedisCache):
    """While the server is away, it behaves as a cache that is always empty."""

    def get(self, key: Any, default: Any = None, version: int | None = None) -> Any:
        with _logging_faults():
            return super().get(key, default, version)
        return default

    def set(self, *arguments: Any, **options: Any) -> None:
        with _logging_faults():
            super().set(*arguments, **options)

    def add(self, *arguments: Any, **options: Any) -> bool:
        with _logging_faults():
            return super().add(*arguments, **options)
        return True

    def delete(self, key: Any, version: int | None = None) -> bool:
        with _logging_faults():
            return super().delete(key, version)
        return False


@cache
def _client(url: str) -> Redis:
    return Redis.from_url(url, **REDIS_OPTIONS)


def fault(url: str) -> str:
    """Why the server cannot be written to, or nothing."""
    try:
        _client(url).set("palestra:probe", 1, ex=1)
    except RedisError as error:
        return str(error)
    return ""


@contextmanager
def lock(url: str, name: str) -> Iterator[None]:
    redis_lock = _client(url).lock(f"palestra:lock:{name}", timeout=LOCK_SECONDS, sleep=0.02)
    with _logging_faults():
        redis_lock.acquire()
    try:
        yield
    finally:
        with suppress(RedisError):
            redis_lock.release()
