"""Working folders for backups and restores, which hold a copy of the database and so must not be left behind.

A folder is locked while it is in use, so one that is not locked was left by a process that was killed.
"""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings

from palestra.hosting import folder_locks

PREFIX = ".palestra-"
PATTERNS = (f"{PREFIX}backup-*", f"{PREFIX}restore-*")


@contextmanager
def scratch_folder(parent: Path, purpose: str) -> Iterator[Path]:
    clear_leftovers()
    _clear(parent)
    folder = Path(tempfile.mkdtemp(prefix=f"{PREFIX}{purpose}-", dir=parent))
    # So that the worker finds it, even if no backup is ever made in that place again.
    signpost = settings.DATA / f"{folder.name}.link"
    with folder_locks.folder_lock(folder):
        try:
            with suppress(OSError):
                signpost.symlink_to(folder)
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)
            signpost.unlink(missing_ok=True)


def clear_leftovers() -> None:
    """Delete what this site's killed backups and restores left, wherever it is."""
    _clear(settings.DATA)
    _clear(settings.DATA / "backups")
    for signpost in settings.DATA.glob(f"{PREFIX}*.link"):
        with suppress(OSError):
            _clear(signpost.readlink().parent)
            if not signpost.exists():
                signpost.unlink()


def _clear(parent: Path) -> None:
    for folder in (found for pattern in PATTERNS for found in parent.glob(pattern)):
        with suppress(OSError):
            # An empty one may be another process's, made but not yet locked.
            if not folder.is_symlink() and any(folder.iterdir()) and not folder_locks.is_in_use(folder):
                shutil.rmtree(folder)
