"""Changes to a fighter's body and weapons, each with everything that it brings about."""

from combat.engine import events as ev
from combat.engine.dice import Die
from combat.engine.play import Play
from combat.engine.state import Status, WeaponState
from warriors.rules.body import HANDS, LEGS, Hand, Injury, Location

STANDS_FROM = 3


def status_at(hp: int) -> Status:
    if hp >= STANDS_FROM:
        return "standing"
    return "unconscious" if hp > 0 else "coma" if hp == 0 else "dead"


def hp_after(play: Play, who: int, change: int) -> int:
    hp = min(play[who].hp + change, play[who].full_hp)
    return hp if play.state.rules.lethal else max(0, hp)


def change_hp(
    play: Play, who: int, change: int, cause: ev.HpCause, by: int | None = None, dice: tuple[Die, ...] = ()
) -> None:
    if play[who].status != "dead":
        hp = hp_after(play, who, change)
        play.emit(ev.HpChanged(who, cause, hp - play[who].hp, hp, dice))
        update_status(play, who, by)


def update_status(play: Play, who: int, by: int | None = None) -> None:
    """One who gave up or was removed stays so, unless he dies."""
    status = status_at(play[who].hp)
    if status != play[who].status and (status == "dead" or play[who].status not in ("yielded", "removed")):
        set_status(play, who, status, by)


def set_status(play: Play, who: int, status: Status, by: int | None = None) -> None:
    play.emit(ev.StatusChanged(who, status, by))
    if status != "standing":
        lose_hold(play, who)
        for holder, _ in play.state.holders_of(who):
            lose_hold(play, holder)


def lose_hold(play: Play, who: int) -> None:
    if hold := play[who].hold:
        play.emit(ev.HoldEnded(who, hold.on, "lost"))


def knock_down(play: Play, who: int) -> None:
    if not play[who].prone:
        play.emit(ev.ProneChanged(who, True))
    lose_hold(play, who)


def bleed(play: Play, who: int, location: Location, by: int | None = None) -> None:
    if location not in play[who].bleeding:
        play.emit(ev.BleedingChanged(who, (*play[who].bleeding, location), by))


def lose_weapon(play: Play, who: int, hand: Hand, how: WeaponState) -> None:
    carried = play[who].carried(hand)
    if carried and carried.state == "ready" and (how != "dropped" or play[who].can_drop(hand)):
        play.emit(ev.WeaponChanged(who, hand, how, carried.armour_points))
        for holder, hold in play.state.holders_of(who):
            if hold.part == hand:
                lose_hold(play, holder)


def wear(play: Play, who: int, hand: Hand) -> None:
    carried = play[who].carried(hand)
    if carried and carried.state == "ready" and carried.armour_points:
        play.emit(ev.WeaponChanged(who, hand, "ready", carried.armour_points - 1, worn=True))
    else:
        lose_weapon(play, who, hand, "broken")


def injure(play: Play, who: int, injury: Injury) -> None:
    play.emit(ev.Injured(who, injury))
    if injury.kind == "other":
        return
    for holder, hold in play.state.holders_of(who):
        if hold.part in play[who].severed:
            lose_hold(play, holder)
    if injury.location in LEGS:
        knock_down(play, who)
    for hand in HANDS:
        if (weapon := play[who].ready(hand)) and injury.location in weapon.arms(hand):
            lose_weapon(play, who, hand, "dropped")
