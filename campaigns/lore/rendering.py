"""Renders a lore page for one reader. A link to a page that he may not see is a link to no page."""

from collections.abc import Iterator, Mapping
from html import escape

from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from campaigns.access.seats import Seat
from campaigns.lore.links import LINK, title_key
from campaigns.lore.selectors import link_targets
from campaigns.prose.bbcode import Piece
from campaigns.prose.rendering import page_to_html


def lore_html(
    seat: Seat, text: str, offers_to_create: bool = False, targets: Mapping[str, str] | None = None
) -> SafeString:
    """A caller with many pages to render passes their `link_targets`."""
    known = targets or (link_targets(seat) if "[[" in text else {})

    def link_html(title: str, words: str) -> str:
        if address := known.get(title_key(title)):
            return f'<a href="{address}">{escape(words or title)}</a>'
        if not offers_to_create:
            return escape(words or title)
        address = reverse("new_lore_page", args=[seat.campaign.pk], query={"title": title})
        hint = escape(_("Write this page"))
        return f'<a class="unwritten" href="{address}" title="{hint}">{escape(words or title)}</a>'

    def find_links(text: str) -> Iterator[Piece]:
        for link in LINK.finditer(text):
            yield Piece(*link.span(), link_html(link[1].strip(), (link[2] or "").strip()))

    return page_to_html(text, find_links)
