"""Follow-ups on a hold, and breaking free of one."""

from msgspec.structs import replace

from combat.engine import blows, harm
from combat.engine import events as ev
from combat.engine.agenda import Wrestle
from combat.engine.checking import check, roll_under
from combat.engine.martial import falls, techniques
from combat.engine.outcomes import has, unarmed_dice, usual_die_use
from combat.engine.play import DONE, Done, Play, Question, Steps
from combat.engine.state import Blow, State, Sum
from warriors.rules.body import ARM_OF, TORSO, Characteristic, Location
from warriors.rules.checks import RANK, SPECIAL_OR_BETTER, special_limit
from warriors.rules.dice import Expression

EVEN_CHANCE = 50
PER_POINT = 5
RESISTANCE_BONUS = 25
HURT_DIE = {False: 4, True: 6}
THROW_DIE = {False: 6, True: 8}
# By how many of these he has: a martial check, a special or better, a critical.
CHOKE_DIE = (0, 3, 4, 6)


def _held_location(state: State, who: int) -> Location:
    hold = state.fighters[who].hold
    assert hold
    return ARM_OF[hold.part] if hold.part in ("main", "off") else hold.part


def _check(play: Play, it: Wrestle) -> Wrestle | Done:
    rolled = check(play, it.who, "attack", it.do)
    if rolled.grade == "fumble" and it.do == "break_free":
        play.emit(ev.Trapped(it.who, it.foe))
    elif rolled.grade == "fumble":
        harm.lose_hold(play, it.who)
    return replace(it, check=rolled) if RANK[rolled.grade] else DONE


def techniques_for(state: State, it: Wrestle) -> list[str]:
    if not it.check or it.check.grade not in SPECIAL_OR_BETTER:
        return []
    if it.do == "hurt":
        location = _held_location(state, it.who)
        keys = techniques.fitting(
            state, it.who, "hurt", lambda one: location in TORSO if one.chokes else location != "head"
        )
    else:
        keys = techniques.fitting(state, it.who, "throw") if it.do == "throw" else []
        if it.check.grade == "special":
            keys += techniques.fitting(state, it.who, "resistance", lambda one: _helps(state, it, one.key))
    return keys


def _helps(state: State, it: Wrestle, technique: str) -> bool:
    return resistance(state, replace(it, technique=technique)) != resistance(
        state, replace(it, technique=None)
    )


def resistance(state: State, it: Wrestle) -> Sum | None:
    """The chance on the resistance roll. A critical check needs none."""
    assert it.check
    if it.check.grade == "critical":
        return None
    his, other = (state.fighters[one].sheet.characteristics for one in (it.who, it.foe))
    brought = [max(his["str"], his["dex"]) if it.check.martial else his["str"]]
    against: tuple[Characteristic, ...] = ("str",)
    if it.do == "throw":
        brought, against = sorted([*brought, his["dex"]]), ("siz", "dex")
    parts = [("even", EVEN_CHANCE), ("lead", PER_POINT * (sum(brought) - sum(other[key] for key in against)))]
    if it.technique and has("tumbles", it.technique):
        limit = special_limit(it.check.skill, state.rules.special_range)
        parts.append((it.technique, PER_POINT * max(0, limit - brought[0])))
    if it.check.grade == "special":
        parts.append(("special", RESISTANCE_BONUS))
    if it.check.martial and it.do == "immobilise":
        parts.append(("martial", RESISTANCE_BONUS))
    return tuple(part for part in parts if part[1])


def _overcomes(play: Play, it: Wrestle) -> bool:
    parts = resistance(play.state, it)
    return parts is None or roll_under(play, it.who, "resistance", parts)


def hurting(state: State, it: Wrestle) -> tuple[Blow, Expression | None]:
    """The blow and its dice. A plain choke has none, and only takes the breath."""
    assert it.check
    location, grade = _held_location(state, it.who), it.check.grade
    critical = grade == "critical"
    if location == "head" or has("chokes", it.technique):
        sides = CHOKE_DIE[it.check.martial + (grade in SPECIAL_OR_BETTER) + critical]
        choke = Blow(it.who, it.foe, "choke", location, critical, armour="half")
        return choke, Expression((sides,)) if sides else None
    blow = Blow(it.who, it.foe, "hurt", location, critical, armour="none" if critical else "half")
    return blow, unarmed_dice(HURT_DIE[it.check.martial], usual_die_use(grade), it.technique)


def _hurt(play: Play, it: Wrestle) -> None:
    blow, dice = hurting(play.state, it)
    if blow.source == "choke":
        play.emit(ev.HoldChanged(it.who, it.foe, "choked"))
    if dice:
        blows.strike(play, blow, dice)


def throw_dice(it: Wrestle) -> Expression:
    assert it.check
    return unarmed_dice(THROW_DIE[it.check.martial], "once", it.technique)


def _throw(play: Play, it: Wrestle) -> None:
    play.emit(ev.Thrown(it.foe, it.who))
    harm.lose_hold(play, it.who)
    landed = falls.lands(play, it.foe, thrown=True)
    harm.knock_down(play, it.foe)
    if not landed:
        blow = Blow(it.who, it.foe, "throw", blows.roll_location(play, it.who))
        blows.strike(play, blow, throw_dice(it))


def _carry_out(play: Play, it: Wrestle) -> None:
    if it.do == "hurt":
        _hurt(play, it)
    elif not _overcomes(play, it):
        return
    elif it.do == "throw":
        _throw(play, it)
    elif it.do == "immobilise":
        play.emit(ev.HoldChanged(it.who, it.foe, "immobilised"))
        harm.lose_hold(play, it.foe)
    else:
        play.emit(ev.HoldEnded(it.foe, it.who, "escaped"))


STEPS: Steps = {
    "check": _check,
    "technique": Question(
        lambda state, it: techniques.offer(it.who, techniques_for(state, it)),
        lambda play, it, answer: replace(it, technique=techniques.use(play, it.who, answer)),
    ),
    "carry_out": _carry_out,
}
