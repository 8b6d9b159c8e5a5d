"""Reads a campaign's stunts and places."""

from django.db.models import QuerySet

from campaigns.models import Campaign
from combat.models.stunts import Place, Stunt
from warriors.rules import stunts
from warriors.rules.places import STARTING_PLACES


def book_of(campaign: Campaign) -> tuple[stunts.Stunt, ...]:
    """The stunts that a fight would pin if it began now."""
    return tuple(stunt.pinned() for stunt in Stunt.objects.filter(campaign=campaign, retired=False))


def without_a_book(campaigns: QuerySet[Campaign]) -> QuerySet[Campaign]:
    """The campaigns that never had a stunt. One whose stunts are all retired is not among them."""
    return campaigns.filter(stunts=None)


def places_of(campaign: Campaign) -> QuerySet[Place]:
    return Place.objects.filter(campaign=campaign, retired=False)


def lacks_starting_stunts(campaign: Campaign) -> bool:
    return not Stunt.objects.filter(campaign=campaign, key__in=stunts.STARTING_STUNTS).exists()


def lacks_starting_places(campaign: Campaign) -> bool:
    return not Place.objects.filter(campaign=campaign, key__in=STARTING_PLACES).exists()
