"""Telling the course of a fight: its start, turns, rulings, end and experience."""

from django.utils.translation import gettext_lazy as _

from combat.engine import events as ev
from combat.narration import rulings
from combat.narration.labels import RULING
from combat.narration.lines import Line, Scene, Tellers, Weight
from warriors.models.labels import TRAIT

# Other actions are told by what comes of them.
_ACTED = {
    "pass": _("%(who)s holds back and watches"),
    "move": _("%(who)s moves across the sand"),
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


def _began(scene: Scene, it: ev.FightBegan) -> Line:
    phrases = " ".join(_("“%(phrase)s”") % {"phrase": phrase} for phrase in it.setup.phrases if phrase)
    mixed = _("Phrases mixed into the dice: %(phrases)s") % {"phrases": phrases}
    note = mixed if phrases else _("It began with no phrases to mix into the dice")
    return Line(str(_("The gates open and the fight begins")), Weight.FALL, note=str(note))


def _order(scene: Scene, it: ev.OrderSet) -> Line:
    names = [scene.cast.names[who] for who in it.order]
    if it.initiative:
        names = [f"{name} ({score})" for name, score in zip(names, it.initiative, strict=True)]
    return Line(_("Order of play: %(order)s") % {"order": ", ".join(names)})


def _acted(scene: Scene, it: ev.Acted) -> Line | None:
    words = scene.words(it.who, it.action.target)
    if it.lost:
        return Line(_("%(who)s loses this action") % words, Weight.DETAIL)
    return Line(_ACTED[it.action.do] % words) if it.action.do in _ACTED else None


def _suggested(what: str) -> str:
    return _("Suggested: %(what)s") % {"what": what} if what else ""


def _proposed(scene: Scene, it: ev.Proposed) -> Line:
    words = scene.words(it.who, what=rulings.describe_proposal(scene.cast, it.proposal, it.who))
    note = _suggested(rulings.describe_approval(scene.cast, it.suggestion))
    return Line(_("%(who)s proposes: %(what)s") % words, tone="ruling", note=note)


def _proposal_ruled(scene: Scene, it: ev.ProposalRuled) -> Line:
    if not it.approval:
        return Line(_("The referee refuses %(who)s's proposal") % scene.words(it.who), tone="ruling")
    terms = rulings.describe_approval(scene.cast, it.approval)
    return Line(_("The referee allows %(who)s's proposal") % scene.words(it.who), tone="ruling", note=terms)


def _raised(scene: Scene, it: ev.RulingRaised) -> Line:
    why = rulings.describe_ruling(scene.cast, it.ruling).removesuffix(".")
    effects = "; ".join(rulings.describe_effect(scene.cast, effect) for effect in it.ruling.suggestion)
    return Line(why, Weight.DETAIL, "ruling", _suggested(effects))


def _experience(scene: Scene, it: ev.ExperienceRolled) -> Line | None:
    if not it.gain:
        return None
    words = scene.words(it.who, trait=TRAIT[it.trial.trait], gain=it.gain)
    return Line(_("%(who)s improves: %(trait)s +%(gain)s") % words, tone="good")


def _closed(scene: Scene, it: ev.FightClosed) -> Line:
    if not scene.latest(ev.ExperienceRolled):
        return Line(str(_("The fight is closed, with no experience to roll")), Weight.OUTCOME)
    if any(isinstance(event, ev.ExperienceRolled) and event.gain for event in scene.before):
        return Line(str(_("The fight is closed, and its lessons sink in")), Weight.OUTCOME)
    return Line(str(_("The fight is closed, and nobody improves this time")), Weight.OUTCOME)


TELLERS: Tellers = {
    ev.FightBegan: _began,
    ev.OrderSet: _order,
    ev.RoundBegan: lambda scene, it: Line(_("Round %(round)s") % {"round": it.round}, Weight.ASIDE, "round"),
    ev.Acted: _acted,
    ev.Waited: lambda scene, it: Line(_("%(who)s waits for the usual turn") % scene.words(it.who)),
    ev.Proposed: _proposed,
    ev.ProposalRuled: _proposal_ruled,
    ev.Withdrew: lambda scene, it: Line(_("%(who)s thinks better of it") % scene.words(it.who)),
    ev.RulingRaised: _raised,
    ev.Ruled: lambda scene, it: Line(
        _RULED[it.answer] % {"ruling": RULING[it.kind]}, Weight.DETAIL, "ruling"
    ),
    ev.DrawOffered: lambda scene, it: Line(_("%(who)s offers a draw") % scene.words(it.who)),
    ev.Forfeited: lambda scene, it: Line(_("%(who)s forfeits the fight") % scene.words(it.who), Weight.FALL),
    ev.FightEnded: lambda scene, it: Line(
        rulings.describe_verdict(scene.cast, it.verdict), Weight.OUTCOME, "verdict"
    ),
    ev.ExperienceRolled: _experience,
    ev.FightClosed: _closed,
    ev.Undone: lambda scene, it: Line(
        str(_("The sand is raked, and the fight goes back")), Weight.DETAIL, "ruling"
    ),
}
