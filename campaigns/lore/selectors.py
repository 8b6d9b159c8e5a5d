"""Who may read and edit lore. Pages, links, search and exports all ask here."""

from django.db.models import Q, QuerySet

from campaigns.access.seats import Viewer
from campaigns.lore.models import LorePage
from campaigns.models import Member, Role


def visible_pages(viewer: Viewer) -> QuerySet[LorePage]:
    """In all campaigns. Whoever may see a page may read all of its `title` and `text`."""
    public = Q(campaign__public=True, secret=False)
    if not viewer.pk:
        return LorePage.objects.filter(public)
    memberships = Member.objects.filter(user=viewer.pk)
    joined = Q(campaign__in=memberships.values("campaign"), secret=False)
    refereed = Q(campaign__in=memberships.filter(role=Role.REFEREE).values("campaign"))
    return LorePage.objects.filter(public | joined | refereed)
