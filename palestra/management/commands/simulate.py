from palestra.management.pure import PureCommand


class Command(PureCommand):
    help = "Fight a scenario's fighters many times, with no database."
