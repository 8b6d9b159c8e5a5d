"""The data for the panel that shows each fighter's current state."""

from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from combat.engine import options
from combat.engine.checking import PARRY_HAND, skill_sum, total
from combat.engine.state import Fighter, Hold, State, Sum
from combat.narration.cast import Participants
from combat.narration.labels import CHECK, DEAD_WOMAN, STATUS
from combat.narration.rulings import describe_modifier
from combat.narration.sums import check_name, describe_sum, format_number
from warriors.models.labels import INJURY, SKILL, local, signed
from warriors.rules.body import ARM_OF, HANDS

_WEAPON_STATE = {"ready": "", "dropped": _("dropped"), "broken": _("in pieces")}
_HELD_BY = {
    "held": _("held by %(foe)s (%(part)s)"),
    "immobilised": _("pinned by %(foe)s (%(part)s)"),
    "choked": _("choked by %(foe)s (%(part)s)"),
}


class Gauge(NamedTuple):
    """A bar of hit points or fatigue. `share` is how much of the bar is filled, out of 100."""

    key: str
    label: str
    now: str
    full: int
    share: int
    low: bool


class Gear(NamedTuple):
    name: str
    points: int
    lost: str = ""


class Badge(NamedTuple):
    text: str
    tone: str = "bad"


class SkillTotal(NamedTuple):
    """A skill's current value, with the sum behind it."""

    name: str
    value: int
    working: str


@dataclass(frozen=True)
class FighterView:
    """One fighter in the panel. `waited_for` says what the fight is waiting for him to do, if anything."""

    id: int
    name: str
    standing: bool
    waited_for: str
    gauges: tuple[Gauge, Gauge]
    marks: dict[str, list[str]]
    figure: str
    gear: list[Gear]
    badges: list[Badge]
    skills: list[SkillTotal]


def panel(cast: Participants, state: State) -> list[FighterView]:
    """Every fighter's view in the order of play, and then those of the reinforcements on their way."""
    arriving = [one.id for one in state.fighters if one.status == "arriving"]
    return [_view(cast, state, state.fighters[who]) for who in (*state.order, *arriving)]


def status_of(cast: Participants, fighter: Fighter) -> str:
    """Why the fighter is out of the fight. It is empty for one who stands."""
    if fighter.status == "dead" and cast.gender(fighter.id) == "female":
        return str(DEAD_WOMAN)
    return "" if fighter.standing else str(STATUS[fighter.status])


def _view(cast: Participants, state: State, fighter: Fighter) -> FighterView:
    wounds = "; ".join(
        f"{cast.part(fighter.id, place)} −{sum(blows)}" for place, blows in fighter.wounds.items()
    )
    return FighterView(
        id=fighter.id,
        name=cast.names[fighter.id],
        standing=fighter.standing,
        waited_for=_waited_for(state, fighter.id),
        gauges=(
            _gauge("hp", str(_("HP")), fighter.hp, fighter.full_hp),
            _gauge("fp", str(_("FP")), fighter.fatigue, fighter.full_fatigue),
        ),
        marks=_marks(state, fighter),
        figure=_("Wounds: %(wounds)s") % {"wounds": wounds} if wounds else str(_("No wounds in this fight")),
        gear=_gear(fighter),
        # A phone shows only the first two, so holds lead and what is merely of note comes last.
        badges=sorted(
            _martial(cast, state, fighter) + _conditions(cast, state, fighter), key=lambda b: not b.tone
        ),
        skills=_skills(cast, state, fighter),
    )


def _waited_for(state: State, who: int) -> str:
    if not state.decision or state.decision.who != who:
        return ""
    return str({"turn": _("to act"), "reaction": _("to react")}.get(state.decision.kind, _("to choose")))


def _gauge(key: str, label: str, now: int, full: int) -> Gauge:
    share = max(0, min(100, 100 * now // max(1, full)))
    return Gauge(key, label, format_number(now), full, share, 3 * now <= full)


def _marks(state: State, fighter: Fighter) -> dict[str, list[str]]:
    marks: dict[str, list[str]] = {
        place: [f"hurt-{min(3, 1 + 4 * sum(blows) // fighter.full_hp)}"]
        for place, blows in fighter.wounds.items()
    }
    for injury in fighter.sheet.injuries + fighter.injuries:
        if injury.kind == "other":
            marks.setdefault(injury.location, ["hurt-1"])
        else:
            marks.setdefault(injury.location, []).append(injury.kind)
    for place in fighter.bleeding:
        marks.setdefault(place, []).append("bleeding")
    for _holder, hold in state.holders_of(fighter.id):
        marks.setdefault(ARM_OF[hold.part] if hold.part in ("main", "off") else hold.part, []).append("held")
    return marks


def _gear(fighter: Fighter) -> list[Gear]:
    gear = [
        Gear(local(carried.weapon.name), carried.armour_points, str(_WEAPON_STATE[carried.state]))
        for hand in HANDS
        if (carried := fighter.carried(hand))
    ]
    if armour := fighter.sheet.loadout.armour:
        gear.append(Gear(local(armour.name), armour.points))
    if fighter.protection:
        gear.append(Gear(str(_("Magical protection")), fighter.protection))
    return gear


def _conditions(cast: Participants, state: State, fighter: Fighter) -> list[Badge]:
    hurts = fighter.sheet.injuries + fighter.injuries
    injuries = [Badge(f"{INJURY[hurt.kind]} ({cast.part(fighter.id, hurt.location)})") for hurt in hurts]
    if not fighter.standing:
        return [Badge(status_of(cast, fighter)), *injuries]
    guard = {"amount": signed(fighter.guard)}
    flags = (
        (fighter.guard < 0, _("guard open %(amount)s") % guard),
        (fighter.surprised, _("taken by surprise")),
        (fighter.prone, _("on the ground")),
        (fighter.bleeding, _("bleeding")),
        (fighter.loses_action, _("loses the next action")),
        (fighter.all_out, _("no reactions")),
        (fighter.disadvantaged_until, _("at a disadvantage")),
        (fighter.suffocating, _("out of air")),
    )
    badges = [Badge(str(text)) for applies, text in flags if applies]
    if fighter.guard > 0:
        badges.append(Badge(_("guard %(amount)s") % guard, "good"))
    badges += [
        Badge(describe_modifier(one), "good" if one.amount > 0 else "bad") for one in fighter.modifiers
    ]
    if fighter.id in state.draw_offers and not state.verdict:
        badges.append(Badge(str(_("offers a draw")), ""))
    return badges + injuries


def _held(cast: Participants, hold: Hold, foe: int) -> dict[str, object]:
    part = cast.weapon(hold.on, hold.part) if hold.part in ("main", "off") else cast.part(hold.on, hold.part)
    return {"foe": cast.names[foe], "part": part}


def _martial(cast: Participants, state: State, fighter: Fighter) -> list[Badge]:
    if not state.rules.martial_arts:
        return []
    badges = []
    for holder, hold in state.holders_of(fighter.id):
        badges.append(Badge(_HELD_BY[hold.state] % _held(cast, hold, holder)))
        if hold.trapped:
            badges.append(Badge(str(_("cannot break free"))))
    if fighter.hold:
        badges.append(
            Badge(_("holds %(foe)s (%(part)s)") % _held(cast, fighter.hold, fighter.hold.on), "good")
        )
    if fighter.style:
        badges.append(Badge(_("%(style)s style") % {"style": cast.style(fighter.id, fighter.style)}, ""))
    if fighter.next_style != fighter.style:
        style = cast.style(fighter.id, fighter.next_style) or _("no style")
        badges.append(Badge(_("next round: %(style)s") % {"style": style}, ""))
    return badges


def _skills(cast: Participants, state: State, fighter: Fighter) -> list[SkillTotal]:
    who, hands = fighter.id, options.free_weapons(state, fighter.id)
    sums: list[tuple[str, Sum]] = [
        (f"{CHECK['attack']} ({cast.weapon(who, hand)})", skill_sum(state, who, "attack", "attack", hand))
        for hand in hands
    ]
    reactions = [parry for parry, hand in PARRY_HAND.items() if hand in hands] + ["dodge"]
    if state.rules.martial_arts:
        reactions += ["parry_brawl", "parry_grapple"]
        sums += [
            (str(CHECK[do]), skill_sum(state, who, "attack", do)) for do in ("brawl", "grapple", "manoeuvre")
        ]
    elif fighter.empty_hands():
        sums.append(
            (str(_("Bite") if cast.is_beast(who) else _("Punch")), skill_sum(state, who, "attack", "attack"))
        )
    sums += [(check_name(cast, who, do), skill_sum(state, who, "reaction", do)) for do in reactions]
    skills = [SkillTotal(name, total(parts), describe_sum(cast, who, parts)) for name, parts in sums]
    if state.rules.martial_arts:
        skills.append(SkillTotal(str(SKILL["martial_arts"]), fighter.sheet.skills["martial_arts"], ""))
    return skills
