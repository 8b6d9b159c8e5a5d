from palestra.management.pure import PureCommand


class Command(PureCommand):
    help = "Play a scripted fight through the rules, with no database."
