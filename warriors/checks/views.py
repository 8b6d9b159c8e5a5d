"""A referee's pages for a check and for a scene's effects on a sheet, and the buttons of a check's card."""

from collections.abc import Callable
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from campaigns.access.seats import require_referee
from campaigns.accounts.signed_in import acting_user
from campaigns.models import ScenePost
from campaigns.scenes.selectors.access import visible_scene
from campaigns.web.pages import page, posted, refusals_flashed, refusals_on
from warriors.checks.services import checks
from warriors.models import Attempt


@login_required
def narrate(
    request: HttpRequest, scene_id: int, form_class: Any, service: Callable[..., ScenePost], template: str
) -> HttpResponse:
    """Show a form whose service posts in the scene."""
    here = visible_scene(request.user, scene_id)
    if here.scene.is_talk:
        raise Http404
    require_referee(request.user, here.seat.campaign)
    form = form_class(posted(request), here.scene)
    if form.is_valid():
        with refusals_on(form):
            return redirect(service(user=acting_user(request), scene=here.scene, **form.arguments()))
    return page(
        request, f"warriors/checks/{template}.html", {"seat": here.seat, "scene": here.scene, "form": form}
    )


@login_required
@require_POST
def answer(request: HttpRequest, scene_id: int, attempt_id: int) -> HttpResponse:
    here = visible_scene(request.user, scene_id)
    attempt = get_object_or_404(Attempt, pk=attempt_id, post__in=here.posts)
    with refusals_flashed(request):
        checks.answer_check(user=acting_user(request), attempt=attempt)
    return redirect(attempt.post)


@login_required
@require_POST
def settle(request: HttpRequest, scene_id: int, post_id: int) -> HttpResponse:
    post = get_object_or_404(visible_scene(request.user, scene_id).posts, pk=post_id)
    user, way = acting_user(request), request.POST.get("way")
    require_referee(user, post.campaign)
    with refusals_flashed(request):
        if way == "cancel":
            checks.cancel_check(user=user, post=post)
        elif way in (checks.OPENLY, checks.IN_SECRET):
            checks.roll_for_them(user=user, post=post, secret=way == checks.IN_SECRET)
    return redirect(post)
