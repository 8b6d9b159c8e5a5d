"""Prepares the summary that a finished fight opens on."""

from dataclasses import dataclass

from django.urls import reverse

from combat import narration
from combat.fights.selectors.ending import decisive_blow, marks_left, rematch
from combat.models import Fight, Post
from combat.models.standings import Result
from combat.selectors.fights import Part
from warriors.models import Change
from warriors.sheets.timeline import narrate


@dataclass(frozen=True)
class Aftermath:
    """How one fighter came out. Each of `marks` is a tone and a sentence."""

    name: str
    face: str
    link: str
    won: bool
    status: str
    marks: list[tuple[str, str]]
    rating: Result | None


@dataclass(frozen=True)
class Ending:
    verdict: str
    fighters: list[Aftermath]
    blow: str
    blow_post: Post | None
    blow_won: bool
    rematch: str


def ending_of(part: Part) -> Ending | None:
    """How the fight ended, or None before its verdict. Marks and the rematch come when it is closed."""
    verdict = part.state.verdict
    if not verdict or part.fight.status == Fight.Status.ANNULLED:
        return None
    closed = part.fight.status == Fight.Status.CLOSED
    counts = closed and not part.seat.campaign.practice
    marks = marks_left(part) if counts else {}
    rated = {one.warrior_id: one for one in part.fight.results.filter(ranked=True)} if counts else {}
    fighters = [
        Aftermath(
            one.name,
            part.faces[one.number],
            part.links[one.number],
            one.side == verdict.winner,
            narration.status_of(part.cast, fighter),
            [_mark(change) for change in marks.get(one.warrior_id, []) if fighter.status != "dead"],
            rated.get(one.warrior_id),
        )
        for one, fighter in zip(part.combatants, part.state.fighters, strict=False)
        if fighter.has_joined
    ]
    blow = decisive_blow(part)
    return Ending(
        narration.describe_verdict(part.cast, verdict),
        sorted(fighters, key=lambda one: not one.won),
        narration.last_wound(part.cast, blow.events) if blow else "",
        blow.post if blow else None,
        bool(blow and blow.won_the_fight),
        _rematch_address(part) if closed else "",
    )


def _mark(change: Change) -> tuple[str, str]:
    line = narrate(change)
    if change.kind == Change.Kind.INJURED:
        return "bad", f"{line.sentence.removesuffix('.')}: {line.details[0]}"
    return "good" if any(trial["gain"] for trial in change.data["trials"]) else "", line.sentence


def _rematch_address(part: Part) -> str:
    if part.seat.campaign.practice:
        return reverse("practice")
    if part.seat.campaign.arena or not (pair := rematch(part)):
        return ""
    query = {"warrior": pair[0].warrior_id, "rival": pair[1].warrior_id, "again": part.fight.pk}
    return reverse("challenge", args=[part.fight.campaign_id], query=query)
