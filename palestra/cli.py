"""The `palestra` command, which is also `manage.py`."""

import os
import sys

NEED_TABLES = {"demo", "shell", "createsuperuser", "changepassword", "dumpdata", "loaddata"}


def main() -> None:
    # A scenario is pure rules. Loading the settings would make the data folder, or stop at an unwritable one.
    if sys.argv[1:2] == ["scenario"]:
        from combat.scenario import command

        sys.exit(command.main(sys.argv[2:]))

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
