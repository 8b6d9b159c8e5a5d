"""The `palestra` command, which is also `manage.py`."""

import os
import sys


def main() -> None:
    # A scenario is pure rules. Loading the settings would make the data folder, or stop at an unwritable one.
    if sys.argv[1:2] == ["scenario"]:
        from combat.scenario import command

        sys.exit(command.main(sys.argv[2:]))

    from django.core.management import execute_from_command_line

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "palestra.settings")
    execute_from_command_line(sys.argv)
