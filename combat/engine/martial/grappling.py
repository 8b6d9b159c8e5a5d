"""The steps of an exchange that take a hold, or that follow a natural parry."""

from msgspec.structs import replace

from combat.engine import blows, harm
from combat.engine import events as ev
from combat.engine.agenda import Exchange, Wrestle
from combat.engine.checking import NATURAL_PARRIES, PARRY_HAND
from combat.engine.decisions import Answer
from combat.engine.options import FOLLOW_UPS
from combat.engine.play import Ask, Play, Question
from combat.engine.state import Blow, Hold, State
from warriors.rules.body import ARM_OF, ARMS, LOCATIONS, Hand, Location
from warriors.rules.checks import RANK, SPECIAL_OR_BETTER
from warriors.rules.dice import Expression, parse
from warriors.rules.equipment import Weapon

PARRYING_ARM: Location = "left_arm"


def _take(play: Play, who: int, on: int, part: Location | Hand) -> None:
    """A hold meant for a severed arm takes the chest, and one meant for a severed leg the abdomen."""
    if part in play[on].severed:
        part = "chest" if part in ARMS else "abdomen"
    harm.lose_hold(play, who)
    play.emit(ev.HoldTaken(who, Hold(on, part)))


def _part_offered(it: Exchange) -> Location | Hand | None:
    """What a parry puts in the grappler's way. With none, he holds a rolled location."""
    assert it.outcome
    if it.outcome.result == "reached" and not it.outcome.absorbed:
        return None
    if it.reaction not in PARRY_HAND:
        return PARRYING_ARM
    hand = PARRY_HAND[it.reaction]
    return ARM_OF[hand] if it.outcome.grade in SPECIAL_OR_BETTER else hand


def _blade(state: State, it: Exchange) -> Weapon | None:
    part = _part_offered(it)
    weapon = state.fighters[it.defender].ready(part) if part in ("main", "off") else None
    return weapon if weapon and weapon.kind == "edged" else None


def _ask_to_keep(state: State, it: Exchange) -> Ask | None:
    if it.kind != "grapple" or not it.outcome or it.outcome.result == "avoided":
        return None
    hand = PARRY_HAND.get(it.reaction or "")
    if hand and not state.fighters[it.defender].ready(hand):
        # An intervention took the weapon away while he was making up his mind.
        return None
    return Ask.among("keep_hold", it.attacker, ("let_go", "keep") if _blade(state, it) else ("keep",))


def _take_hold(play: Play, it: Exchange, answer: Answer) -> None:
    _take(play, it.attacker, it.defender, _part_offered(it) or blows.roll_location(play, it.attacker))
    if answer.option.do == "let_go":
        play.emit(ev.HoldEnded(it.attacker, it.defender, "released"))
    elif blade := _blade(play.state, it):
        cut = Blow(it.defender, it.attacker, "blade", "right_arm", edged=True)
        blows.strike(play, cut, Expression(bonus=parse(blade.damage).maximum))


def _ask_follow_up(state: State, it: Exchange) -> Ask | None:
    hold = state.fighters[it.attacker].hold
    if it.kind != "grapple" or not it.attack or not it.attack.martial or not it.outcome or not hold:
        return None
    if it.outcome.result != "reached" or _part_offered(it):
        return None
    return Ask.among("follow_up", it.attacker, ("none", *FOLLOW_UPS))


def _follow_up(play: Play, it: Exchange, answer: Answer) -> None:
    if answer.option.do != "none":
        play.start(Wrestle(it.attacker, it.defender, answer.option.do))


def _ask_excess(state: State, it: Exchange) -> Ask | None:
    martial = it.reaction in NATURAL_PARRIES and it.defence and it.defence.martial
    if (
        not martial
        or it.location in (None, PARRYING_ARM)
        or PARRYING_ARM in state.fighters[it.defender].severed
    ):
        return None
    return Ask.among("excess", it.defender, ("rolled", "arm"))


def _ask_grab(state: State, it: Exchange) -> Ask | None:
    if it.reaction != "parry_grapple" or not it.defence or RANK[it.defence.grade] < RANK["special"]:
        return None
    both_stand = state.fighters[it.attacker].standing and state.fighters[it.defender].standing
    if not both_stand or state.pinned(it.defender, "immobilised"):
        return None
    if it.defence.grade == "critical":
        severed = state.fighters[it.attacker].severed
        return Ask.among(
            "grab", it.defender, (place for place in reversed(LOCATIONS) if place not in severed)
        )
    return Ask.among("grab", it.defender, (ARM_OF[it.hand or "main"],))


def _grab(play: Play, it: Exchange, answer: Answer) -> None:
    _take(play, it.defender, it.attacker, next(place for place in LOCATIONS if place == answer.option.do))


TAKE_HOLD = Question(_ask_to_keep, _take_hold)
FREE_FOLLOW_UP = Question(_ask_follow_up, _follow_up)
EXCESS = Question(
    _ask_excess,
    lambda _, it, answer: replace(it, location=PARRYING_ARM) if answer.option.do == "arm" else None,
)
GRAB = Question(_ask_grab, _grab)
