"""The demo's timed duel: one turn was played when its deadline passed, and the other player is away."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from campaigns.accounts.models import User
from combat.challenges.services.places import Candidate
from combat.deadlines.services import enforcement, settings
from combat.deadlines.services.absences import start_absence
from combat.engine.state import Terms
from combat.models import Fight
from palestra.demo import fights
from palestra.demo.people import DemoCampaign

HOURS_A_TURN = 24
DAYS_AWAY = 3


def play(ground: DemoCampaign, players: Sequence[User]) -> Fight:
    kit = ground.kit("gladius", "buckler", "hard_leather")
    first, second = (
        Candidate(
            ground.veteran(player, name, (12, 14, 14, 12, 11, dexterity, 10), attack=55, defence=50, kit=kit)
        )
        for player, name, dexterity in ((players[0], "Tirso", 15), (players[1], "Urraca", 11))
    )

    def attempt() -> Fight:
        fight = fights.start_duel(first, second, Terms(friendly=True), _("There is no hurry."), "")
        settings.set_turn_hours(user=ground.referee, fight=fight, hours=HOURS_A_TURN)
        assert fight.due
        # As the worker would, a day from now.
        enforcement.enforce_deadline(fight, fight.due)
        return fight

    fight = fights.retry_until(attempt, lambda fight: fight.waits_for == players[1])
    start_absence(user=players[1], days=DAYS_AWAY)
    return fight
