"""Renders the card that narrates one post.

It depends only on the participants, the post's events and the language.
"""

from collections.abc import Sequence

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from campaigns.web.html import fill_html, join_html
from combat.engine import events as ev
from combat.narration import blows, consequences, course, fold, martial
from combat.narration.cast import Participants
from combat.narration.lines import CardLine, EventContext, Narrators, Weight
from combat.narration.rolls import roll_html
from warriors.models.labels import local

NARRATORS: Narrators = blows.NARRATORS | consequences.NARRATORS | course.NARRATORS | martial.NARRATORS

_NOTHING = SafeString("")


def _narrate(cast: Participants, events: Sequence[ev.Event]) -> list[CardLine | None]:
    return [
        narrator(EventContext(cast, events[:place], events[place + 1 :]), event)
        if (narrator := NARRATORS.get(type(event)))
        else None
        for place, event in enumerate(events)
    ]


def _headline_line(lines: Sequence[CardLine | None]) -> CardLine | None:
    """The line of highest weight; among equals, the latest."""
    return max(filter(None, reversed(lines)), key=lambda line: line.weight, default=None)


def headline(cast: Participants, events: Sequence[ev.Event]) -> str:
    """The card's first sentence, as plain text."""
    opening = _headline_line(_narrate(cast, events))
    return opening.text if opening else ""


def gist(cast: Participants, events: Sequence[ev.Event]) -> str:
    """The headline, with the damage if it tells a wound."""
    opening = _headline_line(_narrate(cast, events))
    if not opening:
        return ""
    return f"{opening.text} ({opening.note})" if opening.tone == "harm" and opening.note else opening.text


def last_wound(cast: Participants, events: Sequence[ev.Event]) -> str:
    """The sentence of the last blow among these events that reached a body."""
    told = zip(reversed(events), reversed(_narrate(cast, events)), strict=True)
    return next((line.text for event, line in told if line and isinstance(event, ev.DamageDealt)), "")


def story_lines(cast: Participants, events: Sequence[ev.Event]) -> list[CardLine]:
    """What a reader of the story needs from a post, with no dice and no procedure, in order."""
    lines = [line for line in _narrate(cast, events) if line]
    closing = any(isinstance(event, ev.FightClosed) for event in events)
    opening = _headline_line([line for line in lines if line.tone not in ("verdict", "ruling")])
    return [
        line
        for line in lines
        if line.tone in ("round", "verdict")
        or line.weight >= Weight.WOUND
        or (line is opening and line.weight >= Weight.CHANGE and not closing)
    ]


def card_html(cast: Participants, events: Sequence[ev.Event]) -> SafeString:
    lines = _narrate(cast, events)
    opening = _headline_line(lines)
    if not opening:
        return _NOTHING
    # With several exchanges in a post, each keeps its own result in its place.
    several = sum(isinstance(event, ev.Resolved) for event in events) > 1
    rows = []
    for event, line in zip(events, lines, strict=True):
        if roll := roll_html(cast, event):
            rows.append(roll)
        if line and line.listed and (several or line is not opening):
            rows.append(fill_html('<li class="told is-{}">{}</li>', line.tone, _words(line)))
    divider = rows.pop() if rows and _ends_on_a_round(lines, opening) else _NOTHING
    return fill_html(
        '<div class="roll-card is-{}"><p class="roll-headline">{}{}{}</p>{}{}{}</div>',
        opening.tone,
        opening.text,
        _stunt_tag(cast, events),
        _note(opening.note),
        _list(rows),
        _details_html(cast, events, lines),
        _list([divider] if divider else []),
    )


def _stunt_tag(cast: Participants, events: Sequence[ev.Event]) -> SafeString:
    stunt = next((cast.stunt(event.stunt) for event in events if isinstance(event, ev.Attacked)), None)
    return fill_html(' <span class="stunt-tag">({})</span>', local(stunt.name)) if stunt else _NOTHING


def _ends_on_a_round(lines: list[CardLine | None], opening: CardLine) -> bool:
    last = next(filter(None, reversed(lines)))
    return last.tone == "round" and last is not opening


def _list(rows: list[SafeString]) -> SafeString:
    return fill_html('<ul class="roll-lines">{}</ul>', SafeString("".join(rows))) if rows else _NOTHING


def _note(text: str) -> SafeString:
    return fill_html(" <small>{}</small>", text) if text else _NOTHING


def _words(line: CardLine) -> SafeString:
    return fill_html("{}{}", line.text, _note(line.note))


def _details_html(cast: Participants, events: Sequence[ev.Event], lines: list[CardLine | None]) -> SafeString:
    entries: list[tuple[str]] = []
    for event, line in zip(events, lines, strict=True):
        if entry := fold.detail_row(cast, event):
            entries.append((_detail_row_html(cast, entry),))
        if line and line.folded:
            entries.append((line.folded,))
    if not entries:
        return _NOTHING
    return fill_html(
        '<details class="roll-sums"><summary>{}</summary><ul>{}</ul><a href="{}#dice">{}</a></details>',
        _("Sums and dice"),
        join_html("<li>{}</li>", entries),
        cast.rulebook,
        _("How to check these dice"),
    )


def _detail_row_html(cast: Participants, entry: fold.DetailRow) -> SafeString:
    dice = ((die.sides, die.face, _("die no. %(n)s") % {"n": die.n}) for die in entry.dice)
    return fill_html(
        '{}<a href="{}#{}">{}</a> {}{}{}',
        "" if entry.who is None else f"{cast.names[entry.who]}: ",
        cast.rulebook,
        entry.anchor,
        entry.title,
        entry.text,
        join_html(' <span class="roll-die">d{}: <b>{}</b> <i>{}</i></span>', dice),
        _note(entry.note),
    )
