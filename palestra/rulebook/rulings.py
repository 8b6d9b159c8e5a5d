"""The tables of the chapter on rulings: what the engine suggests to a referee."""

from typing import Any

from django.utils.translation import gettext as _

from combat.engine import suggestions
from combat.narration.labels import RULING
from palestra.rulebook.figures import signed, span
from warriors.rules.stunts import AIM_PENALTY


def tables() -> dict[str, Any]:
    return {
        "suggestion_tables": [_die_table(kind) for kind in suggestions.TABLES],
        "complex_prices": [(attempt, signed(-penalty)) for attempt, penalty in _penalties()],
        "small_edge": suggestions.SMALL_EDGE,
        "great_edge": suggestions.GREAT_EDGE,
        "loss_die": suggestions.LOSS_DIE,
        "weeks": suggestions.WEEKS_TO_MEND,
    }


def _die_table(kind: str) -> dict[str, Any]:
    sides, rows = suggestions.TABLES[kind]
    results = _results()
    firsts = (1, *(last + 1 for last, _row in rows[:-1]))
    return {
        "name": RULING[kind],
        "sides": sides,
        "rows": [(span(first, last), results[row]) for first, (last, row) in zip(firsts, rows, strict=True)],
    }


def _results() -> dict[str, str]:
    return {
        "worse_reaction": _("His next reaction is at −%(penalty)d.") % {"penalty": suggestions.GREAT_EDGE},
        "lose_action": _("He misses his next action."),
        "drop_weapon": _("The weapon slips from his hand."),
        "fall": _("He loses his footing and falls."),
        "hurt_self": _("He deals himself 1d%(sides)d damage.") % {"sides": suggestions.SELF_HARM_DIE},
        "two_damage": _more_damage(str(suggestions.MINOR_DAMAGE)),
        "better_attack": _("His next attack is at +%(bonus)d.") % {"bonus": suggestions.SMALL_EDGE},
        "worse_foe": _("His foe’s next attack is at −%(penalty)d.") % {"penalty": suggestions.SMALL_EDGE},
        "ignore_armour": _("The blow finds a gap, and ignores armour."),
        "die_of_damage": _more_damage(f"1d{suggestions.MAJOR_DAMAGE_DIE}"),
        "knock_down": _("His foe is knocked down."),
        "disarm": _("His foe is disarmed."),
    }


def _more_damage(amount: str) -> str:
    return _("The blow does %(amount)s more damage.") % {"amount": amount}


def _penalties() -> list[tuple[str, int]]:
    aim, attempt = AIM_PENALTY, suggestions.ATTEMPT_PENALTY
    return [
        (_("Aiming for the chest or abdomen"), aim["chest"]),
        (_("Aiming for an arm or a leg"), aim["right_arm"]),
        (_("Aiming for the head"), aim["head"]),
        (
            _("Charging, for %(amount)d more damage") % {"amount": suggestions.CHARGE_DAMAGE},
            attempt["charge"],
        ),
        (_("Tripping instead of wounding"), attempt["trip"]),
        (_("Disarming instead of wounding"), attempt["disarm"]),
        (_("Each thing beyond the hardest one"), suggestions.FURTHER_PENALTY),
    ]
