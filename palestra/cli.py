"""The `palestra` command, which is also `manage.py`."""

import os
import sys
from importlib import import_module

NEED_TABLES = {"demo", "worker", "shell", "createsuperuser", "changepassword", "dumpdata", "loaddata"}
# These run without Django, whose settings would make the data folder, or stop at an unwritable one.
PURE = {
    "scenario": "combat.scenario.command",
    "simulate": "combat.simulate",
    "verify": "combat.verify",
    "check_armoury": "warriors.check_armoury",
}


def run_pure(name: str, arguments: list[str]) -> int:
    status: int = import_module(PURE[name]).main(arguments)
    return status


def main() -> None:
    if PURE.keys() & sys.argv[1:2]:
        sys.exit(run_pure(sys.argv[1], sys.argv[2:]))

    from django.core.management import execute_from_command_line

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "palestra.settings")
    own_settings = any(argument.startswith("--settings") for argument in sys.argv)
    if NEED_TABLES.intersection(sys.argv[1:2]) and not own_settings:
        _create_database()
    execute_from_command_line(sys.argv)


def _create_database() -> None:
    """For a command run before the first `serve`. An existing database is left for `serve` to upgrade."""
    import django
    from django.core.management import call_command
    from django.db import connection

    django.setup()
    if not connection.introspection.table_names():
        call_command("migrate", interactive=False, verbosity=0)
