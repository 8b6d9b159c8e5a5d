"""The demo's tournament: one semi-final fought, and the other waiting for its players."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from campaigns.accounts.models import User
from combat.challenges.services.duels import accept
from combat.challenges.services.places import Candidate
from combat.engine.state import Terms
from combat.models.tournaments import Tournament
from combat.tournaments import services as tournaments
from combat.tournaments.progress import advance_all
from palestra.demo import fights
from palestra.demo.people import DemoCampaign

ENTRANTS = {"Aurelia": "gladius", "Bermudo": "battle_axe", "Casilda": "scimitar", "Fruela": "light_mace"}


def play(ground: DemoCampaign, players: Sequence[User]) -> Tournament:
    tournament = tournaments.announce(
        user=ground.referee,
        campaign=ground.campaign,
        name=_("The Harvest Games"),
        description=_("A wreath and a cask of wine for the last one standing."),
        format=Tournament.Format.KNOCKOUT,
        seeding=Tournament.Seeding.LOT,
        terms=Terms(round_limit=6, first_blood=True, friendly=True),
    )
    for player, (name, weapon) in zip(players, ENTRANTS.items(), strict=False):
        kit = ground.kit(weapon, "buckler")
        warrior = ground.veteran(player, name, (13, 13, 14, 13, 12, 12, 11), attack=66, defence=45, kit=kit)
        tournaments.sign_up(user=player, tournament=tournament, warrior=warrior)
    tournaments.start(user=ground.referee, tournament=tournament)
    fight = next(match.fight for match in tournament.matches.all() if match.fight)
    for combatant in fight.combatants.all():
        assert combatant.player
        entry = Candidate(combatant.warrior)
        accept(user=combatant.player, fight=fight, entry=entry, phrase=combatant.name)
    fights.play_out(fight, ground.referee)
    advance_all(campaign=ground.campaign)
    return tournament
