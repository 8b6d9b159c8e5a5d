"""Queries for notices and webhooks. The inbox, the feed and mail all choose their notices here."""

from collections.abc import Iterable
from typing import Any

from allauth.account.models import EmailAddress
from django.db.models import Case, Count, Exists, ExpressionWrapper, OuterRef, Q, QuerySet, When, fields

from campaigns.accounts.models import User
from campaigns.models import Campaign, Member, Role
from campaigns.notices.models import FOR_PLAYERS, FOR_REFEREES, NEEDING_ACTION, Device, Notice, Webhook
from campaigns.sql.rows import rows_where


def _has_role(*roles: str) -> Q:
    memberships = Member.objects.filter(campaign=OuterRef("campaign"), user=OuterRef("user"), role__in=roles)
    return Q(Exists(memberships))


def _still_applies() -> Q:
    """Match the notices that still apply.

    One that needs action stops applying when its user loses the role for it, or the campaign is archived.
    """
    may_act = (Q(kind__in=FOR_REFEREES) & _has_role(Role.REFEREE)) | (
        Q(kind__in=FOR_PLAYERS) & _has_role(Role.REFEREE, Role.PLAYER)
    )
    only_news = ~Q(kind__in=NEEDING_ACTION)
    return Q(superseded=False) & (only_news | (may_act & Q(campaign__archived=False)))


def _visible(user: User) -> QuerySet[Notice]:
    notices = Notice.objects.filter(
        Q(campaign=None) | Q(campaign__public=True) | _has_role(*Role.values), user=user
    )
    return notices.select_related("campaign").order_by("-pk")


def inbox(user: User) -> QuerySet[Notice]:
    """Return the user's notices: those that need action, then the rest, newest first.

    Each has `stands`, which is true if it still applies.
    """
    action_first = Case(When(_still_applies() & Q(kind__in=NEEDING_ACTION), then=0), default=1)
    stands = ExpressionWrapper(_still_applies(), fields.BooleanField())
    return _visible(user).annotate(stands=stands).order_by(action_first, "-pk")


def current_notices(user: User) -> QuerySet[Notice]:
    """Return the user's notices that still apply, newest first."""
    return _visible(user).filter(_still_applies())


def stands(notice: Notice) -> bool:
    """Say whether the notice still applies, and its user may still read it."""
    return current_notices(notice.user).filter(pk=notice.pk).exists()


def unread(user: User) -> QuerySet[Notice]:
    return current_notices(user).filter(read=False)


def confirmed_address(user: User) -> str | None:
    confirmed = EmailAddress.objects.filter(user=user, verified=True).order_by("-primary", "pk")
    address: str | None = confirmed.values_list("email", flat=True).first()
    return address


def users_with_an_address() -> QuerySet[Any]:
    """The ids of those who have a `confirmed_address`."""
    confirmed: QuerySet[Any] = EmailAddress.objects.filter(verified=True).values("user")
    return confirmed


def referees_of(campaign: Campaign) -> QuerySet[User]:
    return User.objects.filter(memberships__campaign=campaign, memberships__role=Role.REFEREE)


def listening_webhooks(campaign: Campaign) -> list[Webhook]:
    return rows_where(Webhook, "campaign_id", [campaign.pk])


def webhooks_of(campaign: Campaign) -> QuerySet[Webhook]:
    """Return the campaign's webhooks, each with its number of queued messages as `owed`."""
    return campaign.webhooks.annotate(owed=Count("dispatches")).order_by("pk")


def stopped_webhooks(campaigns: Iterable[Campaign]) -> QuerySet[Webhook]:
    return Webhook.objects.filter(campaign__in=campaigns, stopped=True).select_related("campaign")


def devices_of(user: User) -> QuerySet[Device]:
    """Return the user's devices, but for those that a new password has ended."""
    return user.devices.filter(password_mark=user.get_session_auth_hash()).order_by("pk")


def campaigns_on_discord(user: User) -> QuerySet[Campaign]:
    has_channel = Exists(Webhook.objects.filter(campaign=OuterRef("pk"), stopped=False))
    return Campaign.objects.filter(has_channel, members__user=user, archived=False).order_by("name")
