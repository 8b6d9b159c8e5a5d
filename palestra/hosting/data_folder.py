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

SHORTEST_KEY = 50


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
    """The folder keeps a key that was given, too, so that a backup has it."""
    path, given = folder / "secret_key", variable("PALESTRA_SECRET_KEY")
    if given and len(given) < SHORTEST_KEY:
        raise BadSetting(f"PALESTRA_SECRET_KEY must have at least {SHORTEST_KEY} characters.")
    try:
        if not path.exists():
            _write_once(path, given or secrets.token_urlsafe(50))
        key = path.read_text(errors="replace").strip()
    except OSError as error:
        raise BadSetting(f"Cannot keep the secret key in {path} ({error.strerror}).") from None
    if not key:
        raise BadSetting(f"The secret key in {path} is empty. Delete the file, and a new one will be made.")
    if given and given != key:
        raise BadSetting(
            f"PALESTRA_SECRET_KEY is not the key in {path}. Delete that file if the variable is right."
        )
    return key


def identity(folder: Path) -> str:
    """What tells this folder from any other, and from a copy of it, wherever it is mounted."""
    path = folder / "cache" / "identity"
    try:
        if not path.exists():
            path.parent.mkdir(mode=0o700, exist_ok=True)
            _write_once(path, secrets.token_hex(16))
        return f"{path.read_text()} {path.stat().st_ino}"
    except OSError as error:
        raise BadSetting(f"Cannot write to the data folder {folder} ({error.strerror}).") from None


def _write_once(path: Path, text: str) -> None:
    # Two processes may start together. A link appears whole or not at all, and only the first one is made.
    with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
        draft.write(text + "\n")
        draft.flush()
        os.fsync(draft.fileno())
        with suppress(FileExistsError):
            os.link(draft.name, path)
