"""The demo's beasts, and a hunt with places still open."""

from django.utils.translation import gettext as _

from campaigns.accounts.models import User
from combat.challenges.services.melees import arrange
from combat.engine.state import Terms
from combat.selectors.sides import RED
from palestra.demo.people import DemoCampaign
from warriors.house import services as house


def play(ground: DemoCampaign, players: list[User]) -> None:
    """Add the beasts, and a hunt that the `players` may join."""
    referee, campaign = ground.referee, ground.campaign
    house.roll(user=referee, campaign=campaign, beast="bear")
    wolves = [house.roll(user=referee, campaign=campaign, beast="wolf") for _wolf in range(2)]
    arrange(
        user=referee,
        campaign=campaign,
        picks=[(wolf, RED) for wolf in wolves],
        terms=Terms(friendly=True),
        places=min(len(players), 3),
        text=_("Two wolves came down from the hills with the snow. Who will go in with them?"),
    )
