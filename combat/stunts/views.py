"""The pages of stunts and places. Anyone who can see the campaign reads them, and a referee changes them."""

from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from campaigns.access.seats import referee_seat, visible_seat
from campaigns.accounts.signed_in import acting_user
from campaigns.pictures.selectors import place_pictures
from campaigns.pictures.views import change_banner
from campaigns.web.edits import Edit
from campaigns.web.pages import back, page, posted, refusals_flashed, refusals_on
from combat.models.stunts import Place, Stunt
from combat.stunts import selectors, services
from combat.stunts.forms import PlaceForm, StuntForm

EntryModel = type[Stunt] | type[Place]


@require_safe
def book(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat = visible_seat(request.user, campaign_id, arena_too=True)
    campaign = seat.campaign
    places, pictures = (
        Place.objects.filter(campaign=campaign).order_by("retired", "pk"),
        place_pictures(campaign),
    )
    for place in places:
        vars(place)["picture"] = pictures.get(place.key)
    context = {
        "seat": seat,
        "may_edit": seat.referees and not campaign.archived,
        "may_adopt": selectors.lacks_starting_stunts(campaign) or selectors.lacks_starting_places(campaign),
        "stunts": Stunt.objects.filter(campaign=campaign).order_by("retired", "pk"),
        "places": places,
    }
    return render(request, "combat/stunts/book.html", context)


@login_required
@require_POST
def adopt(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign = referee_seat(request.user, campaign_id).campaign
    with refusals_flashed(request):
        services.adopt_starting_book(user=acting_user(request), campaign=campaign)
        messages.success(request, _("The starting book is yours. Fights that begin from now on will use it."))
    return back(request, redirect("stunts", campaign_id).url)


@login_required
def edit(
    request: HttpRequest, campaign_id: int, model: EntryModel, entry_id: int | None = None
) -> HttpResponse:
    seat = referee_seat(request.user, campaign_id)
    entry = model(campaign=seat.campaign) if entry_id is None else _entry(model, campaign_id, entry_id)
    name, form = str(entry), (StuntForm if model is Stunt else PlaceForm)(posted(request), entry)
    change = Edit(form)
    if change.is_valid():
        with refusals_on(form):
            services.save_entry(user=acting_user(request), entry=entry, values=form.cleaned_data)
            messages.success(request, _("Saved: %(name)s.") % {"name": entry})
            return redirect("stunts", campaign_id)
    context = {"seat": seat, "form": form, "entry": entry, "name": name, "is_stunt": model is Stunt}
    return page(request, "combat/stunts/entry.html", context | {"edit": change})


@login_required
@require_POST
def retire(request: HttpRequest, campaign_id: int, model: EntryModel, entry_id: int) -> HttpResponse:
    referee_seat(request.user, campaign_id)
    entry, retired = _entry(model, campaign_id, entry_id), "restore" not in request.POST
    with refusals_flashed(request):
        services.set_retired(user=acting_user(request), entry=entry, retired=retired)
        messages.success(
            request, (_("Retired: %(name)s.") if retired else _("In use again: %(name)s.")) % {"name": entry}
        )
    return redirect("stunts", campaign_id)


@login_required
def place_picture(request: HttpRequest, campaign_id: int, entry_id: int) -> HttpResponse:
    seat, place = referee_seat(request.user, campaign_id), _entry(Place, campaign_id, entry_id)
    return change_banner(request, seat, str(place), redirect("stunts", campaign_id).url, place=place.key)


def _entry(model: EntryModel, campaign_id: int, entry_id: int) -> Stunt | Place:
    return cast(Stunt | Place, get_object_or_404(model, campaign=campaign_id, pk=entry_id))
