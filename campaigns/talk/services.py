"""A campaign's thread. Every member may write in it, spectators too."""

from datetime import timedelta

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns.access.locks import lock_for_management
from campaigns.access.seats import require_running, seat_of
from campaigns.accounts.models import User
from campaigns.models import Campaign, Remark
from campaigns.notices.services.notify import mention
from campaigns.prose.fields import check_length

# A member's last words, sent again this soon, are a double click or a resent form.
REPEAT = timedelta(minutes=1)


@transaction.atomic
def say(*, user: User, campaign: Campaign, text: str) -> Remark:
    lock_for_management(campaign)
    if not seat_of(user, campaign).role:
        raise PermissionDenied(_("Only the members of this campaign can write here."))
    require_running(campaign)
    if not text.strip():
        raise ValidationError({"text": _("Write something first.")})
    check_length(text)
    last = campaign.remarks.filter(author=user).order_by("pk").last()
    if last and last.text == text and timezone.now() - last.created < REPEAT:
        return last
    remark = Remark.objects.create(campaign=campaign, author=user, text=text)
    path = f"{reverse('talk', args=[campaign.pk])}#remark-{remark.pk}"
    mention(campaign, f"remark:{remark.pk}", path, author=user, text=text)
    return remark
