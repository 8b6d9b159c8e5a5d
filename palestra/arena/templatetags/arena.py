"""Template filters for the ladder's opponents, on the arena's pages and on those of fights and sheets."""

from django import template

from campaigns.faces.addresses import drawn_face
from combat.engine.state import State
from palestra.arena.rules.fighters import GearKeys, LadderFighter
from palestra.arena.rules.ladder import LADDER, TOP, Rung
from warriors.models import Warrior
from warriors.models.labels import local
from warriors.rules.sheet import hit_points
from warriors.rules.styles import STARTING_STYLES

register = template.Library()


@register.filter
def rung_at(number: int) -> Rung | None:
    return LADDER[number - 1] if 1 <= number <= TOP else None


@register.filter
def rung_of(opponent: Warrior) -> Rung | None:
    return next((rung for rung in LADDER for one in rung.fighters if one.name == opponent.name), None)


@register.filter
def drawn(fighter: LadderFighter) -> str:
    return drawn_face(*fighter.face)


@register.filter
def full_hp(fighter: LadderFighter) -> int:
    return hit_points(fighter.characteristics)


@register.filter
def carried(subject: LadderFighter | GearKeys) -> str:
    gear = subject if isinstance(subject, GearKeys) else subject.gear
    loadout = gear.loadout if isinstance(subject, GearKeys) else subject.sheet.loadout
    items = (STARTING_STYLES.get(gear.style), loadout.main, loadout.off, loadout.armour)
    return ", ".join(local(item.name) for item in items if item)


@register.filter
def saves_a_limb(state: State) -> bool:
    """The story tells of an amputation that the sheet will not have."""
    return not state.rules.lethal and any(one.kind == "severed" for one in state.fighters[0].injuries)
