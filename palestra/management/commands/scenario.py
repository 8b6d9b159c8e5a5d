"""Lists `palestra scenario` in the help. `combat.scenario.command` implements it."""

from palestra.management.pure import PureCommand


class Command(PureCommand):
    help = "Play a scripted fight through the rules, with no database."
