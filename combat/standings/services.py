"""Recording results and ratings, and closing a season.

Every write has locked the warriors that it is about.
"""

from collections.abc import Sequence

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from campaigns.access.locks import lock_campaign
from campaigns.access.seats import require_not_archived, require_referee
from campaigns.accounts.models import User
from campaigns.limits.checks import check_text
from campaigns.models import Campaign
from campaigns.notices.models import Kind
from campaigns.notices.services.notify import tell
from combat.models import Fight
from combat.models.standings import TALLIES, Bout, Placing, Result, Season, Standing
from combat.standings import elo
from combat.standings.selectors import leader, placings, ranked_warriors, season_number
from warriors.models import MAX_NAME, Prize, Warrior
from warriors.prizes.services import NewItem, give_promised, promise
from warriors.rules.words import Words

# Where a friendly is counted, which keeps it out of the season.
PAST_TALLY = {"win": "past_wins", "loss": "past_losses", "draw": "past_draws"}


def enter_results(fight: Fight, results: Sequence[Result]) -> None:
    """Rate these unsaved results, one for each fighter, and store them."""
    assert fight.closed
    season = season_number(fight.campaign)
    Bout.objects.create(fight=fight, campaign=fight.campaign, season=season, closed=fight.closed)
    standings = [Standing.objects.get_or_create(warrior=result.warrior)[0] for result in results]
    pairs = list(zip(results, standings, strict=True))
    changes = elo.changes(
        [elo.RatedFighter(one.side, standing.rating, one.outcome) for one, standing in pairs]
    )
    for (result, standing), change in zip(pairs, changes, strict=True):
        result.change = change if result.ranked else 0
        result.rating = standing.rating = standing.rating + result.change
        standing.ranked_fights += result.ranked
        if not result.ranked:
            tally = PAST_TALLY[result.outcome]
            setattr(standing, tally, getattr(standing, tally) + 1)
    Result.objects.bulk_create(results)
    Standing.objects.bulk_update(standings, ["rating", "ranked_fights", *PAST_TALLY.values()])


def remove_results(fight: Fight) -> None:
    """Delete a fight's results and deaths, and take back its rating changes."""
    for result in fight.results.all():
        counted = "ranked_fights" if result.ranked else PAST_TALLY[result.outcome]
        standing = Standing.objects.filter(warrior=result.warrior_id)
        standing.update(rating=F("rating") - result.change, **{counted: F(counted) - 1})
    fight.results.all().delete()
    fight.deaths.all().delete()


@transaction.atomic
def close_season(*, user: User, campaign: Campaign, number: int, name: str = "") -> Season:
    """Archive the table and start the next season.

    `number` is the season that the referee was looking at, so that a form sent twice closes one.
    """
    lock_campaign(campaign)
    require_referee(user, campaign)
    require_not_archived(campaign)
    check_text("name", name, MAX_NAME)
    warriors = list(Warrior.objects.filter(campaign=campaign).select_for_update().order_by("pk"))
    if number != season_number(campaign):
        raise ValidationError(_("That season is already closed."), code="stale")
    table = placings(ranked_warriors(campaign).select_related("owner"))
    if not any(line.ranked_fights for line in table):
        raise ValidationError(_("A season needs a ranked fight before it can be closed."), code="empty")
    season = Season.objects.create(campaign=campaign, number=number, name=name, champion=leader(campaign))
    for line in table:
        line.season = season
    Placing.objects.bulk_create(table)
    Standing.objects.bulk_create(
        [Standing(warrior=one, **{f"past_{t}": getattr(one, t) for t in TALLIES}) for one in warriors],
        update_conflicts=True,
        unique_fields=["warrior"],
        update_fields=["ranked_fights", *(f"past_{tally}" for tally in TALLIES)],
    )
    _announce_season(season, user, [line.warrior.owner for line in table])
    if season.champion:
        give_promised(season.champion, season_number=number)
    else:
        campaign.prizes.filter(season_number=number).update(season_number=number + 1)
    return season


@transaction.atomic
def promise_season_prize(*, user: User, campaign: Campaign, what: Words | NewItem) -> Prize:
    """Promise a prize to this season's champion. If there is none, it passes to the next season."""
    lock_campaign(campaign)
    return promise(user=user, campaign=campaign, what=what, season_number=season_number(campaign))


def _announce_season(season: Season, actor: User, players: list[User | None]) -> None:
    def crowned() -> str:
        return _("%(name)s is its champion.") % {"name": season.champion} if season.champion else ""

    where = season.campaign, f"season:{season.pk}", season.get_absolute_url()
    tell(players, Kind.SEASON_CLOSED, *where, actor=actor, name=lambda: str(season), news=crowned)
