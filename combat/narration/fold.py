"""The rows of a card's collapsed details: every sum and every numbered die, linked to its rule."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from django.utils.translation import get_language, pgettext
from django.utils.translation import gettext as _

from campaigns.rules.house_rules import SpecialRange
from combat.engine import events as ev
from combat.engine.dice import Die
from combat.narration.cast import Participants
from combat.narration.labels import CHECK, RULING
from combat.narration.rolls import to_beat
from combat.narration.sums import describe_sum
from combat.narration.terms import describe_stunt
from warriors.models.labels import GRADE, TRAIT, local
from warriors.rules.checks import bands

_ANCHOR = {
    "attack": "attack",
    "manoeuvre": "manoeuvre",
    **dict.fromkeys(("dodge", "parry_main", "parry_off"), "reactions"),
    **dict.fromkeys(("brawl", "parry_brawl", "parry_grapple"), "brawling"),
}


class DetailRow(NamedTuple):
    """One sum or roll. `title` links to the rulebook's `anchor`, and `text` follows it."""

    who: int | None
    anchor: str
    title: str
    text: str = ""
    dice: Iterable[Die] = ()
    note: str = ""


def detail_row(cast: Participants, event: ev.Event) -> DetailRow | None:
    """The row for an event, or None if it has no sum or dice."""
    match event:
        case ev.Checked(who=who, action=action, skill=skill):
            text, note = (
                f"{skill} = {describe_sum(cast, who, event.sum)}",
                _bands(skill, cast.setup.rules.special_range, get_language()),
            )
            return DetailRow(
                who, _ANCHOR.get(action, "grappling"), str(CHECK[action]), text, (event.die,), note
            )
        case ev.Tested(who=who):
            text = f"{event.chance} = {describe_sum(cast, who, event.sum)}"
            return DetailRow(who, "grappling", str(CHECK[event.purpose]), text, (event.die,))
        case ev.LocationRolled():
            return DetailRow(
                event.who, "damage", _("Location"), f"→ {cast.part(event.who, event.location)}", (event.die,)
            )
        case ev.BlowLanded(blow=blow):
            text = f"→ {describe_sum(cast, blow.by, blow.rolled)}"
            return DetailRow(blow.by, "damage", _("Damage roll"), text, event.dice)
        case ev.DamageDealt(blow=blow):
            text = f"{event.damage} = {describe_sum(cast, blow.by, event.sum, blow.on)}"
            return DetailRow(blow.by, "damage", _("Damage"), text)
    return _terms_row(cast, event) or _consequence_row(cast, event)


def _terms_row(cast: Participants, event: ev.Event) -> DetailRow | None:
    """A stunt's terms are the fight's own, since the campaign's book may have changed."""
    match event:
        case ev.Attacked() if stunt := cast.stunt(event.stunt):
            return DetailRow(event.who, "stunts", local(stunt.name), f"→ {describe_stunt(stunt)}")
        case ev.FightBegan(setup=setup) if setup.place or any(one.surprised for one in setup.entrants):
            return DetailRow(None, "encounters", pgettext("chapter", "Places and ambushes"))
        case ev.Joined():
            return DetailRow(event.who, "reinforcements", pgettext("rulebook", "Reinforcements"))
    return None


def _consequence_row(cast: Participants, event: ev.Event) -> DetailRow | None:
    match event:
        case ev.HpChanged() if event.dice:
            return DetailRow(event.who, "grappling", _("Asphyxia"), dice=event.dice)
        case ev.RulingRaised(ruling=ruling) if event.dice:
            return DetailRow(ruling.who, "rulings", str(RULING[ruling.kind]), dice=event.dice)
        case ev.ExperienceRolled(trial=trial):
            text = _("must beat %(against)s") % {"against": to_beat(trial)}
            outcome = f"+{event.gain}" if event.gain else _("no gain")
            return DetailRow(
                event.who, "experience", str(TRAIT[trial.trait]), f"{text} → {outcome}", event.dice
            )
        case ev.RoundEnded() if event.tired:
            text = _("ends, and costs 1 FP: %(names)s") % {"names": cast.listed(event.tired)}
            if event.drained:
                words = {"amount": event.drain, "names": cast.listed(event.drained)}
                text += ". " + _("The place costs %(amount)s more: %(names)s") % words
            return DetailRow(None, "order", _("Round %(round)s") % {"round": event.round}, text)
    return None


@lru_cache(maxsize=1024)
def _bands(skill: int, special_range: SpecialRange, _language: str | None) -> str:
    return " · ".join(
        f"{GRADE[grade]} {first}" if first == last else f"{GRADE[grade]} {first}–{last}"
        for grade, first, last in bands(skill, special_range)
    )
