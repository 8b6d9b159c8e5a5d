"""The armoury's pages. Anyone who can see the campaign reads them, and a referee changes the items."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from campaigns.access.seats import referee_seat, visible_seat
from campaigns.accounts.signed_in import acting_user
from campaigns.web.edits import Edit
from campaigns.web.pages import page, posted, refusals_flashed, refusals_on
from warriors.armoury import selectors as armoury_selectors
from warriors.armoury import services as armoury_services
from warriors.armoury.forms import ArmourForm, WeaponForm
from warriors.models import Armour, Weapon

ItemModel = type[Weapon] | type[Armour]


@require_safe
def armoury(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat = visible_seat(request.user, campaign_id, arena_too=True)
    campaign = seat.campaign
    context = {
        "seat": seat,
        "may_edit": seat.referees and not (campaign.archived or campaign.practice),
        "weapons": armoury_selectors.weapons(campaign),
        "armours": armoury_selectors.armours(campaign),
        "retired_weapons": armoury_selectors.retired_items(Weapon, campaign),
        "retired_armours": armoury_selectors.retired_items(Armour, campaign),
        "prize_weapons": armoury_selectors.prize_items(Weapon, campaign),
        "prize_armours": armoury_selectors.prize_items(Armour, campaign),
        "allowed": armoury_selectors.allowed_armour_classes(campaign),
    }
    return render(request, "warriors/armoury/armoury.html", context)


@login_required
def edit(
    request: HttpRequest, campaign_id: int, item_model: ItemModel, item_id: int | None = None
) -> HttpResponse:
    seat = referee_seat(request.user, campaign_id)
    item = (
        item_model(campaign=seat.campaign)
        if item_id is None
        else armoury_selectors.item_in(item_model, seat.campaign, item_id)
    )
    name = str(item)
    form = (WeaponForm if item_model is Weapon else ArmourForm)(posted(request), item=item)
    change = Edit(form)
    if change.is_valid():
        with refusals_on(form):
            affected = armoury_services.save_item(
                user=acting_user(request), item=item, values=form.cleaned_data
            )
            messages.success(request, _("Saved in the armoury: %(name)s.") % {"name": item})
            if affected:
                said = _("These warriors put down what they could no longer carry: %(names)s.")
                messages.info(request, said % {"names": ", ".join(map(str, affected))})
            return redirect("armoury", campaign_id)
    context = {
        "seat": seat,
        "form": form,
        "edit": change,
        "item": item,
        "name": name,
        "weapon": item_model is Weapon,
        "bearers": armoury_selectors.bearers(item) if item.pk else (),
    }
    return page(request, "warriors/armoury/item.html", context)


@login_required
@require_POST
def retire(request: HttpRequest, campaign_id: int, item_model: ItemModel, item_id: int) -> HttpResponse:
    item = armoury_selectors.item_in(item_model, referee_seat(request.user, campaign_id).campaign, item_id)
    retired = "restore" not in request.POST
    with refusals_flashed(request):
        armoury_services.set_retired(user=acting_user(request), item=item, retired=retired)
        said = _("Retired from the armoury: %(name)s.") if retired else _("Back in the armoury: %(name)s.")
        messages.success(request, said % {"name": item})
    return redirect("armoury", campaign_id)
