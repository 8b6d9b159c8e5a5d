"""The pages for a pad, and for the referees' notes on a scene or a warrior."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from campaigns.access.seats import Seat, managed_seat, referee_seat
from campaigns.accounts.signed_in import acting_user
from campaigns.notes.forms import PrivateNoteForm
from campaigns.notes.selectors import note_on, titled_notes
from campaigns.notes.services import save_note
from campaigns.scenes.selectors.access import visible_scene
from campaigns.threads import hooks
from campaigns.web.edits import Edit
from campaigns.web.pages import page, posted, refusals_on


@login_required
def pad(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat = managed_seat(request.user, campaign_id)
    others = [(title, note) for title, note in titled_notes(request.user, seat) if not note.owner_id]
    return _note_page(request, seat, {"back": request.path, "others": others})


@login_required
def scene_notes(request: HttpRequest, scene_id: int) -> HttpResponse:
    here = visible_scene(request.user, scene_id)
    context = {"about": str(here.scene), "back": here.scene.get_absolute_url()}
    return _note_page(request, here.seat, context, scene=here.scene)


@login_required
def warrior_notes(request: HttpRequest, campaign_id: int, warrior_id: int) -> HttpResponse:
    seat = referee_seat(request.user, campaign_id)
    if not (found := [one for one in hooks.characters(campaign_id, None) if one.id == warrior_id]):
        raise Http404
    return _note_page(request, seat, {"about": found[0].name, "back": found[0].link}, warrior_id=warrior_id)


def _note_page(request: HttpRequest, seat: Seat, context: dict[str, Any], **subject: Any) -> HttpResponse:
    note = note_on(request.user, seat, **subject)
    form = PrivateNoteForm(posted(request), initial={"text": note.text})
    edit = Edit(form)
    if edit.is_valid():
        with refusals_on(form):
            save_note(user=acting_user(request), campaign=seat.campaign, **form.cleaned_data, **subject)
            messages.success(request, _("Your notes are saved."))
            return redirect(context["back"])
    context |= {"seat": seat, "note": note, "form": form, "edit": edit}
    return page(request, "campaigns/notes/note.html", context)
