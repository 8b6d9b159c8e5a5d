"""Narrates a fight's start, turns, rulings, end and experience."""

from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from combat.engine import events as ev
from combat.engine.state import Setup
from combat.narration import rulings
from combat.narration.labels import RULING
from combat.narration.lines import CardLine, EventContext, Narrators, Weight
from combat.narration.terms import describe_place
from warriors.models.labels import TRAIT, local, signed

# Other actions are told by what comes of them.
_ACTED = {
    "pass": _("%(who)s holds back and watches"),
    "move": _("%(who)s shifts ground"),
    "maintain": _("%(who)s keeps up the hold"),
    "flurry": _("%(who)s drops all guard for a flurry of blows"),
    "mighty_blow": _("%(who)s drops all guard for one mighty blow"),
    "spell": _("%(who)s casts a spell at %(foe)s"),
}
_RULED = {
    "accept": _("%(ruling)s: the suggestion stands"),
    "change": _("%(ruling)s: the referee rules otherwise"),
    "nothing": _("%(ruling)s: the referee rules that nothing comes of it"),
}


def _began(context: EventContext, event: ev.FightBegan) -> CardLine:
    phrases = " ".join(_("“%(phrase)s”") % {"phrase": phrase} for phrase in event.setup.phrases if phrase)
    mixed = _("Phrases mixed into the dice: %(phrases)s") % {"phrases": phrases}
    note = mixed if phrases else _("It began with no phrases to mix into the dice")
    setup, cast = event.setup, context.cast
    text = str(_("The fight begins") if setup.place else _("The gates open and the fight begins"))
    if surprised := tuple(who for who, one in enumerate(setup.entrants) if one.surprised):
        text = _("An ambush! It takes %(names)s by surprise") % {"names": cast.together(surprised)}
    return CardLine(text, Weight.FALL, note=_place(context, setup), folded=str(note))


def _place(context: EventContext, setup: Setup) -> str:
    if not (place := setup.place):
        return ""
    terms = describe_place(place)
    exempt = tuple(who for who, one in enumerate(setup.entrants) if one.exempt)
    spared = _("It does not affect %(names)s.") % {"names": context.cast.listed(exempt)} if exempt else ""
    return " ".join(
        filter(
            None, (f"{local(place.name)}.", local(place.description), terms and f"{capfirst(terms)}.", spared)
        )
    )


def _order(context: EventContext, event: ev.OrderSet) -> CardLine:
    names = [context.cast.names[who] for who in event.order]
    scores = ", ".join(f"{name} {score}" for name, score in zip(names, event.initiative, strict=False))
    folded = _("Initiative: %(scores)s") % {"scores": scores} if scores else ""
    text = _("Order of play: %(order)s") % {"order": ", ".join(names)}
    if any(isinstance(later, ev.OrderSet) for later in context.after):
        # A tie is settled, or another fighter arrives, later in the same post.
        return CardLine(text, Weight.ASIDE, listed=False, folded=folded)
    return CardLine(text, folded=folded)


def _acted(context: EventContext, event: ev.Acted) -> CardLine | None:
    words = context.words(event.who, event.action.target)
    if event.lost:
        return CardLine(_("%(who)s loses this action") % words, Weight.DETAIL)
    return CardLine(_ACTED[event.action.do] % words) if event.action.do in _ACTED else None


def _suggested(what: str) -> str:
    return _("Suggested: %(what)s") % {"what": what} if what else ""


def _proposed(context: EventContext, event: ev.Proposed) -> CardLine:
    words = context.words(event.who, what=rulings.describe_proposal(context.cast, event.proposal, event.who))
    note = _suggested(rulings.describe_approval(context.cast, event.suggestion))
    return CardLine(_("%(who)s proposes: %(what)s") % words, tone="ruling", note=note)


def _proposal_ruled(context: EventContext, event: ev.ProposalRuled) -> CardLine:
    if not event.approval:
        return CardLine(_("The referee refuses %(who)s's proposal") % context.words(event.who), tone="ruling")
    terms = rulings.describe_approval(context.cast, event.approval)
    return CardLine(
        _("The referee allows %(who)s's proposal") % context.words(event.who), tone="ruling", note=terms
    )


def _raised(context: EventContext, event: ev.RulingRaised) -> CardLine:
    why = rulings.describe_ruling(context.cast, event.ruling).removesuffix(".")
    effects = "; ".join(rulings.describe_effect(context.cast, effect) for effect in event.ruling.suggestion)
    if any(isinstance(later, ev.Ruled) and later.kind == event.ruling.kind for later in context.after):
        # The order that settles a tie has a line of its own.
        folded = f"{why}." if event.ruling.kind == "initiative_tie" else f"{why}. {_suggested(effects)}"
        return CardLine(why, Weight.DETAIL, "ruling", listed=False, folded=folded)
    surprise = rulings.why_injured(event.ruling.kind, context.latest(ev.DamageDealt))
    text = _("%(why)s: the referee will rule") % {"why": why}
    return CardLine(text, Weight.DETAIL, "ruling", surprise, folded=_suggested(effects))


def _ruled(_context: EventContext, event: ev.Ruled) -> CardLine:
    text = _RULED[event.answer] % {"ruling": RULING[event.kind]}
    return CardLine(text, Weight.DETAIL, "ruling", listed=False, folded=text)


def _guard(context: EventContext, event: ev.GuardChanged) -> CardLine | None:
    if not event.guard:
        return None
    words = context.words(event.who, amount=signed(event.guard))
    if event.guard < 0:
        return CardLine(_("%(who)s's guard is open: %(amount)s to reactions") % words, tone="harm")
    return CardLine(_("%(who)s's guard is tight: %(amount)s to reactions") % words, tone="good")


def _experience(context: EventContext, event: ev.ExperienceRolled) -> CardLine | None:
    if not event.gain:
        return None
    words = context.words(event.who, trait=TRAIT[event.trial.trait], gain=event.gain)
    return CardLine(_("%(who)s improves: %(trait)s +%(gain)s") % words, tone="good")


def _closed(context: EventContext, _event: ev.FightClosed) -> CardLine:
    if not context.latest(ev.ExperienceRolled):
        return CardLine(str(_("The fight is closed, with no experience to roll")), Weight.OUTCOME)
    if any(isinstance(event, ev.ExperienceRolled) and event.gain for event in context.before):
        return CardLine(str(_("The fight is closed, and its lessons sink in")), Weight.OUTCOME)
    return CardLine(str(_("The fight is closed, and nobody improves this time")), Weight.OUTCOME)


NARRATORS: Narrators = {
    ev.FightBegan: _began,
    ev.OrderSet: _order,
    ev.RoundBegan: lambda context, event: CardLine(
        _("Round %(round)s") % {"round": event.round}, Weight.ASIDE, "round"
    ),
    ev.Acted: _acted,
    ev.Waited: lambda context, event: CardLine(
        _("%(who)s waits for the usual turn") % context.words(event.who)
    ),
    ev.GuardChanged: _guard,
    ev.ReinforcementCalled: lambda context, event: CardLine(
        _("%(who)s is on the way, and joins next round") % context.words(event.who), Weight.FALL
    ),
    ev.Joined: lambda context, event: CardLine(
        _("%(who)s joins the fight") % context.words(event.who), Weight.ATTEMPT
    ),
    ev.Proposed: _proposed,
    ev.ProposalRuled: _proposal_ruled,
    ev.Withdrew: lambda context, event: CardLine(_("%(who)s thinks better of it") % context.words(event.who)),
    ev.RulingRaised: _raised,
    ev.Ruled: _ruled,
    ev.DrawOffered: lambda context, event: CardLine(_("%(who)s offers a draw") % context.words(event.who)),
    ev.Forfeited: lambda context, event: CardLine(
        _("%(who)s forfeits the fight") % context.words(event.who), Weight.FALL
    ),
    ev.FightEnded: lambda context, event: CardLine(
        rulings.describe_verdict(context.cast, event.verdict), Weight.OUTCOME, "verdict"
    ),
    ev.ExperienceRolled: _experience,
    ev.FightClosed: _closed,
    ev.Undone: lambda context, event: CardLine(
        str(_("The sand is raked, and the fight goes back")), Weight.DETAIL, "ruling"
    ),
}
