"""Queries about a fight that has not begun: who is in it, and what the viewer may do."""

from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256

from django.db.models import Q

from combat.models import Combatant, Fight
from combat.selectors import sides
from combat.selectors.fights import Part
from warriors.models import Warrior
from warriors.sheets.selectors.rosters import free_warriors

# The warriors that somebody would answer for: a player, or the house.
PLAYED = Q(house=True) | Q(owner__isnull=False)


def terms_fingerprint(part: Part) -> str:
    """A hash of a duel's loadouts, to detect a change of terms.

    It is empty in a melee, where each player chooses only his own.
    """
    if part.fight.places > sides.DUEL:
        return ""
    loadouts = [(one.warrior_id, one.main_id, one.off_id, one.armour_id) for one in part.combatants]
    return sha256(repr(loadouts).encode()).hexdigest()[:16]


def taker_of(part: Part) -> Combatant | None:
    """Whoever has taken up an open challenge that its challenger confirms, until the fight is agreed."""
    is_taken = part.fight.confirms_rival and len(part.combatants) == sides.DUEL
    return part.combatants[1] if is_taken and part.fight.status == Fight.Status.PROPOSED else None


@dataclass(frozen=True)
class Lobby:
    """A fight that has not begun, as one viewer sees it."""

    part: Part

    @property
    def fingerprint(self) -> str:
        return terms_fingerprint(self.part)

    @property
    def taker(self) -> Combatant | None:
        return taker_of(self.part)

    @property
    def may_turn_away(self) -> bool:
        return bool(self.taker) and self.part.combatants[0] in self.part.own

    @property
    def is_melee(self) -> bool:
        return self.part.fight.places > sides.DUEL

    @cached_property
    def line_up(self) -> list[sides.Side]:
        line_up = sides.line_up(self.part.fight, self.part.combatants)
        return [side for side in line_up if side.fighters or side.room]

    @property
    def teams_with_room(self) -> list[sides.Side]:
        """The teams that have a free place, emptiest first."""
        teams = [side for side in self.line_up if side.room and side.key in sides.TEAMS]
        return sorted(teams, key=lambda side: -side.room)

    @property
    def leads(self) -> bool:
        """Whether the viewer proposed this melee or referees it."""
        proposed = self.part.seat.plays and self.part.fight.proposer_id == self.part.viewer.pk
        return self.is_melee and (proposed or self.part.referees)

    @property
    def has_two_sides(self) -> bool:
        return len({one.side for one in self.part.combatants if one.accepted}) > 1

    @property
    def may_begin(self) -> bool:
        return self.leads and self.has_two_sides and self.part.fight.status == Fight.Status.PROPOSED

    @property
    def own(self) -> list[Combatant]:
        """The viewer's own warriors, without any that the viewer plays for the house."""
        return [one for one in self.part.own if not one.house]

    @property
    def challenged_house(self) -> Combatant | None:
        """The house warrior for whom a referee has yet to answer."""
        waiting = (
            one for one in self.part.combatants if one.house and not one.accepted and not one.player_id
        )
        return next(waiting, None)


def warriors_who_may_accept(part: Part) -> list[tuple[Warrior, Combatant | None]]:
    """The viewer's warriors who could accept now, each with his place if the challenge names him."""
    if part.own:
        return [(combatant.warrior, combatant) for combatant in part.own if not combatant.accepted]
    if not part.has_room or not part.seat.plays:
        return []
    return [(warrior, None) for warrior in free_warriors(part.seat.campaign).filter(owner_id=part.viewer.pk)]
