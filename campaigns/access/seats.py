"""Permission checks for a campaign. What a viewer may not see is a 404, so that nothing leaks."""

from dataclasses import dataclass

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import Http404
from django.utils.translation import gettext as _

from campaigns.accounts.models import User
from campaigns.models import Campaign, Member, Role
from campaigns.sql.rows import row_or_404, values_where

Viewer = User | AnonymousUser


@dataclass(frozen=True)
class Seat:
    """A campaign together with the viewer's role in it, which is None for a non-member.

    Views under a campaign pass one to their template, as `seat`.
    """

    campaign: Campaign
    role: str | None

    @property
    def referees(self) -> bool:
        return self.role == Role.REFEREE

    @property
    def plays(self) -> bool:
        return self.role in (Role.REFEREE, Role.PLAYER)


def seat_of(viewer: Viewer, campaign: Campaign) -> Seat:
    if not viewer.pk:
        return Seat(campaign, None)
    roles = values_where(Member, "user_id", [viewer.pk], "campaign_id", "role")
    return Seat(campaign, dict(roles).get(campaign.pk))


def visible_seat(viewer: Viewer, campaign: Campaign | int, *, arena_too: bool = False) -> Seat:
    """Return the viewer's `Seat`, or raise 404 if the campaign is private and the viewer is no member.

    A page that is addressed by a campaign's id is a 404 for the arena, unless it says `arena_too`: most of
    them list every member, warrior or fight, or wait for a referee.
    """
    if isinstance(campaign, int):
        campaign = row_or_404(Campaign, campaign)
        if campaign.arena and not arena_too:
            raise Http404
    seat = seat_of(viewer, campaign)
    if not (campaign.public or seat.role):
        raise Http404
    return seat


def require_referee(viewer: Viewer, campaign: Campaign) -> None:
    if not seat_of(viewer, campaign).referees:
        raise PermissionDenied(_("Only a referee of this campaign can do that."))


def require_player(viewer: Viewer, campaign: Campaign) -> None:
    if not seat_of(viewer, campaign).plays:
        raise PermissionDenied(_("Only the players and referees of this campaign can do that."))


def require_not_archived(campaign: Campaign) -> None:
    if campaign.archived:
        raise ValidationError(_("This campaign is archived, so nothing in it can change."), code="archived")


def require_tokens_allowed(viewer: Viewer, campaign: Campaign) -> None:
    """Refuse someone who acts through the API, in a campaign that forbids it."""
    if campaign.forbids_tokens and isinstance(viewer, User) and viewer.by_token:
        raise PermissionDenied(_("This campaign does not allow playing through the API."))


def managed_seat(viewer: Viewer, campaign_id: int) -> Seat:
    """Like `visible_seat`, but 404 for a practice campaign, which has no members, talk or settings pages."""
    seat = visible_seat(viewer, campaign_id)
    if seat.campaign.practice:
        raise Http404
    return seat


def referee_seat(viewer: Viewer, campaign_id: int) -> Seat:
    """Like `managed_seat`, but only for a referee."""
    seat = managed_seat(viewer, campaign_id)
    require_referee(viewer, seat.campaign)
    return seat
