"""Campaigns and their standings."""

from typing import Any, Literal

import msgspec
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext_noop
from ninja import P, QueryEx, Router
from pydantic import BaseModel

from campaigns import models
from campaigns.access.seats import managed_seat, visible_seat
from campaigns.accounts.signed_in import acting_user
from campaigns.members.selectors import campaigns_of, public_campaigns
from combat.standings.selectors import placings, ranked_warriors, season_number, seasons
from palestra.api.v1.paging import PAGE_SIZE, Limit, Offset, Page, page_at
from palestra.api.v1.shapes import about

router = Router(tags=["campaigns"])

Show = QueryEx[Literal["mine", "public"], P(description="Your own, or all that anyone may read.")]
Season = QueryEx[int, P(ge=0, lt=2**15, description="A season's number. 0 is the current one.")]


class Campaign(BaseModel):
    id: int
    name: str
    url: str
    pitch: str
    description: str
    language: str
    public: bool
    archived: bool
    role: str | None = about("Yours: `referee`, `player`, `spectator` or null.")
    forbids_tokens: bool = about("If so, every write to it gets 403.")
    house_rules: dict[str, Any]


class CampaignPage(Page):
    items: list[Campaign]


class Placing(BaseModel):
    place: int
    warrior: int
    name: str
    status: str
    rating: int
    ranked_fights: int
    wins: int
    losses: int
    draws: int
    kills: int


class Standings(Page):
    season: int
    items: list[Placing]


@router.get("/campaigns", response=CampaignPage, summary=gettext_noop("List campaigns"))
def list_campaigns(
    request: HttpRequest, show: Show = "mine", offset: Offset = 0, limit: Limit = PAGE_SIZE
) -> CampaignPage:
    own = campaigns_of(request.user)
    shown, following = page_at(request, own if show == "mine" else public_campaigns(), offset, limit)
    roles = dict(acting_user(request).memberships.values_list("campaign", "role"))
    return CampaignPage(items=[_campaign(one, roles.get(one.pk)) for one in shown], next=following)


@router.get("/campaigns/{int:campaign_id}", response=Campaign, summary=gettext_noop("Read a campaign"))
def get_campaign(request: HttpRequest, campaign_id: int) -> Campaign:
    seat = visible_seat(request.user, campaign_id, arena_too=True)
    return _campaign(seat.campaign, seat.role)


@router.get(
    "/campaigns/{int:campaign_id}/standings", response=Standings, summary=gettext_noop("Read the standings")
)
def get_standings(
    request: HttpRequest, campaign_id: int, season: Season = 0, offset: Offset = 0, limit: Limit = PAGE_SIZE
) -> Standings:
    campaign = managed_seat(request.user, campaign_id).campaign
    current = season_number(campaign)
    if season in (0, current):
        warriors, following = page_at(request, ranked_warriors(campaign), offset, limit)
        table = placings(warriors, offset + 1)
    else:
        past = get_object_or_404(seasons(campaign), number=season)
        table, following = page_at(request, past.placings.all(), offset, limit)
    columns = Placing.model_fields.keys() - {"warrior"}
    items = [
        Placing(warrior=row.warrior_id, **{name: getattr(row, name) for name in columns}) for row in table
    ]
    return Standings(season=season or current, items=items, next=following)


def _campaign(campaign: models.Campaign, role: str | None) -> Campaign:
    return Campaign(
        id=campaign.pk,
        name=campaign.name,
        url=campaign.get_absolute_url(),
        pitch=campaign.pitch,
        description=campaign.description,
        language=campaign.language,
        public=campaign.public,
        archived=campaign.archived,
        role=role,
        forbids_tokens=campaign.forbids_tokens,
        house_rules=msgspec.to_builtins(campaign.rules),
    )
