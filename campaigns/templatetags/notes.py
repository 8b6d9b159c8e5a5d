"""The template tag that shows a referee his notes on a scene or a warrior."""

from typing import Any

from django import template

from campaigns.access.seats import Seat, Viewer
from campaigns.notes.selectors import note_on

register = template.Library()


@register.inclusion_tag("campaigns/notes/fold.html")
def referee_notes(viewer: Viewer, seat: Seat, **subject: Any) -> dict[str, Any]:
    return {"note": note_on(viewer, seat, **subject), "archived": seat.campaign.archived}
