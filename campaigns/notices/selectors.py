"""What a user may be told. The inbox, the feed and the mail all read it here."""

from collections.abc import Iterable

from allauth.account.models import EmailAddress
from django.db.models import Case, Count, Exists, ExpressionWrapper, OuterRef, Q, QuerySet, When, fields

from campaigns.accounts.models import User
from campaigns.models import Campaign, Member, Role
from campaigns.notices.models import ASKING, FOR_PLAYERS, FOR_REFEREES, Notice, Webhook


def _holds(*roles: str) -> Q:
    seats = Member.objects.filter(campaign=OuterRef("campaign"), user=OuterRef("user"), role__in=roles)
    return Q(Exists(seats))


def _true() -> Q:
    """Nothing is asked of someone who has lost the role for it, or in an archived campaign."""
    may_act = (Q(kind__in=FOR_REFEREES) & _holds(Role.REFEREE)) | (
        Q(kind__in=FOR_PLAYERS) & _holds(Role.REFEREE, Role.PLAYER)
    )
    only_news = ~Q(kind__in=ASKING)
    return Q(superseded=False) & (only_news | (may_act & Q(campaign__archived=False)))


def _visible(user: User) -> QuerySet[Notice]:
    notices = Notice.objects.filter(Q(campaign__public=True) | _holds(*Role.values), user=user)
    return notices.select_related("campaign").order_by("-pk")


def inbox(user: User) -> QuerySet[Notice]:
    """What is still asked of him, then the rest, newest first. Each says whether it `stands`."""
    pressing = Case(When(_true() & Q(kind__in=ASKING), then=0), default=1)
    stands = ExpressionWrapper(_true(), fields.BooleanField())
    return _visible(user).annotate(stands=stands).order_by(pressing, "-pk")


def standing(user: User) -> QuerySet[Notice]:
    """Those that are still true, newest first."""
    return _visible(user).filter(_true())


def unread(user: User) -> QuerySet[Notice]:
    return standing(user).filter(read=False)


def confirmed_address(user: User) -> str | None:
    confirmed = EmailAddress.objects.filter(user=user, verified=True).order_by("-primary", "pk")
    address: str | None = confirmed.values_list("email", flat=True).first()
    return address


def referees_of(campaign: Campaign) -> QuerySet[User]:
    return User.objects.filter(memberships__campaign=campaign, memberships__role=Role.REFEREE)


def listening_webhooks(campaign: Campaign) -> list[Webhook]:
    return list(Webhook.objects.filter(campaign=campaign))


def webhooks_of(campaign: Campaign) -> QuerySet[Webhook]:
    """Each with how many messages it is `owed`."""
    return campaign.webhooks.annotate(owed=Count("dispatches")).order_by("pk")


def stopped_webhooks(campaigns: Iterable[Campaign]) -> QuerySet[Webhook]:
    return Webhook.objects.filter(campaign__in=campaigns, stopped=True).select_related("campaign")
