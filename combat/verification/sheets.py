"""Checks each warrior's sheet against his history, and his rating against his results."""

from collections.abc import Iterator

from django.db import transaction

from campaigns.access.locks import lock_campaign
from combat.models.standings import STARTING_RATING, Standing
from combat.standings.selectors import season_number
from warriors.models import Change, Warrior
from warriors.sheets.audit import history_in_force, sheet_differences


def audit_warriors() -> Iterator[tuple[int, list[str]]]:
    """Each warrior's id, with a sentence for each difference."""
    for pk in list(Warrior.objects.order_by("pk").values_list("pk", flat=True)):
        row = Warrior.objects.filter(pk=pk).select_related("campaign", "standing")
        if not (warrior := row.first()):
            continue
        if found := list(_differences(warrior)):
            # A fight that closed between two reads is no difference, so look again while nobody can write.
            with transaction.atomic():
                lock_campaign(warrior.campaign)
                found = [difference for again in row for difference in _differences(again)]
        yield pk, found


def _differences(warrior: Warrior) -> Iterator[str]:
    try:
        history = history_in_force(warrior)
        yield from sheet_differences(warrior, history)
        yield from _standing(warrior, history)
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        yield f"the sheet or its history cannot be read ({type(error).__name__}: {error})"


def _standing(warrior: Warrior, history: list[Change]) -> Iterator[str]:
    results = list(warrior.results.values("fight", "outcome", "ranked", "change", "fight__bout__season"))
    outcomes = {result["fight"]: result["outcome"] for result in results}
    # A ladder bout is deleted with its player's account, and the history then names no fight.
    rows = [row for row in history if row.kind == Change.Kind.FOUGHT]
    fought = {row.fight_id: row.data["result"] for row in rows if row.fight_id}
    for fight in sorted(outcomes.keys() | fought.keys()):
        if (stored := outcomes.get(fight, "missing")) != (due := fought.get(fight, "absent")):
            yield f"the result of fight {fight} is {stored}, but should be {due}"
    standing = getattr(warrior, "standing", Standing())
    if standing.rating != (rating := STARTING_RATING + sum(result["change"] for result in results)):
        yield f"rating is {standing.rating}, but should be {rating}"
    seasons = [result["fight__bout__season"] for result in results if result["ranked"]]
    ranked = seasons.count(season_number(warrior.campaign)) if seasons else 0
    if standing.ranked_fights != ranked:
        yield f"ranked_fights is {standing.ranked_fights}, but should be {ranked}"
