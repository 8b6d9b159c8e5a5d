"""Who may read and edit lore. Pages, links, search and exports all ask here."""

from collections.abc import Collection, Iterator

from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404

from campaigns.access.seats import Seat, Viewer, seat_of
from campaigns.lore.links import title_key
from campaigns.lore.models import LorePage, LoreSettings, Revision
from campaigns.models import Campaign, Member, Role
from campaigns.pictures.selectors import Appearance
from campaigns.threads import hooks


def visible_pages(viewer: Viewer) -> QuerySet[LorePage]:
    """The lore pages that the viewer may see, in all campaigns.

    Their `title` and `text` hide nothing from him.
    """
    public = Q(campaign__public=True, secret=False)
    if not viewer.pk:
        return LorePage.objects.filter(public)
    memberships = Member.objects.filter(user=viewer.pk)
    joined = Q(campaign__in=memberships.values("campaign"), secret=False)
    refereed = Q(campaign__in=memberships.filter(role=Role.REFEREE).values("campaign"))
    return LorePage.objects.filter(public | joined | refereed)


def visible_page(viewer: Viewer, page_id: int) -> tuple[LorePage, Seat]:
    page = get_object_or_404(visible_pages(viewer).select_related("campaign"), pk=page_id)
    return page, seat_of(viewer, page.campaign)


def pages_in(seat: Seat) -> QuerySet[LorePage]:
    """The campaign's lore pages that the viewer may see."""
    pages = LorePage.objects.filter(campaign=seat.campaign)
    return pages if seat.referees else pages.filter(secret=False)


def revisions_in(seat: Seat) -> QuerySet[Revision]:
    """Newest first. What was saved while a page was secret is for the referees, even once it is revealed."""
    revisions = Revision.objects.filter(page__in=pages_in(seat)).order_by("-pk")
    return revisions if seat.referees else revisions.filter(secret=False)


def players_edit(campaign: Campaign) -> bool:
    return LoreSettings.objects.filter(campaign=campaign, players_edit=True).exists()


def is_editor(seat: Seat) -> bool:
    return seat.referees or (seat.plays and players_edit(seat.campaign))


def may_edit(seat: Seat) -> bool:
    return not seat.campaign.archived and is_editor(seat)


def link_targets(seat: Seat) -> dict[str, str]:
    """The address that each `title_key` links to for this viewer.

    An open page comes before a secret one, any page before a warrior, and a former title last.
    """
    pages = list(pages_in(seat).only("title").order_by("-secret"))
    addresses = {page.pk: page.get_absolute_url() for page in pages}
    former = revisions_in(seat).order_by("page").values_list("title", "page").distinct()
    named = [
        *((title, addresses[pk]) for title, pk in former if pk in addresses),
        *((warrior.name, warrior.link) for warrior in hooks.characters(seat.campaign.pk, None)),
        *((page.title, addresses[page.pk]) for page in pages),
    ]
    return {title_key(name): address for name, address in named}


def revisions_with_pictures(viewer: Viewer, seat: Seat, ids: Collection[int]) -> Iterator[Appearance]:
    """Listed in the setting `PICTURE_APPEARANCES`."""
    for revision in revisions_in(seat).filter(pk__in=ids).select_related("page").reverse():
        page = revision.page
        shown = page if page.text == revision.text else revision
        yield Appearance(page.title, shown.get_absolute_url(), revision.text)
