"""The people whom the editor offers as a secret's readers."""

from collections.abc import Iterable

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from campaigns.access.seats import Seat, managed_seat
from campaigns.accounts.models import User
from campaigns.scenes.selectors.access import readers_of, visible_scene
from campaigns.threads.writing import confidants


@require_safe
@login_required
def in_campaign(request: HttpRequest, campaign_id: int) -> JsonResponse:
    members = User.objects.filter(memberships__campaign=campaign_id).order_by("username")
    return _listed(request, managed_seat(request.user, campaign_id), members)


@require_safe
@login_required
def in_scene(request: HttpRequest, scene_id: int) -> JsonResponse:
    here = visible_scene(request.user, scene_id)
    return _listed(request, here.seat, readers_of(here.scene))


def _listed(request: HttpRequest, seat: Seat, users: Iterable[User]) -> JsonResponse:
    if not seat.role:
        raise PermissionDenied(_("Only the members of this campaign can write here."))
    return JsonResponse({"people": confidants(seat.campaign, [one for one in users if one != request.user])})
