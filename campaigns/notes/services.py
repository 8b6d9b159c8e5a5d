"""Saving a note."""

from collections.abc import Callable

from django.db import transaction

from campaigns.access.locks import lock_for_management
from campaigns.access.seats import require_not_archived, seat_of
from campaigns.accounts.models import User
from campaigns.limits.checks import check_among
from campaigns.models import Campaign, Scene
from campaigns.notes.models import Note
from campaigns.notes.selectors import note_on
from campaigns.prose.fields import check_prose
from campaigns.threads import hooks


@transaction.atomic
def save_note(
    *, user: User, campaign: Campaign, text: str, scene: Scene | None = None, warrior_id: int | None = None
) -> None:
    """Save a note on a scene, on a warrior or, with neither, in the user's pad. An empty text deletes it."""
    lock_for_management(campaign)
    note = note_on(user, seat_of(user, campaign), scene, warrior_id)
    require_not_archived(campaign)
    check_prose(text)
    if scene:
        check_among("scene", scene.campaign_id, [campaign.pk])
    if warrior_id:
        known = [] if scene else hooks.characters(campaign.pk, [warrior_id])
        check_among("warrior_id", warrior_id, [one.id for one in known])
    if text.strip():
        note.text = text
        note.save()
    elif note.pk:
        note.delete()


def erase_name_from_notes(without_mentions: Callable[[str], str]) -> None:
    for pk, text in list(Note.objects.filter(text__contains="@").values_list("pk", "text")):
        if without_mentions(text) != text:
            Note.objects.filter(pk=pk, text=text).update(text=without_mentions(text))
