"""Builds the whole demo in one transaction."""

from typing import Any

from django.db import transaction
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from campaigns.accounts.models import User
from campaigns.settings.services import change_recruiting
from campaigns.talk.services import post_remark
from palestra.api.services import create_token, issue_secret
from palestra.demo import (
    corrections,
    deadlines,
    duels,
    encounters,
    melees,
    monastery,
    standings,
    story,
    tournaments,
)
from palestra.demo.people import DemoAccounts, DemoCampaign


@transaction.atomic
def play() -> dict[str, Any]:
    accounts = DemoAccounts()
    referee, ana, bruno, carla, dario = map(accounts.sign_up, ("marta", "ana", "bruno", "carla", "dario"))
    description = _("A demonstration. Its players are made up, but its dice were really rolled.")
    ground = DemoCampaign.found(referee, _("The Red Sand"), description, [ana, bruno, carla, dario])
    pitch = _("Gladiators, a salt road and an inn with too few beds. Newcomers are welcome.")
    change_recruiting(
        user=referee,
        campaign=ground.campaign,
        pitch=pitch,
        language=get_language(),
        wants_players=True,
        max_players=16,
    )
    post_remark(
        user=referee,
        campaign=ground.campaign,
        text=_("Welcome. Make a warrior, and challenge whom you dare."),
    )
    elena, fabio = map(accounts.sign_up, ("elena", "fabio"))
    ground.admit(elena, fabio)
    standings.play(ground, [elena, fabio])
    corrections.play(ground, [elena, fabio])
    tournaments.play(ground, [elena, fabio, carla, dario])
    gema, hugo = map(accounts.sign_up, ("gema", "hugo"))
    ground.admit(gema, hugo)
    deadlines.play(ground, [gema, hugo])
    irene, jaime = map(accounts.sign_up, ("irene", "jaime"))
    ground.admit(irene, jaime)
    encounters.play(ground, irene, jaime)
    scene = story.play(ground, gema, hugo)
    melees.play(ground, [ana, bruno])
    finished = duels.finished(ground, ana, bruno)
    duels.add_pending_items(ground, ana, bruno)
    opened = duels.about_to_start(ground, carla, dario)
    monastery.play(referee, carla, dario)
    return {
        "users": accounts.passwords,
        "tokens": {
            user.username: _token_for(user) for user in User.objects.filter(username__in=accounts.passwords)
        },
        "referee": referee.username,
        "fights": {"finished": finished.get_absolute_url(), "open": opened.get_absolute_url()},
        "scenes": {"open": scene.get_absolute_url()},
    }


def _token_for(user: User) -> str:
    return issue_secret(user=user, token_id=create_token(user=user, name="demo", may_play=True).pk)
