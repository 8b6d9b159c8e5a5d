"""The `palestra` command, which is also `manage.py`."""

import os
import signal
import sys
from importlib import import_module

from palestra.hosting.garbage import collect_garbage_seldom

NEED_TABLES = {"demo", "worker", "shell", "createsuperuser", "changepassword", "dumpdata", "loaddata"}
NEED_TABLES |= {"add_user", "ban", "unban", "appoint_referee", "hide", "add_operator", "remove_operator"}
NEED_TABLES |= {"export_campaign", "import_campaign"}
NEED_EXCLUSIVE_LOCK = {"restore", "move_to_postgres"}
# These run without Django, whose settings would make the data folder, or stop at an unwritable one.
PURE = {
    "scenario": "combat.scenario.command",
    "simulate": "combat.simulator.command",
    "verify": "combat.verification.command",
    "check_armoury": "warriors.importing.command",
}


def run_pure(name: str, arguments: list[str]) -> int:
    status: int = import_module(PURE[name]).main(arguments)
    return status


def main() -> None:
    collect_garbage_seldom()
    if PURE.keys() & sys.argv[1:2]:
        sys.exit(run_pure(sys.argv[1], sys.argv[2:]))
    if sys.argv[1:2] in (["backup"], ["export_campaign"], ["import_campaign"]):
        # So that it deletes its unfinished work on the way out.
        signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    try:
        _run_django(sys.argv[1] if sys.argv[1:] else "help")
    except KeyboardInterrupt:
        sys.exit(130)


def _run_django(command: str) -> None:
    from django.conf import settings
    from django.core.management import execute_from_command_line
    from django.db import DatabaseError

    from palestra.hosting import database, folder_locks

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "palestra.settings")
    if any(argument.startswith("--settings") for argument in sys.argv):
        execute_from_command_line(sys.argv)
        return
    lock = folder_locks.exclusive_lock if command in NEED_EXCLUSIVE_LOCK else folder_locks.shared_lock
    try:
        with lock(settings.DATA):
            if command in NEED_TABLES:
                _create_database()
            execute_from_command_line(sys.argv)
    except folder_locks.Unavailable as refusal:
        sys.exit(str(refusal))
    except DatabaseError as error:
        if command == "shell" or "--traceback" in sys.argv:
            raise
        sys.exit(database.describe_error(settings.DATABASES["default"], error))


def _create_database() -> None:
    """Create the tables, for a command run before the first `serve`.

    An existing database is left for `serve` to upgrade.
    """
    import django
    from django.core.management import call_command
    from django.db import connection

    django.setup()
    if not connection.introspection.table_names():
        call_command("migrate", interactive=False, verbosity=0)
