"""Telling holds, throws, manoeuvres and techniques."""

from django.utils.translation import gettext_lazy as _

from combat.engine import events as ev
from combat.narration.labels import THE_LOCATION
from combat.narration.lines import Line, Scene, Tellers, Weight
from warriors.models.labels import local
from warriors.rules.techniques import TECHNIQUES

_HOLD = {
    "held": (_("%(who)s eases off, but still holds %(foe)s"), Weight.DETAIL),
    "immobilised": (_("%(who)s pins %(foe)s fast"), Weight.OUTCOME),
    "choked": (_("%(who)s locks a choke on %(foe)s"), Weight.OUTCOME),
}
_ENDED = {
    "released": (_("%(who)s lets go of %(foe)s"), Weight.OUTCOME),
    "escaped": (_("%(foe)s tears free of %(who)s"), Weight.OUTCOME),
    "lost": (_("%(who)s no longer holds %(foe)s"), Weight.DETAIL),
}
# By purpose: when the roll fails, and when it passes.
_TESTED = {
    "resistance": (_("%(who)s strains, but the foe is too strong"), _("%(who)s wins the test of strength")),
    "landing": (_("%(who)s loses balance"), _("%(who)s lands well")),
    "breath": (_("%(who)s runs out of air"), _("%(who)s still has breath")),
}


def _tested(scene: Scene, it: ev.Tested) -> Line:
    weight = Weight.THREAT if it.purpose == "resistance" else Weight.DETAIL
    return Line(_TESTED[it.purpose][it.passed] % scene.words(it.who), weight, listed=False)


def _used(scene: Scene, it: ev.TechniqueUsed) -> Line:
    words = scene.words(it.who, technique=scene.cast.technique(it.who, it.technique, it.style))
    effect = local(TECHNIQUES[it.technique].description)
    return Line(_("%(who)s uses %(technique)s") % words, Weight.THREAT, "martial", effect)


def _lost(scene: Scene, it: ev.TechniqueLost) -> Line:
    words = scene.words(it.who, technique=scene.cast.technique(it.who, it.technique))
    return Line(_("The dodge spoils %(who)s's %(technique)s") % words, tone="martial")


def _declared(scene: Scene, it: ev.StyleDeclared) -> Line:
    words = scene.words(it.who, style=scene.cast.style(it.who, it.style))
    if it.style:
        return Line(
            _("%(who)s will fight in the %(style)s style from the next round") % words, tone="martial"
        )
    return Line(_("%(who)s will use no style from the next round") % words, tone="martial")


def _taken(scene: Scene, it: ev.HoldTaken) -> Line:
    words, part = scene.words(it.who, it.hold.on), it.hold.part
    if part in ("main", "off"):
        text = _("%(who)s seizes %(foe)s's %(weapon)s") % (
            words | {"weapon": scene.cast.weapon(it.hold.on, part)}
        )
    else:
        text = _("%(who)s seizes %(foe)s by the %(place)s") % (words | {"place": THE_LOCATION[part]})
    return Line(text, Weight.OUTCOME, "martial")


def _hold(scene: Scene, it: ev.HoldChanged | ev.HoldEnded) -> Line:
    said, weight = _HOLD[it.state] if isinstance(it, ev.HoldChanged) else _ENDED[it.how]
    return Line(said % scene.words(it.who, it.on), weight, "martial")


def _outmanoeuvred(scene: Scene, it: ev.Outmanoeuvred) -> Line:
    words = scene.words(it.by, it.who, round=it.until)
    if it.until:
        note = _("%(foe)s is at a disadvantage through round %(round)s") % words
    else:
        note = _("%(foe)s's martial footwork gives nothing away") % words
    return Line(_("%(who)s outmanoeuvres %(foe)s") % words, Weight.OUTCOME, "martial", note)


def _feat(text: str) -> Line:
    return Line(text, Weight.OUTCOME, "martial")


TELLERS: Tellers = {
    ev.Tested: _tested,
    ev.TechniqueUsed: _used,
    ev.TechniqueLost: _lost,
    ev.StyleDeclared: _declared,
    ev.HoldTaken: _taken,
    ev.HoldChanged: _hold,
    ev.HoldEnded: _hold,
    ev.Outmanoeuvred: _outmanoeuvred,
    ev.Trapped: lambda scene, it: _feat(
        _("%(who)s only sinks deeper into %(foe)s's hold, with no way out") % scene.words(it.who, it.holder)
    ),
    ev.Thrown: lambda scene, it: _feat(_("%(who)s sends %(foe)s flying") % scene.words(it.by, it.who)),
    ev.SpellAvoided: lambda scene, it: _feat(_("%(who)s twists away from the spell") % scene.words(it.who)),
}
