"""Describes a sheet's history as plain text, in the reader's language."""

from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from warriors.models import Change, labels
from warriors.rules.skills import SKILLS
from warriors.rules.words import Words
from warriors.sheets import martial_timeline

Kind = Change.Kind

SENTENCES: dict[str, Any] = {
    Kind.ROLLED: gettext_lazy("Rolled by the server."),
    Kind.TYPED: gettext_lazy("Typed in, not rolled here."),
    Kind.READY_MADE: gettext_lazy("Came ready-made."),
    Kind.SUBMITTED: gettext_lazy("Submitted for approval."),
    Kind.APPROVED: gettext_lazy("Approved for the arena."),
    Kind.SENT_BACK: gettext_lazy("Sent back for changes."),
    Kind.DISCARDED: gettext_lazy("Discarded before ever entering the arena."),
    Kind.RETIRED: gettext_lazy("Retired from the arena."),
    Kind.DIED: gettext_lazy("Died on the sand."),
    Kind.CLAIMED: gettext_lazy("Claimed by a player."),
}
RESULTS = {
    "win": gettext_lazy("Victory over %(rivals)s."),
    "loss": gettext_lazy("Defeat by %(rivals)s."),
    "draw": gettext_lazy("Draw with %(rivals)s."),
    None: gettext_lazy("A fight with %(rivals)s ended with no result."),
}


@dataclass(frozen=True)
class HistoryLine:
    change: Change
    sentence: str
    details: list[str] = field(default_factory=list)


def narrate(change: Change) -> HistoryLine:
    data = change.data
    if change.kind in Change.MARTIAL:
        return HistoryLine(change, *martial_timeline.describe_change(change))
    match change.kind:
        case Kind.TYPED if data.get("from_arena"):
            return HistoryLine(change, _("Copied from a sheet in the open arena."), _starting_values(data))
        case Kind.TYPED | Kind.READY_MADE:
            return HistoryLine(change, str(SENTENCES[change.kind]), _starting_values(data))
        case Kind.IMPORTED:
            said = (
                _("Corrected by another import.") if data["again"] else _("Moved in from a referee's table.")
            )
            return HistoryLine(change, said, _starting_values(data))
        case Kind.TRANSFERRED:
            return HistoryLine(
                change, _("Handed to a new player.") if data["owned"] else _("Left without a player.")
            )
        case Kind.EQUIPPED if not data["items"]:
            return HistoryLine(change, _("Set all equipment aside."))
        case Kind.EQUIPPED:
            return HistoryLine(change, _("Took up: %(items)s.") % {"items": _items(data)})
        case Kind.PUT_DOWN:
            return HistoryLine(change, _("Can no longer hold: %(items)s.") % {"items": _items(data)})
        case Kind.FOUGHT:
            return HistoryLine(change, str(RESULTS[data["result"]]) % data, _fight_details(data))
        case Kind.ANNULLED:
            said = _("The fight with %(rivals)s was annulled, and all that it left was taken back.")
            return HistoryLine(change, said % data)
        case Kind.EXPERIENCE:
            return _experience(change)
        case Kind.INJURED:
            hurt = data["injury"]
            effect = describe_injury_effect(hurt["characteristic"], hurt["points"], hurt["weeks"])
            return HistoryLine(change, _("Injury: %(injury)s.") % {"injury": _injury(data)}, [effect])
        case Kind.MENDED:
            return HistoryLine(change, _("Mended: %(injury)s.") % {"injury": _injury(data)})
        case Kind.HEALED:
            return HistoryLine(change, _("Healed by a referee: %(injury)s.") % {"injury": _injury(data)})
        case Kind.AMENDED:
            return HistoryLine(change, _("Amended by a referee."), _amendments(data))
        case Kind.AWARDED | Kind.STRIPPED:
            said = (
                _("Prize: %(prize)s.") if change.kind == Kind.AWARDED else _("Prize taken back: %(prize)s.")
            )
            return HistoryLine(change, said % {"prize": labels.local(Words(**data["prize"]))})
        case Kind.RESTED:
            rested = ngettext("Rested for %(weeks)d week.", "Rested for %(weeks)d weeks.", data["weeks"])
            return HistoryLine(change, rested % data)
    return HistoryLine(change, str(SENTENCES[change.kind]))


def describe_injury_effect(characteristic: str | None, points: int, weeks: int | None) -> str:
    """The points that an injury costs, and how long it lasts."""
    if weeks is None:
        lasts = _("permanent")
    else:
        lasts = ngettext("mends in %(weeks)d week", "mends in %(weeks)d weeks", weeks) % {"weeks": weeks}
    return (
        f"−{points} {labels.CHARACTERISTIC[characteristic]}, {lasts}" if characteristic and points else lasts
    )


def _starting_values(data: dict[str, Any]) -> list[str]:
    values = data["values"]
    lines = [
        ", ".join(f"{label} {values[trait]}" for trait, label in labels.TRAIT.items() if trait in values)
    ]
    if included := data.get("included"):
        line = _("Attack and Defence included a weapon's bonuses (%(weapon)s), which were taken off.")
        lines.append(line % {"weapon": labels.local(Words(**included))})
    return lines


def _amendments(data: dict[str, Any]) -> list[str]:
    numbers = [f"{labels.TRAIT[trait]} {before} → {after}" for trait, before, after in data["changes"]]
    return [" → ".join(data["names"]), *numbers] if data["names"] else numbers


def _items(data: dict[str, Any]) -> str:
    return ", ".join(labels.local(Words(**name)) for name in data["items"])


def _injury(data: dict[str, Any]) -> str:
    return labels.injury(data["name"], data["injury"]["kind"], data["injury"]["location"])


def _fight_details(data: dict[str, Any]) -> list[str]:
    if data["friendly"]:
        return [_("A friendly, which leaves no other trace.")]
    killed = ngettext("Killed %(kills)d foe.", "Killed %(kills)d foes.", data["kills"])
    return [killed % data] if data["kills"] else []


def _experience(change: Change) -> HistoryLine:
    martial = change.warrior.campaign.rules.martial_arts
    trials = [
        trial | {"trait": labels.TRAIT[trial["trait"]]}
        for trial in change.data["trials"]
        if martial or trial["trait"] not in SKILLS
    ]
    gains = ", ".join(f"+{trial['gain']} {trial['trait']}" for trial in trials if trial["gain"])
    sentence = _("Experience: %(gains)s.") % {"gains": gains} if gains else _("Experience: nothing learnt.")
    line = _("%(trait)s %(against)d: %(face)d on a d%(sides)d")
    rolls = [line % trial + (f" (+{trial['gain']})" if trial["gain"] else "") for trial in trials]
    return HistoryLine(change, sentence, rolls)
