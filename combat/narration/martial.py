"""Narrates holds, throws, manoeuvres and techniques."""

from django.utils.translation import gettext_lazy as _

from combat.engine import events as ev
from combat.narration.lines import CardLine, EventContext, Narrators, Weight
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


def _tested(context: EventContext, event: ev.Tested) -> CardLine:
    weight = Weight.THREAT if event.purpose == "resistance" else Weight.DETAIL
    return CardLine(_TESTED[event.purpose][event.passed] % context.words(event.who), weight, listed=False)


def _used(context: EventContext, event: ev.TechniqueUsed) -> CardLine:
    words = context.words(
        event.who, technique=context.cast.technique(event.who, event.technique, event.style)
    )
    effect = local(TECHNIQUES[event.technique].description)
    return CardLine(_("%(who)s uses %(technique)s") % words, Weight.THREAT, "martial", effect)


def _lost(context: EventContext, event: ev.TechniqueLost) -> CardLine:
    words = context.words(event.who, technique=context.cast.technique(event.who, event.technique))
    return CardLine(_("The dodge spoils %(who)s's %(technique)s") % words, tone="martial")


def _declared(context: EventContext, event: ev.StyleDeclared) -> CardLine:
    words = context.words(event.who, style=context.cast.style(event.who, event.style))
    if event.style:
        return CardLine(
            _("%(who)s will fight in the %(style)s style from the next round") % words, tone="martial"
        )
    return CardLine(_("%(who)s will use no style from the next round") % words, tone="martial")


def _taken(context: EventContext, event: ev.HoldTaken) -> CardLine:
    words, part = context.words(event.who, event.hold.on), event.hold.part
    if part in ("main", "off"):
        text = _("%(who)s seizes %(foe)s's %(weapon)s") % (
            words | {"weapon": context.cast.weapon(event.hold.on, part)}
        )
    else:
        text = _("%(who)s seizes %(foe)s by the %(place)s") % (
            words | {"place": context.cast.place(event.hold.on, part)}
        )
    return CardLine(text, Weight.OUTCOME, "martial")


def _hold(context: EventContext, event: ev.HoldChanged | ev.HoldEnded) -> CardLine:
    sentence, weight = _HOLD[event.state] if isinstance(event, ev.HoldChanged) else _ENDED[event.how]
    return CardLine(sentence % context.words(event.who, event.on), weight, "martial")


def _outmanoeuvred(context: EventContext, event: ev.Outmanoeuvred) -> CardLine:
    words = context.words(event.by, event.who, round=event.until)
    if event.until:
        note = _("%(foe)s is at a disadvantage through round %(round)s") % words
    else:
        note = _("%(foe)s's martial footwork gives nothing away") % words
    return CardLine(_("%(who)s outmanoeuvres %(foe)s") % words, Weight.OUTCOME, "martial", note)


def _outcome_line(text: str) -> CardLine:
    return CardLine(text, Weight.OUTCOME, "martial")


NARRATORS: Narrators = {
    ev.Tested: _tested,
    ev.TechniqueUsed: _used,
    ev.TechniqueLost: _lost,
    ev.StyleDeclared: _declared,
    ev.HoldTaken: _taken,
    ev.HoldChanged: _hold,
    ev.HoldEnded: _hold,
    ev.Outmanoeuvred: _outmanoeuvred,
    ev.Trapped: lambda context, event: _outcome_line(
        _("%(who)s only sinks deeper into %(foe)s's hold, with no way out")
        % context.words(event.who, event.holder)
    ),
    ev.Thrown: lambda context, event: _outcome_line(
        _("%(who)s sends %(foe)s flying") % context.words(event.by, event.who)
    ),
    ev.SpellAvoided: lambda context, event: _outcome_line(
        _("%(who)s twists away from the spell") % context.words(event.who)
    ),
}
