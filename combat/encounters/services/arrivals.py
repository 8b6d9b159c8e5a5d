"""Putting one warrior into a fight under way. The caller has locked the fight."""

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from campaigns.accounts.models import User
from combat.challenges.services.beginning import entrant_of
from combat.challenges.services.melees import require_no_own_warrior
from combat.challenges.services.places import Candidate, add_combatant, apply_loadout, require_no_match
from combat.encounters.selectors import available_warriors, obstacle_to_reinforcements
from combat.engine.reinforcements import Reinforce
from combat.models import Combatant
from combat.services.locked_fight import LockedFight
from warriors.fighting.services import engage
from warriors.models import Warrior


def require_open_to_arrivals(locked: LockedFight) -> None:
    if obstacle := obstacle_to_reinforcements(locked.part):
        raise ValidationError(obstacle, code="over")


def check_arrival(locked: LockedFight, warrior: Warrior, side: str) -> None:
    """Check that the warrior is free, and that his player would be on one side only."""
    fight = locked.fight
    if not available_warriors(fight).filter(pk=warrior.pk).exists():
        raise ValidationError(_("%(name)s is not free to fight.") % {"name": warrior}, code="not_free")
    warrior.refresh_from_db()
    require_no_match(warrior, fight)
    if not warrior.owner_id:
        return
    played = [one for one in locked.combatants if one.player_id == warrior.owner_id and not one.absent]
    require_no_own_warrior(any(one.house for one in played))
    called = fight.summonses.filter(player=warrior.owner_id).values_list("side", flat=True)
    if {*(one.side for one in played), *called} - {side}:
        raise ValidationError(_("%(name)s would be playing on two sides.") % {"name": warrior.owner})


def take_place(locked: LockedFight, entry: Candidate, side: str, player: User | None) -> Combatant:
    """Engage the warrior and give him the next number. One whose call was undone has both already."""
    combatant = next((one for one in locked.combatants if one.warrior_id == entry.warrior.pk), None)
    if combatant:
        combatant.side, combatant.player, combatant.absent = side, player, False
        apply_loadout(combatant, entry)
        return combatant
    engage(warriors=[entry.warrior])
    combatant = add_combatant(locked.fight, entry, side, player, accepted=True)
    combatant.engaged = True
    combatant.save(update_fields=["engaged"])
    locked.combatants.append(combatant)
    return combatant


def send_in(locked: LockedFight, combatant: Combatant) -> None:
    """Pin his sheet in the current post. He joins when the next round begins."""
    locked.run(Reinforce(combatant.number, entrant_of(combatant)))
