"""What the operator is shown of users and campaigns: names, roles and counts, and never prose."""

from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from campaigns.accounts.letters import site_sends_mail
from campaigns.accounts.models import PLACEHOLDER_MARK, User, name_key
from campaigns.models import Campaign, Member, Role
from campaigns.notices.selectors import confirmed_address
from campaigns.notices.smtp import mail_fault
from palestra.operator.models import Act, LogEntry
from palestra.transfer.models import Arrival

USER_FILTERS = {"banned": Q(is_active=False), "operators": Q(is_staff=True)}
CAMPAIGN_FILTERS = {
    "no_referee": Q(has_referee=False, archived=False),
    "private": Q(public=False),
    "archived": Q(archived=True),
}


def accounts() -> QuerySet[User]:
    """The site's accounts, less the placeholders of moved campaigns, which are inactive but not banned."""
    return User.objects.exclude(username__contains=PLACEHOLDER_MARK)


def find_users(words: str = "", show: str = "") -> QuerySet[User]:
    """Newest first."""
    matching = Q(name_key__contains=name_key(words)) | Q(email__icontains=words)
    return accounts().filter(matching, USER_FILTERS.get(show, Q())).order_by("-pk")


def campaigns() -> QuerySet[Campaign]:
    referees = Member.objects.filter(campaign=OuterRef("pk"), role=Role.REFEREE, user__is_active=True)
    whole = Campaign.objects.exclude(pk__in=Arrival.objects.values("campaign"))
    return whole.filter(practice=False, arena=False).annotate(has_referee=Exists(referees))


def find_campaigns(words: str = "", show: str = "") -> QuerySet[Campaign]:
    """Newest first, each with its `size`."""
    found = campaigns().filter(CAMPAIGN_FILTERS.get(show, Q()))
    if words:
        # Matched here, since SQLite folds only ASCII.
        wanted = name_key(words)
        found = found.filter(
            pk__in=[pk for pk, name in found.values_list("pk", "name") if wanted in name_key(name)]
        )
    return found.annotate(size=Count("members")).order_by("-pk")


def memberships_of(person: User) -> QuerySet[Member]:
    members = person.memberships.filter(campaign__practice=False, campaign__arena=False)
    return members.select_related("campaign").order_by("campaign__name")


def members_of(campaign: Campaign) -> QuerySet[Member]:
    return campaign.members.select_related("user").order_by("user__name_key")


def possible_referees(campaign: Campaign) -> QuerySet[User]:
    members = campaign.members.exclude(role=Role.REFEREE).values("user")
    return User.objects.filter(pk__in=members, is_active=True).order_by("name_key")


def obstacle_to_reset_link(person: User) -> str:
    """A link lets its holder into the account, so it is given only where mail cannot do the job."""
    if person.is_staff:
        return _("An operator's password is reset by mail, or with the command “palestra changepassword”.")
    if not person.is_active:
        return _("A banned user cannot sign in, so a new password would be of no use.")
    if site_sends_mail() and not mail_fault() and confirmed_address(person):
        return _("Mail reaches this user, who can ask for a new password on the sign-in page.")
    return ""


def log_entries() -> QuerySet[LogEntry]:
    return LogEntry.objects.select_related("operator", "person", "campaign").order_by("-pk")


def entries_concerning(user: User) -> QuerySet[LogEntry]:
    """Each thing that could have shown an operator this user's private prose."""
    return log_entries().filter(
        Q(act=Act.RESET_LINK, person=user)
        | Q(act=Act.APPOINT, campaign__in=user.memberships.values("campaign"))
        | Q(act=Act.DOWNLOAD, created__gte=user.date_joined)
    )
