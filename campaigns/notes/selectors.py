"""Who may read a note."""

from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.utils.translation import gettext as _

from campaigns.access.seats import Seat, Viewer
from campaigns.models import Scene
from campaigns.notes.models import Note
from campaigns.threads import hooks


def note_on(viewer: Viewer, seat: Seat, scene: Scene | None = None, warrior_id: int | None = None) -> Note:
    """The notes on the scene or the warrior, or with neither the viewer's pad. An empty one is unsaved."""
    is_pad = not (scene or warrior_id)
    if not seat.role:
        raise PermissionDenied(_("Only the members of this campaign can write here."))
    if not (is_pad or seat.referees):
        raise PermissionDenied(_("Only a referee of this campaign can do that."))
    owner = viewer.pk if is_pad else None
    subject = {"campaign": seat.campaign, "owner_id": owner, "scene": scene, "warrior_id": warrior_id}
    return Note.objects.filter(**subject).first() or Note(**subject)


def titled_notes(viewer: Viewer, seat: Seat) -> list[tuple[str, Note]]:
    """All that the viewer may read in the campaign, the latest first, each with what it is about."""
    if not seat.role:
        return []
    readable = Q(owner=viewer.pk) | Q(owner=None) if seat.referees else Q(owner=viewer.pk)
    notes = list(seat.campaign.notes.filter(readable).select_related("scene").order_by("-updated"))
    ids = [note.warrior_id for note in notes if note.warrior_id]
    names = {one.id: one.name for one in hooks.characters(seat.campaign.pk, ids)} if ids else {}
    return [
        (_("Your pad") if note.owner_id else str(note.scene or names[note.warrior_id or 0]), note)
        for note in notes
        if not note.warrior_id or note.warrior_id in names
    ]
