"""The martial lines of a sheet's history, as plain text in the reader's language."""

from typing import Any

from django.utils.translation import gettext as _

from warriors.models import Change, labels
from warriors.rules.skills import SKILLS
from warriors.rules.words import Words

Kind = Change.Kind


def describe_change(change: Change) -> tuple[str, list[str]]:
    """A martial change as a sentence and its details."""
    data = change.data
    match change.kind:
        case Kind.POINTS:
            moved = [
                f"{labels.SKILL[key]} {labels.signed(data['points'][key])}"
                for key in SKILLS
                if key in data["points"]
            ]
            return _("Shared out training points."), moved
        case Kind.BROUGHT:
            values = [
                f"{label} {data['values'][key]}"
                for key, label in labels.SKILL.items()
                if key in data["values"]
            ]
            return _("Came already trained."), values + [
                labels.local(Words(**name)) for name in data["items"]
            ]
        case Kind.TRAINED:
            return _training(data | {"trait": labels.SKILL[data["trait"]]})
    data = data | {"style": labels.local(Words(**data["style"]))}
    if change.kind == Kind.STUDIED:
        return _study(data)
    return _sentence(change.kind, data) % data, []


def _sentence(kind: str, data: dict[str, Any]) -> str:
    match kind:
        case Kind.ASKED if data["master"]:
            return _("Asked %(master)s to teach the %(style)s style.")
        case Kind.ASKED:
            return _("Asked the referee for a master of the %(style)s style.")
        case Kind.ANSWERED if data["agreed"]:
            return _("Was taken on as a pupil of the %(style)s style.")
        case Kind.ANSWERED:
            return _("Was turned away as a pupil of the %(style)s style.")
        case Kind.PROPOSED:
            return _("Proposed a new style: %(style)s.")
    return (
        _("The %(style)s style was approved.")
        if data["approved"]
        else _("The %(style)s style was sent back.")
    )


def _training(data: dict[str, Any]) -> tuple[str, list[str]]:
    details = [_("%(trait)s %(against)d: %(face)d on a d%(sides)d") % data]
    if not data["gain"]:
        return _("Trained %(trait)s for a week, and gained nothing.") % data, details
    details.append(_("%(gain)d on a d%(gain_sides)d") % data)
    return _("Trained %(trait)s for a week: +%(gain)d.") % data, details


def _study(data: dict[str, Any]) -> tuple[str, list[str]]:
    how = {
        "lesson": _("Week %(lessons)d with a master"),
        "season": _("A season alone"),
        "retry": _("Another try, with no more study"),
    }
    sentence = (
        _("Learnt the %(style)s style!")
        if data["learnt"]
        else _("The %(style)s style is still out of reach.")
    )
    return sentence % data, [
        how[data["how"]] % data,
        _("%(face)d on a d100, needing %(target)d or less") % data,
    ]
