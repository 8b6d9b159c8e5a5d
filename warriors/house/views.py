"""Pages for listing, creating and editing house warriors."""

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from campaigns.access.seats import managed_seat, referee_seat, require_referee
from campaigns.accounts.signed_in import acting_user
from campaigns.web.edits import Edit
from campaigns.web.pages import page, posted, refusals_on
from warriors.creation.forms import DescriptionForm, KitForm
from warriors.house import services as house
from warriors.house.forms import CopyForm, HouseTypeInForm, RollForm
from warriors.ownership.services import retire_as_referee
from warriors.sheets.selectors.rosters import all_warriors
from warriors.sheets.views import refereed_warrior


def house_warriors(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat = managed_seat(request.user, campaign_id)
    campaign, sent = seat.campaign, posted(request)
    copies = "original" in request.POST
    roll_form, copy_form = RollForm(None if copies else sent), CopyForm(sent if copies else None, campaign)
    if sent is not None:
        user = acting_user(request)
        require_referee(user, campaign)
        if copy_form.is_valid():
            with refusals_on(copy_form):
                return redirect(house.copy(user=user, **copy_form.cleaned_data))
        if roll_form.is_valid():
            with refusals_on(roll_form):
                return redirect(house.roll(user=user, campaign=campaign, **roll_form.cleaned_data))
    house_roster = all_warriors(campaign).filter(house=True).order_by("status", "search_name", "pk")
    context = {"seat": seat, "warriors": house_roster, "roll_form": roll_form, "copy_form": copy_form}
    return page(request, "warriors/house/house.html", context)


@login_required
def type_in(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat = referee_seat(request.user, campaign_id)
    form = HouseTypeInForm(posted(request), campaign=seat.campaign)
    if form.is_valid():
        with refusals_on(form):
            warrior = house.type_in(
                user=acting_user(request),
                campaign=seat.campaign,
                name=form.cleaned_data["name"],
                values=form.values,
                kit=form.kit,
                nature=form.nature,
                styles=list(form.cleaned_data.get("styles", ())),
            )
            return redirect(warrior)
    return page(request, "warriors/house/type_in.html", {"seat": seat, "form": form})


@login_required
def edit(request: HttpRequest, warrior_id: int) -> HttpResponse:
    (warrior, seat), user = refereed_warrior(request, warrior_id), acting_user(request)
    if not warrior.house:
        raise PermissionDenied(_("That warrior is not the house's."))
    equips = "main" in request.POST
    kit_form = KitForm(request.POST if equips else None, warrior=warrior)
    form = DescriptionForm(posted(request), warrior=warrior)
    change = Edit(form, kit_form)
    if change.is_valid():
        with refusals_on(form):
            if "retire" in request.POST:
                retire_as_referee(user=user, warrior=warrior)
            else:
                kit = kit_form.kit if equips else None
                house.outfit(
                    user=user, warrior=warrior, description=form.cleaned_data["description"], kit=kit
                )
            return redirect(warrior)
    context = {"seat": seat, "warrior": warrior, "form": form, "kit_form": kit_form, "edit": change}
    return page(request, "warriors/house/edit.html", context)
