"""Narrates an exchange: the attack, the reaction and the damage."""

from django.utils.translation import gettext_lazy as _

from combat.engine import events as ev
from combat.engine.checking import PARRY_HAND
from combat.engine.state import Blow
from combat.narration.labels import THE_LOCATION
from combat.narration.lines import CardLine, EventContext, Narrators, Weight
from warriors.models.labels import GRADE
from warriors.rules.body import HANDS, Hand
from warriors.rules.checks import RANK
from warriors.rules.dice import parse

INCOMING_BLOW = {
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


def _attacked(context: EventContext, event: ev.Attacked) -> CardLine | None:
    words = context.words(event.who, event.target)
    if event.counterblow:
        return CardLine(_("%(who)s strikes straight back at %(foe)s") % words, Weight.THREAT, "martial")
    return (
        CardLine(_("%(who)s goes for %(foe)s") % words, Weight.DETAIL)
        if len(context.cast.names) > 2
        else None
    )


def _checked(context: EventContext, event: ev.Checked) -> CardLine | None:
    attack, hit = context.latest(ev.Attacked), RANK[event.grade] > 0
    if event.purpose == "reaction":
        sentence = _("%(who)s reacts in time") if hit else _("%(who)s reacts too late")
        return CardLine(sentence % context.words(event.who), Weight.DETAIL, listed=False)
    if event.purpose == "landing":
        return None
    if event.action in _TRIES:
        sentence = _TRIES[event.action][hit]
    elif attack and attack.kind == "weapon":
        sentence = _MISSES[event.die.face % len(_MISSES)] if event.grade == "failure" else _ARMED[event.grade]
    else:
        sentence = _UNARMED[event.grade]
    weapon = context.cast.weapon(event.who, attack.hand if attack else None)
    words = context.words(event.who, attack.target if attack else None, weapon=weapon)
    return CardLine(sentence % words, Weight.THREAT if hit and attack else Weight.ATTEMPT, listed=False)


def _resolved(context: EventContext, event: ev.Resolved) -> CardLine:
    outcome, hand = event.outcome, PARRY_HAND.get(event.reaction or "")
    weapon = context.cast.weapon(event.defender, hand)
    words = context.words(event.defender, event.attacker, weapon=weapon, grade=GRADE[outcome.grade])
    if outcome.result == "avoided":
        sentence = _("%(who)s slips clear of %(foe)s's attack")
    elif outcome.result == "partial":
        sentence = _("%(who)s's %(weapon)s barely holds off %(foe)s's attack")
    elif outcome.result == "blocked" and hand:
        sentence = _("%(who)s's %(weapon)s turns %(foe)s's attack aside")
    elif outcome.result == "blocked":
        sentence = _("%(who)s stops %(foe)s's attack dead, bare-handed")
    elif event.reaction == "dodge" and (dodge := context.latest(ev.Checked)) and dodge.martial:
        sentence = _("%(who)s's martial dodge lowers the attack to %(grade)s")
        return CardLine(sentence % words, Weight.THREAT, "martial")
    elif event.reaction:
        return CardLine(_("%(foe)s gets past %(who)s's defence") % words, Weight.THREAT, listed=False)
    else:
        return CardLine(_("%(who)s cannot react") % words, Weight.DETAIL)
    return CardLine(sentence % words, Weight.OUTCOME, "good")


def _striking_hand(context: EventContext, blow: Blow, landed: ev.BlowLanded | None) -> Hand | None:
    """The hand that dealt a blow.

    The attack may be in an earlier post. Then the weapon is named only if no other could have done it.
    """
    if attack := context.latest(ev.Attacked):
        return attack.hand
    sides = tuple(die.sides for die in landed.dice) if landed else None
    fitting = []
    for hand in HANDS:
        if (weapon := context.cast.carried(blow.by, hand)) and (weapon.kind == "edged") == blow.edged:
            own = parse(weapon.damage).sides
            if sides is None or sides[: len(own)] == own:
                fitting.append(hand)
    return fitting[0] if len(fitting) == 1 else None


def _blow_words(context: EventContext, blow: Blow) -> dict[str, object]:
    return context.words(blow.by, blow.on, place=THE_LOCATION[blow.location])


def _landed(context: EventContext, event: ev.BlowLanded) -> CardLine:
    sentence = _("%(who)s's blow finds %(foe)s's %(place)s")
    return CardLine(sentence % _blow_words(context, event.blow), Weight.OUTCOME, listed=False)


def _dealt(context: EventContext, event: ev.DamageDealt) -> CardLine:
    blow, words = event.blow, _blow_words(context, event.blow)
    notes = [_("The parry absorbs %(points)s") % {"points": blow.absorbed}] if blow.absorbed else []
    if not event.damage:
        sentence = _("%(who)s reaches %(foe)s's %(place)s, but does no damage")
        return CardLine(sentence % words, Weight.OUTCOME, note="".join(notes))
    hand = _striking_hand(context, blow, context.latest(ev.BlowLanded)) if blow.source == "weapon" else None
    weapon, began = context.cast.carried(blow.by, hand), event.hp + event.damage
    sentence = _HITS[weapon.kind if weapon else blow.source][blow.critical or 2 * event.damage >= began]
    if event.damage == 1 and blow.source in ("weapon", "punch", "brawl"):
        sentence = _GRAZE
    hit = sentence % (words | {"weapon": context.cast.weapon(blow.by, hand)})
    text = _("%(hit)s: %(damage)s damage") % {"hit": hit, "damage": event.damage}
    return CardLine(text, Weight.WOUND, "harm", " · ".join([*notes, hp_left(context, blow.on, event.hp)]))


def hp_left(scene: EventContext, who: int, hp: int) -> str:
    return _("%(who)s is at %(hp)s HP") % scene.words(who, hp=str(hp).replace("-", "−"))


NARRATORS: Narrators = {
    ev.Attacked: _attacked,
    ev.Checked: _checked,
    ev.Resolved: _resolved,
    ev.BlowLanded: _landed,
    ev.DamageDealt: _dealt,
}
