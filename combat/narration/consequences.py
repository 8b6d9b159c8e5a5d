"""Narrates changes to a fighter's body and weapons."""

from django.utils.translation import gettext_lazy as _

from combat.engine import events as ev
from combat.engine.effects import Effect
from combat.narration.blows import FALLEN, hp_left
from combat.narration.lines import CardLine, EventContext, Narrators, Tone, Weight
from combat.narration.rulings import describe_effect, describe_modifier, gains_modifier, why_injured
from warriors.models.labels import signed

_STATUS = {
    "standing": _("%(who)s is back in the fight"),
    "unconscious": _("%(who)s collapses, senseless"),
    "coma": _("%(who)s falls into a coma"),
    "dead": _("%(who)s dies"),
    "yielded": _("%(who)s yields"),
    "removed": _("%(who)s is out of the fight"),
    "absent": _("%(who)s will not be coming"),
}
_NEXT = {
    "attacks": (_("%(who)s's next attack gains %(amount)s"), _("%(who)s's next attack is at %(amount)s")),
    "reactions": (
        _("%(who)s's next reaction gains %(amount)s"),
        _("%(who)s's next reaction is at %(amount)s"),
    ),
}
_DRAIN = {
    "bleeding": _("%(who)s loses %(amount)s HP to bleeding"),
    "asphyxia": _("%(who)s loses %(amount)s HP for want of air"),
}


def _effect_line(context: EventContext, effect: Effect, tone: Tone = "harm", note: str = "") -> CardLine:
    """A line in the words of the effect that would cause this change."""
    return CardLine(describe_effect(context.cast, effect), tone=tone, note=note)


def _hp(context: EventContext, event: ev.HpChanged) -> CardLine:
    left = hp_left(context, event.who, event.hp)
    if event.cause in _DRAIN:
        return CardLine(
            _DRAIN[event.cause] % context.words(event.who, amount=-event.change), Weight.DETAIL, "harm", left
        )
    if event.change >= 0:
        return _effect_line(context, Effect("heal", event.who, event.change), "good", left)
    return _effect_line(context, Effect("damage", event.who, event.change), note=left)


def _status(context: EventContext, event: ev.StatusChanged) -> CardLine | None:
    blow = context.before[-1] if context.before else None
    if (
        isinstance(blow, ev.DamageDealt)
        and blow.damage
        and blow.blow.on == event.who
        and event.status in FALLEN
    ):
        # The blow's own sentence has told it.
        return None
    tone: Tone = "good" if event.status == "standing" else "harm"
    return CardLine(_STATUS[event.status] % context.words(event.who), Weight.FALL, tone)


def _weapon(context: EventContext, event: ev.WeaponChanged) -> CardLine:
    if event.worn:
        left = _("%(points)s AP left") % {"points": event.armour_points}
        return _effect_line(context, Effect("wear_weapon", event.who, hand=event.hand), note=left)
    if event.state == "ready":
        words = context.words(event.who, weapon=context.cast.weapon(event.who, event.hand))
        return CardLine(_("%(who)s snatches up the %(weapon)s") % words, tone="good")
    return _effect_line(
        context, Effect("disarm" if event.state == "dropped" else "break_weapon", event.who, hand=event.hand)
    )


def _prone(context: EventContext, event: ev.ProneChanged) -> CardLine:
    if event.prone:
        return _effect_line(context, Effect("knock_down", event.who))
    return CardLine(_("%(who)s gets up") % context.words(event.who), tone="good")


def _bleeding(context: EventContext, event: ev.BleedingChanged) -> CardLine:
    if not event.locations:
        return CardLine(
            _("%(who)s binds the wounds, and the bleeding stops") % context.words(event.who), tone="good"
        )
    return _effect_line(context, Effect("bleed", event.who, location=event.locations[-1]))


def _modifier(context: EventContext, event: ev.ModifierGained) -> CardLine:
    modifier = event.modifier
    text = gains_modifier(context.cast.names[event.who], describe_modifier(modifier))
    if modifier.once and modifier.applies in _NEXT:
        gains, suffers = _NEXT[modifier.applies]
        text = (gains if modifier.amount > 0 else suffers) % context.words(
            event.who, amount=signed(modifier.amount)
        )
    return CardLine(text, tone="good" if event.modifier.amount > 0 else "harm")


def _injured(context: EventContext, event: ev.Injured) -> CardLine:
    ruled = context.latest(ev.Ruled)
    why = why_injured(ruled.kind, context.latest(ev.DamageDealt)) if ruled else ""
    return _effect_line(context, Effect("injury", event.who, injury=event.injury), note=why)


def _blow_changed(context: EventContext, event: ev.BlowChanged) -> CardLine:
    return _effect_line(
        context, Effect("ignore_armour" if event.ignores_armour else "extra_damage", amount=event.extra)
    )


NARRATORS: Narrators = {
    ev.HpChanged: _hp,
    ev.StatusChanged: _status,
    ev.WeaponChanged: _weapon,
    ev.ProneChanged: _prone,
    ev.BleedingChanged: _bleeding,
    ev.ModifierGained: _modifier,
    ev.BlowChanged: _blow_changed,
    ev.FatigueChanged: lambda context, event: _effect_line(
        context, Effect("fatigue", event.who, -event.change), "plain"
    ),
    ev.ProtectionSet: lambda context, event: _effect_line(
        context, Effect("protect", event.who, event.points), "plain"
    ),
    ev.ActionLost: lambda context, event: _effect_line(context, Effect("lose_action", event.who)),
    ev.Injured: _injured,
}
