"""Where jobs' files are kept.

A job writes in its worker's data folder. On a site with a storage named `jobs`, the finished file moves
there, so that any machine can serve it.
"""

import logging
from collections.abc import Callable
from pathlib import Path
from typing import IO

from django.conf import settings
from django.core.files import File
from django.core.files.storage import Storage, storages

logger = logging.getLogger(__name__)


def jobs_folder() -> Path:
    return Path(settings.DATA, "jobs")


def _shared() -> Storage | None:
    return storages["jobs"] if "jobs" in settings.STORAGES else None


def keep(name: str) -> None:
    """Put a file of `jobs_folder`, if it was written, where every machine finds it."""
    path = jobs_folder() / name
    if (storage := _shared()) and path.is_file():
        with path.open("rb") as file:
            storage.save(name, File(file))
        path.unlink(missing_ok=True)


def is_kept(name: str) -> bool:
    return storage.exists(name) if (storage := _shared()) else (jobs_folder() / name).is_file()


def open_kept(name: str) -> IO[bytes]:
    return storage.open(name) if (storage := _shared()) else (jobs_folder() / name).open("rb")


def delete_all_but(wanted: Callable[[], set[str]]) -> None:
    """`wanted` is asked after the files are listed, since a name is stored before its file is made."""
    files = list(jobs_folder().glob("*"))
    names = wanted()
    for file in files:
        if file.name not in names:
            file.unlink(missing_ok=True)
    if storage := _shared():
        try:
            for name in set(storage.listdir("")[1]) - wanted():
                storage.delete(name)
        # A bucket that is away must not stall the worker, whose health is every machine's.
        except Exception as error:
            logger.warning("Could not delete old jobs' files: %s", error)
