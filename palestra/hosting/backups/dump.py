"""Copies a PostgreSQL database with `pg_dump`, for the backups of the operator's page."""

import os
import shutil
import subprocess
from pathlib import Path

from django.core.management.base import CommandError
from django.db import connection

PROGRAM = "pg_dump"


def can_dump() -> bool:
    return bool(shutil.which(PROGRAM))


def dump_database(path: Path) -> None:
    from psycopg.conninfo import make_conninfo
    from psycopg.pq import Conninfo

    known = {option.keyword.decode() for option in Conninfo.get_defaults()}
    options = {name: value for name, value in connection.get_connection_params().items() if name in known}
    # Any user of the machine can read a command's arguments.
    secrets = {"PGPASSWORD": options.pop("password")} if "password" in options else {}
    command = [PROGRAM, "--format=custom", "--no-password", f"--file={path}"]
    done = subprocess.run(
        [*command, f"--dbname={make_conninfo(**options)}"],
        env=os.environ | secrets,
        capture_output=True,
        text=True,
        errors="replace",
    )
    if done.returncode:
        reason = " ".join(done.stderr.split())
        raise CommandError(f"Cannot copy the database ({reason}), so no backup was made.")
