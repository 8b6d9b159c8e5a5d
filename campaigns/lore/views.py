"""The pages of a campaign's lore: the list, a page, its editor and its history."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from campaigns.access.seats import Seat, managed_seat, referee_seat, require_referee
from campaigns.accounts.signed_in import acting_user
from campaigns.lore import selectors, services
from campaigns.lore.differences import differences, merge
from campaigns.lore.forms import PageForm
from campaigns.lore.links import title_key
from campaigns.lore.models import MAX_TITLE, LorePage
from campaigns.lore.rendering import lore_html
from campaigns.pictures.selectors import visible_pictures
from campaigns.web import pages
from campaigns.web.pages import posted, refusals_flashed, refusals_on, whole_number

REVISIONS_A_PAGE = 30


@require_safe
def page_list(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat = managed_seat(request.user, campaign_id)
    listed = sorted(selectors.pages_in(seat).defer("text"), key=lambda page: title_key(page.title))
    context = {
        "seat": seat,
        "pages": listed,
        "may_edit": selectors.may_edit(seat),
        "players_edit": seat.referees and selectors.players_edit(seat.campaign),
    }
    return render(request, "campaigns/lore/list.html", context)


@require_safe
def read(request: HttpRequest, page_id: int) -> HttpResponse:
    page, seat = selectors.visible_page(request.user, page_id)
    may_edit = selectors.may_edit(seat)
    context = {"seat": seat, "lore": page, "html": lore_html(seat, page.text, may_edit), "may_edit": may_edit}
    context["pictures"] = visible_pictures(request.user, seat, page.text)
    return render(request, "campaigns/lore/page.html", context)


@login_required
def new_page(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat = managed_seat(request.user, campaign_id)
    services.require_editor(seat)
    form = PageForm(posted(request), seat, title=request.GET.get("title", "")[:MAX_TITLE])
    if form.is_valid() and "preview" not in request.POST:
        with refusals_on(form):
            user = acting_user(request)
            return redirect(services.create_page(user=user, campaign=seat.campaign, **form.cleaned_data))
    return _editor(request, seat, form, {})


@login_required
def edit(request: HttpRequest, page_id: int) -> HttpResponse:
    page, seat = selectors.visible_page(request.user, page_id)
    services.require_editor(seat)
    form = PageForm(posted(request), seat, selectors.revisions_in(seat).filter(page=page).first())
    if form.is_valid() and "preview" not in request.POST:
        sent: dict[str, Any] = form.cleaned_data | {"base": form.cleaned_data["base"] or 0}
        with refusals_on(form):
            try:
                services.edit_page(user=acting_user(request), page=page, **sent)
            except services.Overtaken:
                return _overtaken(request, seat, page, sent)
            return redirect(page)
    return _editor(request, seat, form, {"lore": page})


def _overtaken(request: HttpRequest, seat: Seat, page: LorePage, sent: dict[str, Any]) -> HttpResponse:
    """The editor again, with what the other editor changed. If both changes fit, the text has both."""
    revisions = selectors.revisions_in(seat).filter(page=page)
    latest, base = revisions[0], revisions.filter(pk=sent["base"]).first()
    merged = merge(base.text, sent["text"], latest.text) if base else None
    kept = {
        "base": latest.pk,
        "title": latest.title if base and sent["title"] == base.title else sent["title"],
        "text": sent["text"] if merged is None else merged,
    }
    context = {
        "lore": page,
        "overtaker": latest,
        "merged": merged is not None,
        "old_title": base.title if base and base.title != latest.title else "",
        "runs": differences(base.text if base else sent["text"], latest.text),
    }
    return _editor(request, seat, PageForm(sent | kept, seat, latest), context)


def _editor(request: HttpRequest, seat: Seat, form: PageForm, context: dict[str, Any]) -> HttpResponse:
    context |= {"seat": seat, "form": form}
    if "preview" in request.POST and "text" in form.cleaned_data:
        context["preview"] = lore_html(seat, form.cleaned_data["text"])
    # Always 422 after a post, since a preview saves nothing and the browser must keep its draft.
    return pages.page(request, "campaigns/lore/edit.html", context)


@require_safe
def history(request: HttpRequest, page_id: int) -> HttpResponse:
    page, seat = selectors.visible_page(request.user, page_id)
    revisions = selectors.revisions_in(seat).filter(page=page).select_related("author").defer("text")
    shown = Paginator(revisions, REVISIONS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "campaigns/lore/history.html", {"seat": seat, "lore": page, "page": shown})


@require_safe
def revision(request: HttpRequest, page_id: int, revision_id: int) -> HttpResponse:
    page, seat = selectors.visible_page(request.user, page_id)
    revisions = selectors.revisions_in(seat).filter(page=page)
    shown = get_object_or_404(revisions, pk=revision_id)
    earlier = revisions.filter(pk__lt=shown.pk).first()
    is_current = (shown.title, shown.text) == (page.title, page.text)
    context = {
        "seat": seat,
        "lore": page,
        "revision": shown,
        "earlier": earlier,
        "later": revisions.filter(pk__gt=shown.pk).last(),
        "latest": revisions.first(),
        "runs": differences(earlier.text, shown.text) if earlier else [],
        "html": lore_html(seat, shown.text),
        "may_restore": selectors.may_edit(seat) and not (is_current or shown.hidden),
    }
    return render(request, "campaigns/lore/revision.html", context)


@login_required
@require_POST
def restore(request: HttpRequest, page_id: int, revision_id: int) -> HttpResponse:
    page, seat = selectors.visible_page(request.user, page_id)
    services.require_editor(seat)
    old = get_object_or_404(selectors.revisions_in(seat), page=page, pk=revision_id)
    with refusals_flashed(request):
        base = whole_number(request.POST, "base") or 0
        services.restore_revision(user=acting_user(request), revision=old, base=base)
        messages.success(request, _("That version is restored. The one that it replaced is in the history."))
    return redirect(page)


@login_required
@require_POST
def reveal(request: HttpRequest, page_id: int) -> HttpResponse:
    page, _seat = selectors.visible_page(request.user, page_id)
    with refusals_flashed(request):
        services.set_secret(user=acting_user(request), page=page, secret=request.POST.get("secret") != "no")
        if not page.secret:
            messages.success(request, _("The page is revealed."))
    return redirect(page)


@login_required
def delete(request: HttpRequest, page_id: int) -> HttpResponse:
    page, seat = selectors.visible_page(request.user, page_id)
    require_referee(request.user, seat.campaign)
    if request.method == "POST":
        with refusals_flashed(request):
            services.delete_page(user=acting_user(request), page=page)
        return redirect("lore", seat.campaign.pk)
    return render(request, "campaigns/lore/delete.html", {"seat": seat, "lore": page})


@login_required
@require_POST
def who_edits(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign = referee_seat(request.user, campaign_id).campaign
    with refusals_flashed(request):
        allowed = request.POST.get("allowed") == "yes"
        services.let_players_edit(user=acting_user(request), campaign=campaign, allowed=allowed)
    return redirect("lore", campaign_id)
