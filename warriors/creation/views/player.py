"""A player's pages for rolling, typing in, outfitting and retiring a warrior."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from campaigns.access.seats import require_player, visible_seat
from campaigns.accounts.signed_in import acting_user
from campaigns.rules.house_rules import CREATION_DICE
from campaigns.web.edits import Edit
from campaigns.web.pages import page, posted, refusals_flashed, refusals_on
from warriors.creation.forms import DescriptionForm, KitForm, TypeInForm
from warriors.creation.services import rolling
from warriors.creation.services.approval import submit
from warriors.creation.services.outfitting import equip, set_name_and_description
from warriors.downtime.forms import PointsForm
from warriors.downtime.services.training import spend_points
from warriors.models import Change, Warrior
from warriors.rules.body import CHARACTERISTICS
from warriors.rules.skills import SKILLS
from warriors.sheets.selectors.history import rolls_of, sent_back
from warriors.sheets.selectors.rosters import allowance, may_change, visible_warrior


@login_required
def new_warrior(request: HttpRequest, campaign_id: int) -> HttpResponse:
    user, seat = acting_user(request), visible_seat(request.user, campaign_id)
    require_player(user, seat.campaign)
    if request.method == "POST":
        with refusals_flashed(request):
            return redirect("outfit", rolling.roll_warrior(user=user, campaign=seat.campaign).pk)
        return redirect("new_warrior", campaign_id)
    context = {
        "seat": seat,
        "allowance": allowance(seat.campaign, user.pk),
        "dice": (CREATION_DICE | seat.campaign.rules.creation_dice).items(),
        "rolls": rolls_of(seat.campaign, user),
    }
    return page(request, "warriors/creation/new.html", context)


@login_required
def type_in(request: HttpRequest, campaign_id: int) -> HttpResponse:
    user, seat = acting_user(request), visible_seat(request.user, campaign_id)
    require_player(user, seat.campaign)
    form = TypeInForm(posted(request), campaign=seat.campaign)
    if form.is_valid():
        typed = form.cleaned_data
        with refusals_on(form):
            warrior = rolling.type_in_warrior(
                user=user,
                campaign=seat.campaign,
                name=typed["name"],
                characteristics={key: typed[key] for key in CHARACTERISTICS},
                attack=typed["attack"],
                defence=typed["defence"],
                kit=form.kit,
                bonus_included=typed["bonus_included"],
                skills={key: typed[key] for key in SKILLS if typed.get(key) is not None},
                styles=list(typed.get("styles", ())),
            )
            return redirect("outfit", warrior.pk)
    return page(request, "warriors/creation/type_in.html", {"seat": seat, "form": form})


@login_required
def outfit(request: HttpRequest, warrior_id: int) -> HttpResponse:
    user = acting_user(request)
    warrior, seat = visible_warrior(user, warrior_id)
    if warrior.owner_id != user.pk:
        raise PermissionDenied(_("That warrior is not yours."))
    if seat.campaign.arena and warrior.unapproved:
        return redirect(seat.campaign)
    if request.method != "POST" and not may_change(user, warrior, seat):
        return redirect(warrior)
    # The page of a warrior who is in a fight, or waits for approval, has no equipment to send.
    fixed = warrior.engaged or warrior.status == Warrior.Status.SUBMITTED
    equips = "main" in request.POST or (request.method == "POST" and not fixed)
    kit_form = KitForm(request.POST if equips else None, warrior=warrior)
    form = DescriptionForm(posted(request), warrior=warrior)
    trains = (
        seat.campaign.rules.martial_arts
        and warrior.status == Warrior.Status.DRAFT
        and not warrior.came_trained
    )
    spends = trains and any(skill in request.POST for skill in SKILLS)
    points_form = PointsForm(request.POST if spends else None, warrior=warrior)
    edit = Edit(form, kit_form, points_form)
    if edit.is_valid():
        with refusals_on(form), transaction.atomic():
            set_name_and_description(user=user, warrior=warrior, **form.cleaned_data)
            if equips:
                equip(user=user, warrior=warrior, kit=kit_form.kit)
            if spends:
                spend_points(user=user, warrior=warrior, points=points_form.points)
            if "submit_warrior" in request.POST:
                submit(user=user, warrior=warrior)
                waits = _("%(name)s now waits for a referee.")
                told = waits if warrior.unapproved else _("%(name)s is approved, and may fight")
                messages.success(request, told % {"name": warrior})
                return redirect(warrior)
            messages.success(request, _("Saved."))
            return (
                redirect("outfit", warrior.pk)
                if warrior.status == Warrior.Status.DRAFT
                else redirect(warrior)
            )
        warrior.refresh_from_db()
    context = {
        "seat": seat,
        "warrior": warrior,
        "form": form,
        "edit": edit,
        "kit_form": kit_form,
        "points_form": points_form if trains else None,
        "kit": kit_form.kit if kit_form.is_valid() else None,
        "roll": warrior.history.filter(kind=Change.Kind.ROLLED).first(),
        "sent_back": sent_back(warrior),
        "allowance": allowance(warrior.campaign, user.pk),
    }
    return page(request, "warriors/creation/outfit.html", context)


@require_GET
def preview_kit(request: HttpRequest, warrior_id: int) -> HttpResponse:
    """The numbers that a kit would give, without saving it."""
    warrior, _seat = visible_warrior(request.user, warrior_id)
    form = KitForm(request.GET, warrior=warrior)
    faults = [form[slot] for slot in form.errors]
    context = {"warrior": warrior, "faults": faults, "kit": None if faults else form.kit}
    return render(request, "warriors/creation/outfit.html#try-on", context)


@login_required
@require_POST
def reroll(request: HttpRequest, warrior_id: int) -> HttpResponse:
    warrior, seat = visible_warrior(request.user, warrior_id)
    if seat.campaign.arena:
        return redirect(seat.campaign)
    with refusals_flashed(request):
        return redirect("outfit", rolling.reroll(user=acting_user(request), warrior=warrior).pk)
    return redirect(warrior)


@login_required
@require_POST
def retire(request: HttpRequest, warrior_id: int) -> HttpResponse:
    warrior, _seat = visible_warrior(request.user, warrior_id)
    with refusals_flashed(request):
        rolling.retire(user=acting_user(request), warrior=warrior)
    return redirect(warrior)
