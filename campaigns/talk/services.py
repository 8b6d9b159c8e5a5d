"""Posting in a campaign's talk. Every member may, spectators too."""

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils.translation import gettext as _

from campaigns.access.locks import lock_for_management
from campaigns.access.seats import seat_of
from campaigns.accounts.models import User
from campaigns.models import Campaign, Remark
from campaigns.models.scenes import talk_of
from campaigns.scenes.services.posts import post_in_scene


@transaction.atomic
def post_remark(*, user: User, campaign: Campaign, text: str) -> Remark:
    lock_for_management(campaign)
    if not seat_of(user, campaign).role:
        raise PermissionDenied(_("Only the members of this campaign can write here."))
    return Remark.objects.get(pk=post_in_scene(user=user, scene=talk_of(campaign), text=text).pk)
