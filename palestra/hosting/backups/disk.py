"""File helpers for backups: syncing to disk, and naming files by date."""

import os
import sys
from pathlib import Path

from django.utils import timezone


def sync(*paths: Path) -> None:
    """Flush files and folders to disk. A write or a rename survives a power cut only after this."""
    for path in paths:
        if path.is_dir() and sys.platform == "win32":
            continue
        handle = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def dated_path(folder: Path, prefix: str, suffix: str = "") -> Path:
    """Return an unused path under the data folder's `backups`."""
    (folder / "backups").mkdir(mode=0o700, exist_ok=True)
    return folder / "backups" / f"{prefix}-{timezone.now():%Y%m%d-%H%M%S-%f}{suffix}"
