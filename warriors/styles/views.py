"""Pages for reading, editing, proposing and reviewing styles."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from campaigns.access.seats import Seat, require_referee
from campaigns.accounts.signed_in import acting_user
from campaigns.web.edits import Edit
from campaigns.web.pages import back, page, posted, refusals_flashed, refusals_on
from warriors.downtime import selectors as downtime
from warriors.downtime.views.training import martial_seat, own_warrior
from warriors.models import Style
from warriors.rules.techniques import TECHNIQUES
from warriors.styles.forms import StyleForm, StyleReviewForm
from warriors.styles.selectors import approved_styles, styles_awaiting_approval
from warriors.styles.services import propose_style, restore_style, review_style, save_style, withdraw_style


@require_safe
def styles(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat = martial_seat(request, campaign_id)
    edits = seat.referees and not seat.campaign.archived
    context = {
        "seat": seat,
        "edits": edits,
        "styles": approved_styles(seat.campaign),
        "proposals": styles_awaiting_approval([seat.campaign]) if edits else (),
    }
    return render(request, "warriors/styles/styles.html", context)


@login_required
def edit(request: HttpRequest, campaign_id: int, style_id: int | None = None) -> HttpResponse:
    seat = _editor(request, campaign_id)
    style = None if style_id is None else _style(seat, style_id)
    form = StyleForm(posted(request), style=style)
    change = Edit(form)
    if change.is_valid():
        with refusals_on(form):
            save_style(user=acting_user(request), campaign=seat.campaign, design=form.design, style=style)
            messages.success(request, _("Saved."))
            return redirect("styles", campaign_id)
    context = {"seat": seat, "form": form, "edit": change, "style": style, "techniques": TECHNIQUES.items()}
    return page(request, "warriors/styles/form.html", context)


@login_required
@require_POST
def withdraw(request: HttpRequest, campaign_id: int, style_id: int) -> HttpResponse:
    user, style = acting_user(request), _style(_editor(request, campaign_id), style_id)
    with refusals_flashed(request):
        if "restore" in request.POST:
            restore_style(user=user, style=style)
            message = _("The %(style)s style is taught again.")
        elif withdraw_style(user=user, style=style):
            message = _("The %(style)s style is deleted.")
        else:
            message = _("The %(style)s style is no longer taught. Whoever knows it keeps it.")
        messages.success(request, message % {"style": style})
    return redirect("styles", campaign_id)


@login_required
def review(request: HttpRequest, campaign_id: int, style_id: int) -> HttpResponse:
    seat = _editor(request, campaign_id)
    style = _style(seat, style_id)
    if request.method != "POST":
        return redirect("styles", campaign_id)
    form, approved = StyleReviewForm(request.POST, style=style), "send_back" not in request.POST
    if form.is_valid():
        with refusals_on(form):
            review_style(user=acting_user(request), style=style, approved=approved, **form.cleaned_data)
            message = (
                _("The %(style)s style was approved.")
                if approved
                else _("The %(style)s style was sent back.")
            )
            messages.success(request, message % {"style": style})
            return back(request, reverse("styles", args=[campaign_id]))
    context = {"seat": seat, "style": style, "refused_verdict": form, "next": request.POST.get("next", "")}
    return page(request, "warriors/styles/review.html", context)


@login_required
def propose(request: HttpRequest, warrior_id: int) -> HttpResponse:
    warrior, seat = own_warrior(request, warrior_id)
    proposal = downtime.proposal_of(warrior)
    form = StyleForm(posted(request), style=proposal)
    change = Edit(form)
    if change.is_valid():
        with refusals_on(form):
            style = propose_style(user=acting_user(request), warrior=warrior, design=form.design)
            messages.success(request, _("%(name)s now waits for a referee.") % {"name": style})
            return redirect("downtime", warrior.pk)
    context = {"seat": seat, "form": form, "edit": change, "warrior": warrior, "proposal": proposal}
    return page(request, "warriors/styles/form.html", context | {"techniques": TECHNIQUES.items()})


def _editor(request: HttpRequest, campaign_id: int) -> Seat:
    seat = martial_seat(request, campaign_id)
    require_referee(request.user, seat.campaign)
    return seat


def _style(seat: Seat, style_id: int) -> Style:
    return get_object_or_404(Style, campaign=seat.campaign, pk=style_id)
