"""Queries for campaigns, members, invitations and join requests. Lists leave out practice and the arena."""

from collections.abc import Iterable
from datetime import timedelta

from django.db.models import Case, Count, OuterRef, QuerySet, Subquery, When
from django.utils import timezone

from campaigns.access.seats import Viewer
from campaigns.models import Campaign, Invitation, JoinRequest, Member, Role


def _listed() -> QuerySet[Campaign]:
    return Campaign.objects.filter(practice=False, arena=False).annotate(member_count=Count("members"))


def campaigns_of(user: Viewer) -> QuerySet[Campaign]:
    """Return the user's campaigns, archived ones last, each with the user's `role` and its `member_count`."""
    memberships = Member.objects.filter(user_id=user.pk or 0)
    role = Subquery(memberships.filter(campaign=OuterRef("pk")).values("role"))
    joined = _listed().filter(pk__in=memberships.values("campaign"))
    return joined.annotate(role=role).order_by("archived", "name", "pk")


def public_campaigns() -> QuerySet[Campaign]:
    """Return the public campaigns that are not archived, largest first, each with its `member_count`."""
    return _listed().filter(public=True, archived=False).order_by("-member_count", "-pk")


def refereed_by(user: Viewer) -> QuerySet[Campaign]:
    """Return the campaigns that the user referees, apart from archived ones."""
    running = Campaign.objects.filter(practice=False, archived=False)
    return running.filter(members__user_id=user.pk or 0, members__role=Role.REFEREE).order_by("name", "pk")


def just_founded(user: Viewer, name: str) -> Campaign | None:
    """Return the campaign of that name that the user founded in the last minute, to spot a resent form."""
    return refereed_by(user).filter(name=name, created__gt=timezone.now() - timedelta(minutes=1)).first()


def members_of(campaign: Campaign) -> QuerySet[Member]:
    """Return the referees, then players, then spectators, each in the order in which they joined."""
    rank = Case(*(When(role=role, then=place) for place, role in enumerate(Role.values)))
    return campaign.members.select_related("user").order_by(rank, "pk")


def is_last_referee(member: Member) -> bool:
    referees = Member.objects.filter(campaign_id=member.campaign_id, role=Role.REFEREE)
    return list(referees.values_list("pk", flat=True)[:2]) == [member.pk]


def open_invitations(campaign: Campaign) -> QuerySet[Invitation]:
    return campaign.invitations.filter(revoked=False).order_by("-pk")


def invitation_by_token(token: str) -> Invitation | None:
    """Return the invitation with that token, if it still works."""
    working = Invitation.objects.filter(revoked=False, campaign__archived=False, campaign__practice=False)
    return working.filter(token=token).select_related("campaign").first()


def join_requests(campaigns: Iterable[Campaign]) -> QuerySet[JoinRequest]:
    """Return the requests that wait for an answer, oldest first."""
    waiting = JoinRequest.objects.filter(campaign__in=campaigns, campaign__archived=False)
    return waiting.select_related("user", "campaign").order_by("pk")


def has_asked_to_join(user: Viewer, campaign: Campaign) -> bool:
    return user.is_authenticated and campaign.join_requests.filter(user_id=user.pk).exists()


def asked_to_join(user: Viewer, campaign_id: int) -> Campaign | None:
    """Return that campaign, if the user's request to join it is waiting."""
    return Campaign.objects.filter(pk=campaign_id, join_requests__user_id=user.pk or 0).first()


def free_places(campaign: Campaign) -> int | None:
    """How many more players may join, or None if there is no limit. Referees and spectators take no place."""
    if campaign.max_players is None:
        return None
    return max(0, campaign.max_players - campaign.members.filter(role=Role.PLAYER).count())


def admits_at_once(user: Viewer, campaign: Campaign, role: str = Role.PLAYER) -> bool:
    if not campaign.admits_players or campaign.removals.filter(user_id=user.pk or 0).exists():
        return False
    return role == Role.SPECTATOR or free_places(campaign) != 0
