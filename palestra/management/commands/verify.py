"""Lists `palestra verify` in the help. `combat.verification.command` implements it."""

from palestra.management.pure import PureCommand


class Command(PureCommand):
    help = "Check the dice of an exported fight, with no database."
