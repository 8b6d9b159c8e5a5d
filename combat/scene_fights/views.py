"""The referee's form for a fight from a scene."""

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.access.seats import require_referee
from campaigns.accounts.signed_in import acting_user
from campaigns.scenes.selectors.access import visible_scene
from campaigns.web.pages import page, posted, refusals_on
from combat.scene_fights.forms import SceneFightForm
from combat.scene_fights.services import start_from_scene


@login_required
def scene_fight(request: HttpRequest, scene_id: int) -> HttpResponse:
    here, user = visible_scene(request.user, scene_id), acting_user(request)
    if here.scene.is_talk:
        raise Http404
    require_referee(user, here.seat.campaign)
    form = SceneFightForm(posted(request), here.scene)
    if form.is_valid():
        with refusals_on(form):
            return redirect(start_from_scene(user=user, scene=here.scene, **form.arrangement))
    context = {"seat": here.seat, "form": form, "scene": here.scene}
    return page(request, "combat/challenges/melees/arrange.html", context)
