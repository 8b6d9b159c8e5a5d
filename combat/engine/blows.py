"""A blow that reaches the body: where it lands, what it rolls, what it costs, and the wound that follows."""

from msgspec.structs import replace

from combat.engine import events as ev
from combat.engine import harm, outcomes
from combat.engine.agenda import Ruling
from combat.engine.play import Play
from combat.engine.state import Blow, Sum
from warriors.rules.body import LIMBS, LOCATION_AT, Location
from warriors.rules.dice import Expression
from warriors.rules.sheet import damage_modifier

# By source, the name of the part of a blow that is not rolled. In any other it is a die's maximum.
_FLAT_PART = {"weapon": "weapon_bonus", "spell": "spell_bonus"}


def roll_location(play: Play, who: int) -> Location:
    die = play.dice.roll(who, "location", 20)
    play.emit(ev.LocationRolled(who, die, LOCATION_AT[die.face]))
    return LOCATION_AT[die.face]


def land(play: Play, blow: Blow, dice: Expression, bonus: Sum = ()) -> None:
    """Roll it. Until it is dealt, a ruling may still change it."""
    rolled = play.roll(blow.by, "damage", dice.sides)
    parts = (
        [("dice", dice.total(die.face for die in rolled) - dice.bonus)] if rolled or not dice.bonus else []
    )
    if dice.bonus:
        parts.append((_FLAT_PART.get(blow.source, "maximum"), dice.bonus))
    modifier = damage_modifier(play[blow.by].sheet.characteristics, play.state.rules)
    if blow.source not in ("blade", "spell") and (modifier.dice or modifier.bonus):
        more = play.roll(blow.by, "modifier", modifier.sides)
        parts.append(("damage_modifier", modifier.total(die.face for die in more)))
        rolled += more
    play.emit(ev.BlowLanded(replace(blow, rolled=(*parts, *bonus)), rolled))


def deal(play: Play) -> int:
    blow = play.state.blow
    assert blow
    victim = play[blow.on]
    rolled = sum(amount for _, amount in blow.rolled)
    armour = outcomes.worn_armour(victim, blow.armour)
    damage, changes = outcomes.damage(rolled, blow.absorbed, armour, victim.protection, blow.techniques)
    play.emit(ev.DamageDealt(blow, blow.rolled + changes, damage, harm.hp_after(play, blow.on, -damage)))
    harm.update_status(play, blow.on, blow.by)
    if play[blow.on].status != "dead":
        _wound(play, blow, damage)
    return damage


def strike(play: Play, blow: Blow, dice: Expression) -> None:
    """A blow that no ruling comes in the middle of."""
    land(play, blow, dice)
    deal(play)


def _wound(play: Play, blow: Blow, damage: int) -> None:
    full = play[blow.on].full_hp
    taken = play[blow.on].wounds.get(blow.location, ())
    if blow.critical or 2 * damage >= full:
        severs = blow.edged and blow.location in LIMBS and 4 * damage >= 3 * full
        play.start(Ruling("grave_wound", blow.on, blow.by, location=blow.location, severs=severs))
    elif damage and (len(taken) >= 3 or (len(taken) == 2 and 2 * sum(taken) >= full)):
        play.start(Ruling("maiming", blow.on, blow.by, location=blow.location))
