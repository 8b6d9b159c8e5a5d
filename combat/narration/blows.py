"""Telling an exchange: the attack, what the reaction made of it, and the blow."""

from django.utils.translation import gettext_lazy as _

from combat.engine import events as ev
from combat.engine.checking import PARRY_HAND
from combat.engine.state import Blow
from combat.narration.labels import THE_LOCATION
from combat.narration.lines import Line, Scene, Tellers, Weight
from warriors.models.labels import GRADE
from warriors.rules.body import HANDS, Hand
from warriors.rules.checks import RANK
from warriors.rules.dice import parse

COMING = {
    "normal": _("A blow comes at %(foe)s"),
    "good": _("A good blow comes at %(foe)s"),
    "special": _("A special blow comes at %(foe)s"),
    "critical": _("A critical blow comes at %(foe)s"),
}
_ARMED = {
    "fumble": _("%(who)s's attack goes badly wrong"),
    "normal": _("%(who)s's %(weapon)s comes at %(foe)s"),
    "good": _("%(who)s's %(weapon)s comes hard at %(foe)s"),
    "special": _("%(who)s's %(weapon)s finds a gap in %(foe)s's guard"),
    "critical": _("%(who)s's %(weapon)s flies at %(foe)s with deadly aim"),
}
_MISSES = (
    _("%(who)s's %(weapon)s finds only air"),
    _("%(who)s's %(weapon)s falls short of %(foe)s"),
    _("%(who)s's %(weapon)s goes wide of %(foe)s"),
)
_UNARMED = {
    "fumble": _ARMED["fumble"],
    "failure": _("%(who)s lashes out at %(foe)s and misses"),
    "normal": _("%(who)s lashes out at %(foe)s"),
    "good": _("%(who)s aims a solid blow at %(foe)s"),
    "special": _("%(who)s slips inside %(foe)s's guard to strike"),
    "critical": _("%(who)s unleashes a perfect blow at %(foe)s"),
}
# By action: when the check fails, and when it succeeds.
_TRIES = {
    "grapple": (_("%(who)s grabs at %(foe)s and catches nothing"), _("%(who)s lunges to seize %(foe)s")),
    "immobilise": (_("%(who)s cannot make the pin stick"), _("%(who)s bears down for the pin")),
    "hurt": (_("%(who)s wrenches at the hold to no effect"), _("%(who)s tightens the hold")),
    "throw": (_("%(who)s finds no leverage for the throw"), _("%(who)s heaves for a throw")),
    "break_free": (_("%(who)s struggles in vain"), _("%(who)s strains against the hold")),
    "manoeuvre": (_("%(who)s circles, and gains no ground"),) * 2,
}
# By weapon kind or source: an ordinary hit, and a critical or heavy one.
_HITS = {
    "edged": (
        _("%(who)s's %(weapon)s bites into %(foe)s's %(place)s"),
        _("%(who)s's %(weapon)s cleaves deep into %(foe)s's %(place)s"),
    ),
    "piercing": (
        _("%(who)s's %(weapon)s stabs into %(foe)s's %(place)s"),
        _("%(who)s's %(weapon)s runs through %(foe)s's %(place)s"),
    ),
    "blunt": (
        _("%(who)s's %(weapon)s thuds into %(foe)s's %(place)s"),
        _("%(who)s's %(weapon)s crushes %(foe)s's %(place)s"),
    ),
    "shield": (_("%(who)s's %(weapon)s slams into %(foe)s's %(place)s"),) * 2,
    "weapon": (_("%(who)s wounds %(foe)s in the %(place)s"),) * 2,
    "punch": (_("%(who)s's fist cracks against %(foe)s's %(place)s"),) * 2,
    "brawl": (
        _("%(who)s lands a blow on %(foe)s's %(place)s"),
        _("%(who)s lands a shattering blow on %(foe)s's %(place)s"),
    ),
    "hurt": (_("%(who)s wrenches %(foe)s's %(place)s"),) * 2,
    "choke": (_("%(who)s squeezes the breath out of %(foe)s"),) * 2,
    "throw": (_("%(who)s hurls %(foe)s down, %(place)s first"),) * 2,
    "blade": (_("%(foe)s holds on to %(who)s's blade, and it cuts"),) * 2,
    "spell": (_("%(who)s's spell sears %(foe)s's %(place)s"),) * 2,
}
_GRAZE = _("%(who)s grazes %(foe)s's %(place)s")


def _attacked(scene: Scene, it: ev.Attacked) -> Line | None:
    words = scene.words(it.who, it.target)
    if it.counterblow:
        return Line(_("%(who)s strikes straight back at %(foe)s") % words, Weight.THREAT, "martial")
    return Line(_("%(who)s goes for %(foe)s") % words, Weight.DETAIL) if len(scene.cast.names) > 2 else None


def _checked(scene: Scene, it: ev.Checked) -> Line | None:
    attack, hit = scene.latest(ev.Attacked), RANK[it.grade] > 0
    if it.purpose == "reaction":
        said = _("%(who)s reacts in time") if hit else _("%(who)s reacts too late")
        return Line(said % scene.words(it.who), Weight.DETAIL, listed=False)
    if it.purpose == "landing":
        return None
    if it.action in _TRIES:
        said = _TRIES[it.action][hit]
    elif attack and attack.kind == "weapon":
        said = _MISSES[it.die.face % len(_MISSES)] if it.grade == "failure" else _ARMED[it.grade]
    else:
        said = _UNARMED[it.grade]
    weapon = scene.cast.weapon(it.who, attack.hand if attack else None)
    words = scene.words(it.who, attack.target if attack else None, weapon=weapon)
    return Line(said % words, Weight.THREAT if hit and attack else Weight.ATTEMPT, listed=False)


def _resolved(scene: Scene, it: ev.Resolved) -> Line:
    outcome, hand = it.outcome, PARRY_HAND.get(it.reaction or "")
    weapon = scene.cast.weapon(it.defender, hand)
    words = scene.words(it.defender, it.attacker, weapon=weapon, grade=GRADE[outcome.grade])
    if outcome.result == "avoided":
        said = _("%(who)s slips clear of %(foe)s's attack")
    elif outcome.result == "partial":
        said = _("%(who)s's %(weapon)s barely holds off %(foe)s's attack")
    elif outcome.result == "blocked" and hand:
        said = _("%(who)s's %(weapon)s turns %(foe)s's attack aside")
    elif outcome.result == "blocked":
        said = _("%(who)s stops %(foe)s's attack dead, bare-handed")
    elif it.reaction == "dodge" and (dodge := scene.latest(ev.Checked)) and dodge.martial:
        said = _("%(who)s's martial dodge lowers the attack to %(grade)s")
        return Line(said % words, Weight.THREAT, "martial")
    elif it.reaction:
        return Line(_("%(foe)s gets past %(who)s's defence") % words, Weight.THREAT, listed=False)
    else:
        return Line(_("%(who)s cannot react") % words, Weight.DETAIL)
    return Line(said % words, Weight.OUTCOME, "good")


def _hand(scene: Scene, blow: Blow, landed: ev.BlowLanded | None) -> Hand | None:
    """The attack may be in an earlier post. Then the weapon is named only if no other could have done it."""
    if attack := scene.latest(ev.Attacked):
        return attack.hand
    sides = tuple(die.sides for die in landed.dice) if landed else None
    fitting = []
    for hand in HANDS:
        if (weapon := scene.cast.carried(blow.by, hand)) and (weapon.kind == "edged") == blow.edged:
            own = parse(weapon.damage).sides
            if sides is None or sides[: len(own)] == own:
                fitting.append(hand)
    return fitting[0] if len(fitting) == 1 else None


def _blow_words(scene: Scene, blow: Blow) -> dict[str, object]:
    return scene.words(blow.by, blow.on, place=THE_LOCATION[blow.location])


def _landed(scene: Scene, it: ev.BlowLanded) -> Line:
    said = _("%(who)s's blow finds %(foe)s's %(place)s")
    return Line(said % _blow_words(scene, it.blow), Weight.OUTCOME, listed=False)


def _dealt(scene: Scene, it: ev.DamageDealt) -> Line:
    blow, words = it.blow, _blow_words(scene, it.blow)
    notes = [_("The parry absorbs %(points)s") % {"points": blow.absorbed}] if blow.absorbed else []
    if not it.damage:
        said = _("%(who)s reaches %(foe)s's %(place)s, but does no damage")
        return Line(said % words, Weight.OUTCOME, note="".join(notes))
    hand = _hand(scene, blow, scene.latest(ev.BlowLanded)) if blow.source == "weapon" else None
    weapon, began = scene.cast.carried(blow.by, hand), it.hp + it.damage
    said = _HITS[weapon.kind if weapon else blow.source][blow.critical or 2 * it.damage >= began]
    if it.damage == 1 and blow.source in ("weapon", "punch", "brawl"):
        said = _GRAZE
    hit = said % (words | {"weapon": scene.cast.weapon(blow.by, hand)})
    text = _("%(hit)s: %(damage)s damage") % {"hit": hit, "damage": it.damage}
    return Line(text, Weight.WOUND, "harm", " · ".join([*notes, hp_left(scene, blow.on, it.hp)]))


def hp_left(scene: Scene, who: int, hp: int) -> str:
    return _("%(who)s is at %(hp)s HP") % scene.words(who, hp=str(hp).replace("-", "−"))


TELLERS: Tellers = {
    ev.Attacked: _attacked,
    ev.Checked: _checked,
    ev.Resolved: _resolved,
    ev.BlowLanded: _landed,
    ev.DamageDealt: _dealt,
}
