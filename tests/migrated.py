"""An empty site after `palestra migrate`, which tests copy since migrating takes seconds.

It is made once for all the processes of a run, and kept until what it was made from changes.
"""

import os
import shutil
import subprocess
import sys
from functools import cache
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

import psycopg

from palestra.hosting.folder_locks import task_lock
from tests.databases import SERVER, address_of, name_in, scratch_database

ROOT = Path(__file__).parents[1]
KEPT_IN = ROOT / ".pytest_cache" / "migrated"
# Search installs its triggers after the migrations.
MADE_FROM = (
    *(f"{package}/**/migrations/*.py" for package in ("palestra", "combat", "warriors", "campaigns")),
    "palestra/search/**/*.py",
    "palestra/settings.py",
    "requirements.lock",
)
PREFIX = "test_palestra_migrated_"
COLLECT = """
import django
from palestra.hosting.static_files import collect_static_files
django.setup()
collect_static_files()
"""


def digest_of_sources():
    files = sorted({path for pattern in MADE_FROM for path in ROOT.glob(pattern)})
    found = [(path.relative_to(ROOT).as_posix(), path.read_bytes()) for path in files]
    return sha256(repr(found).encode()).hexdigest()[:16]


def _run(*arguments, folder, database_url=""):
    variables = {"PALESTRA_DATA": str(folder), "DATABASE_URL": database_url}
    variables = os.environ | variables | {"DJANGO_SETTINGS_MODULE": "palestra.settings"}
    done = subprocess.run(
        [sys.executable, *arguments], env=variables, cwd=ROOT, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr


@cache
def migrated_folder():
    """A data folder, on SQLite."""
    KEPT_IN.mkdir(parents=True, exist_ok=True)
    folder = KEPT_IN / (PREFIX + digest_of_sources())
    with task_lock(KEPT_IN, "sqlite"):
        if not folder.exists():
            for outdated in KEPT_IN.glob(f"{PREFIX}*"):
                shutil.rmtree(outdated)
            _run("manage.py", "migrate", folder=(unfinished := KEPT_IN / f"{PREFIX}unfinished"))
            unfinished.rename(folder)
    return folder


@cache
def migrated_database():
    """The address of a database on the suite's PostgreSQL server."""
    KEPT_IN.mkdir(parents=True, exist_ok=True)
    name = PREFIX + digest_of_sources()
    with task_lock(KEPT_IN, "postgresql"), psycopg.connect(SERVER, autocommit=True) as server:
        kept = server.execute("SELECT datname FROM pg_database WHERE starts_with(datname, %s)", [PREFIX])
        if name not in (names := [row[0] for row in kept]):
            for outdated in names:
                server.execute(f"DROP DATABASE {outdated}")
            with scratch_database() as url, TemporaryDirectory() as folder:
                _run("manage.py", "migrate", folder=folder, database_url=url)
                server.execute(f"CREATE DATABASE {name} TEMPLATE {name_in(url)}")
    return address_of(name)


@cache
def collected_static_files():
    """The `static` folder that `serve` would make. It checks the copy, and leaves it as it is."""
    KEPT_IN.mkdir(parents=True, exist_ok=True)
    with task_lock(KEPT_IN, "static"):
        # The settings collect files only under that command.
        _run("-c", COLLECT, "serve", folder=KEPT_IN / "served")
    return KEPT_IN / "served" / "static"
