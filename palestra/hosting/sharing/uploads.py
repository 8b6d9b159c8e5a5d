"""Finds and copies the uploads that a site made before it had a bucket."""

from collections.abc import Iterator
from pathlib import Path

from django.conf import settings
from django.core.files import File
from django.core.files.storage import default_storage


def left_behind() -> Iterator[str]:
    """The names of the files in the data folder's `uploads/`."""
    folder = Path(settings.MEDIA_ROOT)
    return (path.relative_to(folder).as_posix() for path in sorted(folder.rglob("*")) if path.is_file())


def move_to_bucket() -> int:
    """Move the uploads to the bucket.

    A file is deleted only once it is there, so this may be stopped and rerun.
    """
    names = list(left_behind())
    for name in names:
        path = Path(settings.MEDIA_ROOT, name)
        with path.open("rb") as file:
            default_storage.save(name, File(file))
        if default_storage.size(name) != path.stat().st_size:
            raise OSError(f"the bucket did not keep all of {name}")
        path.unlink()
    return len(names)
