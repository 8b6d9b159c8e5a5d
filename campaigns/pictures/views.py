"""Serving, uploading, listing and deleting pictures. They are served only here, where access is checked."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from campaigns.access.seats import Seat, Viewer, managed_seat
from campaigns.accounts.signed_in import acting_user
from campaigns.models import Scene
from campaigns.pictures import selectors, services
from campaigns.pictures.forms import PictureForm
from campaigns.pictures.models import Picture
from campaigns.scenes.selectors.access import visible_scene
from campaigns.web.pages import page, posted, refusals_flashed, refusals_on

PAGE = 24


@require_safe
def picture(request: HttpRequest, key: str, small: bool = False) -> HttpResponse:
    found = selectors.visible_picture(request.user, key)
    try:
        with ((small and found.small) or found.file).open("rb") as file:
            data = file.read()
    except FileNotFoundError:
        raise Http404 from None
    return HttpResponse(data, content_type="image/webp", headers={"Cache-Control": "private, max-age=3600"})


@login_required
def new_picture(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """`static/js/pictures.js` sends this same form, and reads the markup from the page that follows."""
    user, seat = acting_user(request), managed_seat(request.user, campaign_id)
    services.require_uploader(seat)
    form = PictureForm(posted(request), request.FILES or None, auto_id="picture_%s")
    if form.is_valid():
        with refusals_on(form):
            upload, alt = form.cleaned_data["picture"], form.cleaned_data["alt"]
            added = services.upload_picture(user=user, campaign=seat.campaign, upload=upload, alt=alt)
            return redirect(f"{reverse('new_picture', args=[campaign_id])}?added={added.key}")
    own = seat.campaign.pictures.filter(uploader=user, key=request.GET.get("added", ""))
    return page(request, "campaigns/pictures/new.html", {"seat": seat, "form": form, "added": own.first()})


@login_required
@require_safe
def picture_list(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """A referee's has all the campaign's pictures, and anyone else's has his own."""
    user, seat = acting_user(request), managed_seat(request.user, campaign_id)
    services.require_uploader(seat)
    pictures = seat.campaign.pictures.select_related("uploader").prefetch_related("uses")
    by_size = request.GET.get("order") == "size"
    pictures = (pictures if seat.referees else pictures.filter(uploader=user)).order_by(
        "-size" if by_size else "-created", "-pk"
    )
    shown = Paginator(pictures, PAGE).get_page(request.GET.get("page"))
    context = {
        "seat": seat,
        "page": shown,
        "rows": [_described(user, seat, one) for one in shown],
        "quota": selectors.quota_of(seat.campaign),
        "by_size": by_size,
    }
    return render(request, "campaigns/pictures/list.html", context)


@login_required
def delete_picture(request: HttpRequest, campaign_id: int, picture_id: int) -> HttpResponse:
    user, seat = acting_user(request), managed_seat(request.user, campaign_id)
    found = get_object_or_404(seat.campaign.pictures, pk=picture_id)
    if not services.may_delete(user, seat, found):
        raise Http404
    if request.method == "POST":
        with refusals_flashed(request):
            services.delete_picture(user=user, picture=found)
            messages.success(request, _("The picture is deleted."))
        return redirect("pictures", campaign_id)
    context = {"seat": seat, "row": _described(user, seat, found)}
    return page(request, "campaigns/pictures/delete.html", context)


@login_required
def campaign_banner(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat = managed_seat(request.user, campaign_id)
    return change_banner(request, seat, str(seat.campaign), seat.campaign.get_absolute_url())


@login_required
def scene_banner(request: HttpRequest, scene_id: int) -> HttpResponse:
    here = visible_scene(request.user, scene_id)
    return change_banner(request, here.seat, str(here.scene), here.scene.get_absolute_url(), here.scene)


def change_banner(
    request: HttpRequest, seat: Seat, name: str, address: str, scene: Scene | None = None, place: str = ""
) -> HttpResponse:
    """The page for the picture of something called `name`, which is shown at `address`."""
    user, campaign = acting_user(request), seat.campaign
    services.require_may_set_banner(user, campaign, scene)
    if "remove" in request.POST:
        with refusals_flashed(request):
            services.set_banner(user=user, campaign=campaign, picture=None, scene=scene, place=place)
        return redirect(address)
    current = selectors.banner_of(campaign.pk, scene, place)
    form = PictureForm(posted(request), request.FILES or None, initial={"alt": current and current.alt})
    form.fields["picture"].required = not current
    if form.is_valid():
        with refusals_on(form):
            upload, alt = form.cleaned_data["picture"], form.cleaned_data["alt"]
            if current and not upload:
                services.describe_picture(user=user, picture=current, alt=alt)
            else:
                added = services.upload_picture(user=user, campaign=campaign, upload=upload, alt=alt)
                services.set_banner(user=user, campaign=campaign, picture=added, scene=scene, place=place)
            return redirect(address)
    context = {"seat": seat, "form": form, "name": name, "address": address, "current": current}
    return page(request, "campaigns/pictures/banner.html", context)


def _described(viewer: Viewer, seat: Seat, picture: Picture) -> dict[str, object]:
    appearances = {one.name: one for one in selectors.appearances_of(viewer, seat, picture)}
    return {
        "picture": picture,
        "appearances": list(appearances.values()),
        "visible": bool(appearances) or picture.uploader_id == viewer.pk,
        "in_use": bool(appearances) or selectors.is_in_use(picture),
    }
