"""Lists `palestra check_armoury` in the help. `warriors.importing.command` implements it."""

from palestra.management.pure import PureCommand


class Command(PureCommand):
    help = "Print the weapons that an import would read from a file, with no database."
