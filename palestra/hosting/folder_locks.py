"""Who is using the data folder. The system drops a lock when its last holder ends, however it ends."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

# While this file exists, the folder holds parts of two sites.
RESTORING = "restoring"


class Unavailable(Exception):
    pass


@contextmanager
def shared(folder: Path) -> Iterator[None]:
    with _opened(folder / "in_use.lock") as file:
        if not _lock(file, alone=False, wait=False):
            raise Unavailable(f"The data in {folder} is being restored or moved. Wait until that ends.")
        if (folder / RESTORING).exists():
            raise Unavailable(f"A restore into {folder} was interrupted. Run `palestra restore` again.")
        yield


@contextmanager
def alone(folder: Path) -> Iterator[None]:
    with _opened(folder / "in_use.lock") as file:
        if not _lock(file, alone=True, wait=False):
            raise Unavailable(f"A server, a worker or another command is using {folder}. Stop it first.")
        yield


@contextmanager
def in_turn(folder: Path, task: str) -> Iterator[None]:
    """Waits for any other process that is at the same task."""
    with _opened(folder / f"{task}.lock") as file:
        _lock(file, alone=True, wait=True)
        yield


def _opened(path: Path) -> IO[bytes]:
    try:
        # Reading is enough to lock it, so a file that root made first does not shut the site's own user out.
        return path.open("rb" if path.exists() else "ab")
    except OSError as error:
        raise Unavailable(f"Cannot open {path} ({error.strerror}).") from None


def _lock(file: IO[bytes], *, alone: bool, wait: bool) -> bool:
    if sys.platform == "win32":
        # It has no `flock`, but neither does it let anyone move a database that is open.
        return True
    import fcntl

    try:
        fcntl.flock(file, (fcntl.LOCK_EX if alone else fcntl.LOCK_SH) | (0 if wait else fcntl.LOCK_NB))
    except BlockingIOError:
        return False
    return True
