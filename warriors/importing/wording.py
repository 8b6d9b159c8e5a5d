"""Describes what is wrong with a table, and where, as plain text in the reader's language."""

from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from warriors.tables.problems import Problem
from warriors.tables.reading import Column

_LONGEST_QUOTE = 60
_LONGEST_ROW = 120
SENTENCES = {
    "too_large": _("This is larger than 1 MB. Split it into smaller tables."),
    "workbook": _(
        "This file cannot be read as .xlsx or .ods. Save the table as CSV, or copy its cells and paste them."
    ),
    "encoding": _("This is not text in UTF-8, UTF-16 or Windows-1252, or it mixes them. Save it as UTF-8."),
    "no_header": _("No row of headings was found. Start the table with one, as in the example."),
    "no_rows": _("The table has no rows to import."),
    "too_many_rows": _("A table has at most %(limit)d rows. Split it."),
    "too_many_columns": _("A table has at most %(limit)d columns."),
    "no_column": _("The column “%(wanted)s” is missing."),
    "column_twice": _("This heading means the same as the one in column %(other)d. Keep only one."),
    "misspelt": _("This heading looks like “%(meant)s”. Correct it, or rename it to leave the column out."),
    "unclosed_quote": _("A quotation mark opens here and never closes."),
    "uneven": _("This row does not have a cell for each heading. Write a dash in the empty ones."),
    "no_heading": _(
        "“%(value)s” is under no heading. Put quotation marks round a cell that holds the separator."
    ),
    "required": _("This cell must be filled in."),
    "number": _("“%(value)s” is not a whole number from %(least)d to %(most)d."),
    "parts": _("“%(value)s” must have %(count)d values with a slash between them, as its heading has."),
    "garbled": _("This cell has characters that cannot be shown. Type it again."),
    "too_long": _("This cell has more than %(limit)d characters."),
    "dice_malformed": _("“%(value)s” is not dice. Write them like 2d6+1."),
    "dice_too_large": _("“%(value)s” is too much to roll."),
    "yes_or_no": _("“%(value)s” is neither yes nor no."),
    "hands": _("“%(value)s” is not a number of hands. Write 1 or 2."),
    "kind": _("“%(value)s” is not a kind of weapon. Write edged, piercing, blunt or shield."),
    "status": _("“%(value)s” is not a status. Write active, retired or dead."),
    "name_twice": _("“%(value)s” is already in row %(other)d."),
    "several_weapons": _("This row names more than one weapon of the armoury: %(names)s."),
    "sum_row": _("“%(value)s” looks like a row of sums, not a warrior. Remove the row, or change the name."),
    "dead_or_alive": _("This contradicts the warrior's status."),
    "house_owned": _("A non-player warrior cannot have a player."),
    "too_many_injuries": _("A warrior brings at most %(limit)d injuries."),
    "injury": _("“%(injury)s” is unclear. Write an injury like this: left arm, broken, −2 DEX, 6 weeks."),
    "injury_place": _(
        "“%(injury)s” must name one part of the body, such as left arm. Put a semicolon between injuries."
    ),
    "injury_lost": _(
        "“%(injury)s” does not say whether the whole limb is lost. "
        "Write “right arm, severed” if it is, or else “Lost hand: right arm”."
    ),
    "injury_lasts": _("Say how long “%(injury)s” lasts: a number of weeks, or permanent."),
    "unknown_item": _("“%(value)s” is not in the armoury. Add it there first, or correct the name."),
    "unknown_style": _("“%(value)s” is not a style of this campaign."),
    "unskilled": _("A style needs Martial Arts %(least)d or more."),
    "cannot_carry": _("“%(value)s” cannot be carried. %(fault)s"),
    "below_bonus": _("This is less than the weapon's bonus, so it cannot include it."),
    "already_here": _(
        "“%(value)s” is already in this campaign with another sheet, which an import cannot change. "
        "Remove the row, or change the name."
    ),
    "no_room": _(
        "%(value)s would have more living warriors than this campaign allows. "
        "Raise the limit, or leave the cell empty."
    ),
}


def describe_problem(problem: Problem) -> str:
    facts = {key: _shown(fact) for key, fact in {"value": problem.value, **problem.facts}.items()}
    sentence = str(SENTENCES[problem.code]) % facts
    if not problem.row:
        return sentence
    where = _("Row %(row)d, column %(column)d") if problem.column else _("Row %(row)d")
    heading = f" ({problem.heading})" if problem.heading else ""
    said = f"{where % {'row': problem.row, 'column': problem.column}}{heading}: {sentence}"
    if not problem.quote:
        return said
    return f"{said} " + _("The row reads: “%(row)s”") % {"row": _quoted(problem.quote, _LONGEST_ROW)}


def _shown(fact: object) -> object:
    if isinstance(fact, Column):
        return fact.heading(get_language() or "en")
    return _quoted(fact, _LONGEST_QUOTE) if isinstance(fact, str) else fact


def _quoted(text: str, longest: int) -> str:
    quote = "".join(letter if letter.isprintable() else " " for letter in text[:longest])
    return quote + "…" * (len(text) > longest)
