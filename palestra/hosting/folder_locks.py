"""File locks on the data folder. The system releases a lock when its process ends, however it ends."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

# While this file exists, the folder contains parts of two sites.
RESTORE_MARKER = "restoring"


class Unavailable(Exception):
    pass


@contextmanager
def shared_lock(folder: Path) -> Iterator[None]:
    """Lock the folder for ordinary use, which any number of processes may do at once."""
    with _open_lock_file(folder / "in_use.lock") as file:
        if not _lock(file, exclusive=False, wait=False):
            raise Unavailable(f"The data in {folder} is being restored or moved. Wait until that ends.")
        if (folder / RESTORE_MARKER).exists():
            raise Unavailable(f"A restore into {folder} was interrupted. Run `palestra restore` again.")
        yield


@contextmanager
def exclusive_lock(folder: Path) -> Iterator[None]:
    """Lock the folder for this process only, or fail at once if another is using it."""
    with _open_lock_file(folder / "in_use.lock") as file:
        if not _lock(file, exclusive=True, wait=False):
            raise Unavailable(f"A server, a worker or another command is using {folder}. Stop it first.")
        yield


@contextmanager
def task_lock(folder: Path, task: str) -> Iterator[None]:
    """Lock one named task, waiting for any other process that is doing it."""
    with _open_lock_file(folder / f"{task}.lock") as file:
        _lock(file, exclusive=True, wait=True)
        yield


@contextmanager
def passing_lock(path: Path) -> Iterator[None]:
    """Lock a file that lasts only as long as the lock, waiting for any other thread or process."""
    while True:
        with path.open("ab") as file:
            _lock(file, exclusive=True, wait=True)
            # Whoever was waited for has deleted the file, and a lock on that would keep nobody out.
            if os.fstat(file.fileno()).st_nlink:
                try:
                    yield
                finally:
                    with suppress(OSError):
                        path.unlink()
                return


@contextmanager
def folder_lock(folder: Path, *, wait: bool = True) -> Iterator[bool]:
    """Lock a folder itself, and yield whether that was possible."""
    if sys.platform == "win32":
        yield False
        return
    handle = os.open(folder, os.O_RDONLY)
    try:
        locked = False
        # A network disk may not lock folders.
        with suppress(OSError):
            locked = _lock(handle, exclusive=True, wait=wait)
        yield locked
    finally:
        os.close(handle)


def is_in_use(folder: Path) -> bool:
    with folder_lock(folder, wait=False) as locked:
        return not locked


def _open_lock_file(path: Path) -> IO[bytes]:
    try:
        # Reading is enough to lock it, so a file that root made first does not shut the site's own user out.
        return path.open("rb" if path.exists() else "ab")
    except OSError as error:
        raise Unavailable(f"Cannot open {path} ({error.strerror}).") from None


def _lock(file: IO[bytes] | int, *, exclusive: bool, wait: bool) -> bool:
    if sys.platform == "win32":
        # It has no `flock`, but neither does it let anyone move a database that is open.
        return True
    import fcntl

    try:
        fcntl.flock(file, (fcntl.LOCK_EX if exclusive else fcntl.LOCK_SH) | (0 if wait else fcntl.LOCK_NB))
    except BlockingIOError:
        return False
    return True
