"""Telling what becomes of a fighter's body and weapons."""

from django.utils.translation import gettext_lazy as _

from combat.engine import events as ev
from combat.engine.effects import Effect
from combat.narration.blows import hp_left
from combat.narration.lines import Line, Scene, Tellers, Tone, Weight
from combat.narration.rulings import describe_effect, describe_modifier, gains_modifier

_STATUS = {
    "standing": _("%(who)s is back in the fight"),
    "unconscious": _("%(who)s collapses, senseless"),
    "coma": _("%(who)s falls into a coma"),
    "dead": _("%(who)s dies on the sand"),
    "yielded": _("%(who)s yields"),
    "removed": _("%(who)s is out of the fight"),
}
_DRAIN = {
    "bleeding": _("%(who)s loses %(amount)s HP to bleeding"),
    "asphyxia": _("%(who)s loses %(amount)s HP for want of air"),
}


def _as_ruled(scene: Scene, effect: Effect, tone: Tone = "harm", note: str = "") -> Line:
    """In the words of the effect that brings it about."""
    return Line(describe_effect(scene.cast, effect), tone=tone, note=note)


def _hp(scene: Scene, it: ev.HpChanged) -> Line:
    left = hp_left(scene, it.who, it.hp)
    if it.cause in _DRAIN:
        return Line(_DRAIN[it.cause] % scene.words(it.who, amount=-it.change), Weight.DETAIL, "harm", left)
    if it.change >= 0:
        return _as_ruled(scene, Effect("heal", it.who, it.change), "good", left)
    return _as_ruled(scene, Effect("damage", it.who, it.change), note=left)


def _status(scene: Scene, it: ev.StatusChanged) -> Line:
    weight = Weight.OUTCOME if scene.latest(ev.DamageDealt) else Weight.FALL
    return Line(
        _STATUS[it.status] % scene.words(it.who), weight, "good" if it.status == "standing" else "harm"
    )


def _weapon(scene: Scene, it: ev.WeaponChanged) -> Line:
    if it.worn:
        left = _("%(points)s AP left") % {"points": it.armour_points}
        return _as_ruled(scene, Effect("wear_weapon", it.who, hand=it.hand), note=left)
    if it.state == "ready":
        words = scene.words(it.who, weapon=scene.cast.weapon(it.who, it.hand))
        return Line(_("%(who)s snatches up the %(weapon)s") % words, tone="good")
    return _as_ruled(
        scene, Effect("disarm" if it.state == "dropped" else "break_weapon", it.who, hand=it.hand)
    )


def _prone(scene: Scene, it: ev.ProneChanged) -> Line:
    if it.prone:
        return _as_ruled(scene, Effect("knock_down", it.who))
    return Line(_("%(who)s gets up") % scene.words(it.who), tone="good")


def _bleeding(scene: Scene, it: ev.BleedingChanged) -> Line:
    if not it.locations:
        return Line(_("%(who)s binds the wounds, and the bleeding stops") % scene.words(it.who), tone="good")
    return _as_ruled(scene, Effect("bleed", it.who, location=it.locations[-1]))


def _modifier(scene: Scene, it: ev.ModifierGained) -> Line:
    text = gains_modifier(scene.cast.names[it.who], describe_modifier(it.modifier))
    return Line(text, tone="good" if it.modifier.amount > 0 else "harm")


def _blow_changed(scene: Scene, it: ev.BlowChanged) -> Line:
    return _as_ruled(scene, Effect("ignore_armour" if it.ignores_armour else "extra_damage", amount=it.extra))


TELLERS: Tellers = {
    ev.HpChanged: _hp,
    ev.StatusChanged: _status,
    ev.WeaponChanged: _weapon,
    ev.ProneChanged: _prone,
    ev.BleedingChanged: _bleeding,
    ev.ModifierGained: _modifier,
    ev.BlowChanged: _blow_changed,
    ev.FatigueChanged: lambda scene, it: _as_ruled(scene, Effect("fatigue", it.who, -it.change), "plain"),
    ev.ProtectionSet: lambda scene, it: _as_ruled(scene, Effect("protect", it.who, it.points), "plain"),
    ev.ActionLost: lambda scene, it: _as_ruled(scene, Effect("lose_action", it.who)),
    ev.Injured: lambda scene, it: _as_ruled(scene, Effect("injury", it.who, injury=it.injury)),
}
