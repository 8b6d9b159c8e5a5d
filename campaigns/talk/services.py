"""Posting in a campaign's talk. Every member may, spectators too."""

from datetime import timedelta

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns.access.locks import lock_for_management
from campaigns.access.seats import require_not_archived, seat_of
from campaigns.accounts.models import User
from campaigns.models import Campaign, Remark
from campaigns.notices.services.notify import notify_mentions
from campaigns.prose.fields import check_prose

# A member's latest text, sent again this soon, is a double click or a resent form.
DUPLICATE_WINDOW = timedelta(minutes=1)


@transaction.atomic
def post_remark(*, user: User, campaign: Campaign, text: str) -> Remark:
    lock_for_management(campaign)
    if not seat_of(user, campaign).role:
        raise PermissionDenied(_("Only the members of this campaign can write here."))
    require_not_archived(campaign)
    if not text.strip():
        raise ValidationError({"text": _("Write something first.")})
    check_prose(text)
    last = campaign.remarks.filter(author=user).order_by("pk").last()
    if last and last.text == text and timezone.now() - last.created < DUPLICATE_WINDOW:
        return last
    remark = Remark.objects.create(campaign=campaign, author=user, text=text)
    path = f"{reverse('talk', args=[campaign.pk])}?remark={remark.pk}#remark-{remark.pk}"
    notify_mentions(campaign, f"remark:{remark.pk}", path, author=user, text=text)
    return remark
