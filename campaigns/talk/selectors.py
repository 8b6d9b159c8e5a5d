"""Reading a campaign's talk."""

from django.db.models import QuerySet

from campaigns.models import Campaign, Remark


def talk(campaign: Campaign) -> QuerySet[Remark]:
    """Return the campaign's remarks that are not private, newest first."""
    return Remark.objects.filter(campaign=campaign, private=False).select_related("author").order_by("-pk")


def latest_talk(campaign: Campaign, count: int) -> list[Remark]:
    """Return the campaign's last `count` remarks, newest first."""
    return list(talk(campaign).filter(removed=False)[:count])
