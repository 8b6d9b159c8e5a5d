"""Turns `PALESTRA_REDIS_URL` and `PALESTRA_S3_URL` into Django's settings."""

import re
from importlib.util import find_spec
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

from palestra.hosting.environment import BadSetting, variable

SECONDS_FOR_REDIS = 2
REDIS_OPTIONS = {"socket_connect_timeout": SECONDS_FOR_REDIS, "socket_timeout": SECONDS_FOR_REDIS}


def redis_url() -> str:
    if not (value := variable("PALESTRA_REDIS_URL")):
        return ""
    value = re.sub(r"^valkey(s?)://", r"redis\1://", value)
    try:
        url = urlsplit(value)
        by_network = url.scheme in ("redis", "rediss") and url.hostname and url.port != 0
        sound = re.fullmatch(r"/?[0-9]*", url.path) if by_network else url.scheme == "unix" and url.path
    except ValueError:
        sound = False
    if not sound:
        raise BadSetting(
            "PALESTRA_REDIS_URL must look like redis://:password@host:6379/0, or rediss:// for TLS,"
            " with any symbols in the password percent-encoded."
        )
    _require_extra("PALESTRA_REDIS_URL", "redis", "redis")
    return value


def caches_in_redis(url: str, local: dict[str, dict[str, Any]]) -> dict[str, dict[str, Any]]:
    """Redis in the place of each cache that is kept in the data folder."""
    shared = {
        name: {
            # The default one limits guesses at passwords, so without it nobody may sign in.
            "BACKEND": "django.core.cache.backends.redis.RedisCache"
            if name == "default"
            else "palestra.hosting.sharing.redis_cache.DispensableCache",
            "LOCATION": [url],
            "KEY_PREFIX": f"palestra:{name}",
            "TIMEOUT": cache.get("TIMEOUT", 300),
            "OPTIONS": REDIS_OPTIONS,
        }
        for name, cache in local.items()
        if "locmem" not in cache["BACKEND"]
    }
    return local | shared


def bucket() -> dict[str, str] | None:
    """The options of django-storages. The keys are required, so boto3 never goes looking for others."""
    if not (value := variable("PALESTRA_S3_URL")):
        return None
    try:
        url = urlsplit(value)
        query = dict(parse_qsl(url.query, strict_parsing=True))
        name, _slash, prefix = url.path.strip("/").partition("/")
        region = query.pop("region", "us-east-1")
        server = url.scheme in ("http", "https") and url.hostname and url.port != 0
        names = re.fullmatch(r"[\w.-]+", name) and re.fullmatch(r"[a-zA-Z0-9-]+", region)
        if not (server and names and url.username and url.password) or query or url.fragment:
            raise ValueError
    except ValueError:
        raise BadSetting(
            "PALESTRA_S3_URL must look like https://key:secret@host/bucket?region=eu-west-1,"
            " with any symbols in the secret percent-encoded."
        ) from None
    _require_extra("PALESTRA_S3_URL", "s3", "storages", "boto3")
    return {
        "endpoint_url": f"{url.scheme}://{url.netloc.rpartition('@')[2]}",
        "access_key": unquote(url.username),
        "secret_key": unquote(url.password),
        "region_name": region,
        "bucket_name": name,
        "location": prefix,
    }


def storage_in(options: dict[str, str], folder: str) -> dict[str, Any]:
    location = f"{options['location']}/{folder}".lstrip("/")
    return {"BACKEND": "palestra.hosting.sharing.bucket.Bucket", "OPTIONS": options | {"location": location}}


def _require_extra(setting: str, extra: str, *modules: str) -> None:
    if not all(map(find_spec, modules)):
        raise BadSetting(f"{setting} needs the {extra} extra: pip install '/path/to/checkout[{extra}]'.")
