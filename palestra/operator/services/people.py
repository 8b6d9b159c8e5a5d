"""Bans, reset links and appointments."""

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _

from campaigns.access.locks import lock_for_management, lock_user
from campaigns.accounts.models import User
from campaigns.limits.checks import check_among, check_text
from campaigns.models import Campaign
from campaigns.notices.models import Kind
from campaigns.notices.services.notify import tell, tell_from_site
from palestra.operator import bans
from palestra.operator.log import record
from palestra.operator.models import MAX_NOTE, Act
from palestra.operator.selectors import obstacle_to_reset_link, possible_referees
from palestra.operator.services.checks import confirm_operator, require_operator


@transaction.atomic
def ban_user(*, user: User, person: User, reason: str) -> list[Campaign]:
    """Return the campaigns that are left with no referee."""
    require_operator(user)
    check_text("reason", reason, MAX_NOTE, required=True)
    _lock_and_reload(person)
    if person.is_staff:
        raise ValidationError(_("An operator cannot be banned from this page."))
    if not person.is_active:
        raise ValidationError(_("%(name)s is already banned.") % {"name": person})
    record(user, Act.BAN, person=person, note=reason)
    return bans.ban(person=person)


@transaction.atomic
def unban_user(*, user: User, person: User) -> None:
    require_operator(user)
    _lock_and_reload(person)
    if person.is_active:
        raise ValidationError(_("%(name)s is not banned.") % {"name": person})
    bans.unban(person=person)
    record(user, Act.UNBAN, person=person)


def make_reset_link(*, user: User, person: User, password: str) -> str:
    """The link is the one that mail would carry. It stops working once it is used, or its user signs in."""
    confirm_operator(user, password)
    with transaction.atomic():
        _lock_and_reload(person)
        if obstacle := obstacle_to_reset_link(person):
            raise ValidationError(obstacle)
        entry = record(user, Act.RESET_LINK, person=person)
        tell_from_site(
            [person],
            Kind.RESET_LINK,
            f"operator:{entry.pk}",
            reverse("about_operators"),
            news=lambda: _(
                "Whoever holds the link can choose a new password and enter your account. "
                "If you did not ask for it, tell your referees."
            ),
        )
        key = default_token_generator.make_token(person)
    return settings.ORIGIN + reverse(
        "account_reset_password_from_key", args=[user_pk_to_url_str(person), key]
    )


def appoint(*, user: User, campaign: Campaign, person: User, password: str) -> None:
    """Make a member a referee. Only members qualify, so an operator cannot let himself into a campaign."""
    confirm_operator(user, password)
    with transaction.atomic():
        lock_for_management(campaign)
        check_among("person", person, () if campaign.rules_itself else list(possible_referees(campaign)))
        appoint_and_tell(user, campaign, person)


@transaction.atomic
def appoint_and_tell(operator: User | None, campaign: Campaign, person: User) -> None:
    """Appoint a referee and tell every member, since a referee reads the campaign's secrets."""
    bans.appoint_referee(campaign=campaign, person=person)
    entry = record(operator, Act.APPOINT, person=person, campaign=campaign)

    def news() -> str:
        why = _("A referee can read the campaign's secrets and private posts.")
        return _("The new referee is an operator of this site.") + "\n" + why if person.is_staff else why

    members = User.objects.filter(memberships__campaign=campaign)
    path = campaign.get_absolute_url()
    tell(members, Kind.APPOINTED, campaign, f"operator:{entry.pk}", path, name=person.username, news=news)


def _lock_and_reload(person: User) -> None:
    lock_user(person)
    person.refresh_from_db()
