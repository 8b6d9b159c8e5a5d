"""A first season for the demo: a rivalry, an annulled fight, a death with its epitaph, and a crown."""

from functools import partial

from django.utils.translation import gettext as _

from campaigns.accounts.models import User
from combat.challenges.services.places import Candidate
from combat.engine.effects import Effect
from combat.engine.state import Terms
from combat.models import Fight
from combat.refereeing.services.annulment import annul
from combat.refereeing.services.interventions import end_fight, impose
from combat.selectors.states import state_of
from combat.standings.selectors import season_number
from combat.standings.services import close_season
from palestra.demo.fights import play_out, retry_until, start_duel
from palestra.demo.people import DemoCampaign
from warriors.models import Warrior
from warriors.sheets.services.epitaphs import write_epitaph


def play(ground: DemoCampaign, players: list[User]) -> None:
    referee, campaign = ground.referee, ground.campaign
    sheet = {"attack": 60, "defence": 55, "kit": ground.kit("gladius", "buckler", "hard_leather")}
    inigo = ground.veteran(players[0], "Íñigo de Olite", (13, 13, 12, 12, 11, 14, 12), **sheet)
    tancred = ground.veteran(players[1], "Tancredo", (15, 14, 14, 10, 10, 11, 9), **sheet)

    for winner, loser in ((inigo, tancred), (tancred, inigo), (inigo, tancred), (tancred, inigo)):
        fight = retry_until(partial(_spar, winner, loser, referee), _is_undecided)
        side = state_of(fight).fighters[0].side
        end_fight(user=referee, fight=fight, winner=side, reason=_("The crowd has chosen."))
        play_out(fight, referee)
    annul(user=referee, fight=fight, reason=_("The crowd had been paid to choose."))

    fight = _meet(inigo, tancred)
    fall = (Effect("damage", on=1, amount=100),)
    impose(user=referee, fight=fight, effects=fall, reason=_("The portcullis chain snaps."))
    play_out(fight, referee)
    write_epitaph(user=players[1], warrior=tancred, text=_("He feared no man, and never looked up."))
    close_season(user=referee, campaign=campaign, number=season_number(campaign), name=_("The Spring Games"))


def _spar(first: Warrior, second: Warrior, referee: User) -> Fight:
    fight = _meet(first, second)
    play_out(fight, referee, until_round=3)
    return fight


def _is_undecided(fight: Fight) -> bool:
    """And nobody is injured, since both must fight again."""
    state = state_of(fight)
    return not (state.verdict or any(one.injuries for one in state.fighters))


def _meet(first: Warrior, second: Warrior) -> Fight:
    fight = start_duel(Candidate(first), Candidate(second), Terms(), "", "")
    fight.refresh_from_db()
    return fight
