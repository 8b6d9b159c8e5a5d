"""Creates the data folder and its secret key.

The site writes nowhere else, and only the folder's owner can read it.
"""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

import platformdirs

from palestra.hosting.environment import BadSetting, variable


def prepare() -> Path:
    chosen = variable("PALESTRA_DATA") or platformdirs.user_data_dir("palestra")
    folder = Path(os.path.expanduser(chosen)).absolute()  # noqa: PTH111 - Path's raises on an unknown user.
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        reason = "Not a directory" if isinstance(error, FileExistsError) else error.strerror
        raise BadSetting(
            f"Cannot write to the data folder {folder} ({reason}). Choose another with PALESTRA_DATA."
        ) from None
    return folder


def secret_key(folder: Path) -> str:
    path = folder / "secret_key"
    try:
        if not path.exists():
            _write_once(path, secrets.token_urlsafe(50))
        key = path.read_text(errors="replace").strip()
    except OSError as error:
        raise BadSetting(f"Cannot keep the secret key in {path} ({error.strerror}).") from None
    if not key:
        raise BadSetting(f"The secret key in {path} is empty. Delete the file, and a new one will be made.")
    return key


def _write_once(path: Path, text: str) -> None:
    # Two processes may start together. A link appears whole or not at all, and only the first one is made.
    with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
        draft.write(text + "\n")
        draft.flush()
        os.fsync(draft.fileno())
        with suppress(FileExistsError):
            os.link(draft.name, path)
