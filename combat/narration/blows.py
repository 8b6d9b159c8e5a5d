"""Narrates an exchange: the attack, the reaction and the damage."""

from dataclasses import replace

from django.utils.translation import gettext_lazy as _

from combat.engine import events as ev
from combat.engine.checking import PARRY_HAND
from combat.engine.state import Blow
from combat.narration.lines import CardLine, EventContext, Narrators, Weight
from combat.narration.sentences import Attack
from combat.narration.sums import format_number
from warriors.models.labels import GRADE
from warriors.rules.body import HANDS, Hand
from warriors.rules.checks import RANK, SPECIAL_OR_BETTER
from warriors.rules.dice import parse

INCOMING_BLOW = {
    "normal": _("A blow comes at %(foe)s"),
    "good": _("A good blow comes at %(foe)s"),
    "special": _("A special blow comes at %(foe)s"),
    "critical": _("A critical blow comes at %(foe)s"),
}
# By action: when the check fails, and when it succeeds.
_TRIES = {
    "immobilise": (_("%(who)s cannot make the pin stick"), _("%(who)s bears down for the pin")),
    "hurt": (_("%(who)s wrenches at the hold to no effect"), _("%(who)s tightens the hold")),
    "throw": (_("%(who)s finds no leverage for the throw"), _("%(who)s heaves for a throw")),
    "break_free": (_("%(who)s struggles in vain"), _("%(who)s strains against the hold")),
    "manoeuvre": (_("%(who)s circles, and gains no ground"),) * 2,
}
_ATTACKS = (_("%(who)s misses"), _("%(who)s attacks"))
# Harm that no ordinary attack deals, by its source.
_OTHER_HARM = {
    "hurt": _("%(who)s wrenches %(foe)s's %(place)s"),
    "choke": _("%(who)s squeezes the breath out of %(foe)s"),
    "throw": _("%(who)s hurls %(foe)s down, %(place)s first"),
    "blade": _("%(foe)s holds on to %(who)s's blade, and it cuts"),
    "spell": _("%(who)s's spell sears %(foe)s's %(place)s"),
}
FALLEN = ("unconscious", "coma", "dead")


def _checked(context: EventContext, event: ev.Checked) -> CardLine | None:
    attacked, hit = context.latest(ev.Attacked), RANK[event.grade] > 0
    if event.purpose == "reaction":
        sentence = _("%(who)s reacts in time") if hit else _("%(who)s reacts too late")
        return CardLine(sentence % context.words(event.who), Weight.DETAIL, listed=False)
    if event.purpose == "landing":
        return None
    if attacked and event.action not in _TRIES:
        attack = replace(Attack.latest(context, attacked.who, attacked.target), grade=event.grade)
        text = attack.tell("incoming" if hit else "fumble" if event.grade == "fumble" else "miss")
    else:
        tries = _TRIES.get(event.action, _ATTACKS)
        text = tries[hit] % context.words(event.who)
    return CardLine(text, Weight.THREAT if hit and attacked else Weight.ATTEMPT, listed=False)


def _resolved(context: EventContext, event: ev.Resolved) -> CardLine:
    outcome, hand = event.outcome, PARRY_HAND.get(event.reaction or "")
    attack, reaction = Attack.latest(context, event.attacker, event.defender), context.latest(ev.Checked)
    words = context.words(event.defender, event.attacker, grade=GRADE[outcome.grade])
    if outcome.result in ("avoided", "blocked", "partial"):
        defence = _defence(attack, event, hand, reaction)
        return CardLine(attack.tell(defence, guard=hand), Weight.OUTCOME, "good")
    if event.reaction == "dodge" and reaction and reaction.martial:
        sentence = _("%(who)s's martial dodge lowers the attack to %(grade)s")
        return CardLine(sentence % words, Weight.THREAT, "martial")
    if event.reaction:
        return CardLine(attack.tell("through"), Weight.THREAT, listed=False)
    return CardLine(_("%(who)s cannot react") % words, Weight.DETAIL)


def _defence(attack: Attack, event: ev.Resolved, hand: Hand | None, reaction: ev.Checked | None) -> str:
    """Which outcome tells a reaction that stopped the attack."""
    grade = attack.grade if attack.event else event.outcome.grade
    if event.outcome.result == "partial" and hand:
        return "held_off"
    if grade == "critical" and reaction and reaction.grade == "critical":
        return "matched"
    if event.outcome.result == "avoided":
        return "great_dodge" if grade in SPECIAL_OR_BETTER else "dodged"
    if not hand:
        return "caught"
    return "great_parry" if grade in SPECIAL_OR_BETTER else "parried"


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


def _attack_of(context: EventContext, blow: Blow, landed: ev.BlowLanded | None) -> Attack:
    hand = _striking_hand(context, blow, landed) if blow.source == "weapon" else None
    return Attack.latest(context, blow.by, blow.on, hand)


def _other_harm(context: EventContext, blow: Blow) -> str:
    return _OTHER_HARM[blow.source] % context.words(
        blow.by, blow.on, place=context.cast.place(blow.on, blow.location)
    )


def _landed(context: EventContext, event: ev.BlowLanded) -> CardLine:
    blow = event.blow
    if blow.source in _OTHER_HARM:
        return CardLine(_other_harm(context, blow), Weight.OUTCOME, listed=False)
    text = _attack_of(context, blow, event).tell("landed", place=blow.location)
    return CardLine(text, Weight.OUTCOME, listed=False)


def _wound(attack: Attack, event: ev.DamageDealt) -> str:
    """Which outcome tells a blow that reached the body."""
    if not event.damage:
        return "armour" if dict(event.sum).get("armour") else "spent"
    if event.damage == 1:
        return "graze"
    kind = attack.kind if attack.kind in ("edged", "piercing", "beast") else "blunt"
    if attack.kind == "unknown" and event.blow.edged:
        kind = "edged"
    is_heavy = event.blow.critical or event.damage >= event.hp
    return f"heavy_{kind}" if is_heavy else kind


def _dealt(context: EventContext, event: ev.DamageDealt) -> CardLine:
    blow, attack = event.blow, _attack_of(context, event.blow, context.latest(ev.BlowLanded))
    is_strike = blow.source not in _OTHER_HARM
    text = (
        attack.tell(_wound(attack, event), place=blow.location) if is_strike else _other_harm(context, blow)
    )
    notes = [_("The parry absorbs %(points)s") % {"points": blow.absorbed}] if blow.absorbed else []
    if not event.damage:
        return CardLine(text, Weight.OUTCOME, note=" · ".join([*notes, str(_("No damage"))]))
    fall = next(iter(context.after), None)
    fells = isinstance(fall, ev.StatusChanged) and fall.who == blow.on and fall.status in FALLEN
    if isinstance(fall, ev.StatusChanged) and fells:
        text += attack.fall(fall.status)
    words = context.words(blow.on, damage=event.damage, hp=format_number(event.hp))
    notes.append(_("%(damage)s damage: %(who)s is at %(hp)s HP") % words)
    return CardLine(text, Weight.FALL if fells else Weight.WOUND, "harm", " · ".join(notes))


def hp_left(scene: EventContext, who: int, hp: int) -> str:
    return _("%(who)s is at %(hp)s HP") % scene.words(who, hp=format_number(hp))


NARRATORS: Narrators = {
    ev.Checked: _checked,
    ev.Resolved: _resolved,
    ev.BlowLanded: _landed,
    ev.DamageDealt: _dealt,
}
