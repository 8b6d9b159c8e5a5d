"""Lists `palestra simulate` in the help. `combat.simulator.command` implements it."""

from palestra.management.pure import PureCommand


class Command(PureCommand):
    help = "Fight a scenario's fighters many times, with no database."
