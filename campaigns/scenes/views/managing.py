"""The list of a campaign's scenes, and the forms that open and change one."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from campaigns.access.seats import managed_seat, referee_seat
from campaigns.accounts.signed_in import acting_user
from campaigns.scenes.forms import SceneForm, WaitingForm
from campaigns.scenes.selectors.access import visible_scene
from campaigns.scenes.selectors.lists import by_chapter, chapters_of, scenes_in
from campaigns.scenes.selectors.voices import opening_voice
from campaigns.scenes.services import reading, scenes
from campaigns.scenes.services.posts import post_in_scene
from campaigns.web.edits import Edit
from campaigns.web.pages import page, posted, refusals_flashed, refusals_on


@require_safe
def scene_list(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat = managed_seat(request.user, campaign_id)
    rows = scenes_in(request.user, seat.campaign)
    context = {
        "seat": seat,
        "talk": next((row for row in rows if row.scene.is_talk), None),
        "pinned": [row for row in rows if row.scene.pinned],
        "chapters": by_chapter([row for row in rows if not (row.scene.is_talk or row.scene.pinned)]),
        "may_open": scenes.may_open_scenes(seat) and not seat.campaign.archived,
    }
    return page(request, "campaigns/scenes/list.html", context)


@login_required
def new_scene(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat, user = managed_seat(request.user, campaign_id), acting_user(request)
    scenes.require_may_open_scenes(seat)
    form = SceneForm(posted(request), seat.campaign)
    if form.is_valid():
        with refusals_on(form), transaction.atomic():
            scene = scenes.open_scene(user=user, campaign=seat.campaign, **form.arguments())
            if text := form.cleaned_data["text"]:
                post_in_scene(user=user, scene=scene, text=text, **opening_voice(visible_scene(user, scene)))
            return redirect(scene)
    context = {"seat": seat, "form": form, "chapters": chapters_of(seat.campaign, user)}
    return page(request, "campaigns/scenes/new.html", context)


@login_required
def edit_scene(request: HttpRequest, scene_id: int) -> HttpResponse:
    here, user = visible_scene(request.user, scene_id), acting_user(request)
    scenes.require_manager(here)
    form = SceneForm(posted(request), here.seat.campaign, here.scene)
    edit = Edit(form)
    if edit.is_valid():
        with refusals_on(form):
            scenes.change_scene(user=user, scene=here.scene, **form.arguments())
            return redirect(here.scene)
    context = {"seat": here.seat, "scene": here.scene, "form": form, "edit": edit}
    return page(
        request, "campaigns/scenes/edit.html", context | {"chapters": chapters_of(here.seat.campaign, user)}
    )


@login_required
def waiting(request: HttpRequest, scene_id: int) -> HttpResponse:
    here = visible_scene(request.user, scene_id)
    scenes.require_manager(here)
    form = WaitingForm(posted(request), here.scene)
    edit = Edit(form)
    if edit.is_valid():
        with refusals_on(form):
            scenes.wait_for(user=acting_user(request), scene=here.scene, **form.cleaned_data)
            return redirect(here.scene)
    context = {"seat": here.seat, "scene": here.scene, "form": form, "edit": edit}
    return page(request, "campaigns/scenes/waiting.html", context)


@login_required
@require_POST
def close(request: HttpRequest, scene_id: int) -> HttpResponse:
    scene, closed = visible_scene(request.user, scene_id).scene, request.POST.get("closed") == "yes"
    with refusals_flashed(request):
        scenes.set_closed(user=acting_user(request), scene=scene, closed=closed)
    return redirect(scene)


@login_required
@require_POST
def pin(request: HttpRequest, scene_id: int) -> HttpResponse:
    scene, pinned = visible_scene(request.user, scene_id).scene, request.POST.get("pinned") == "yes"
    with refusals_flashed(request):
        scenes.set_pinned(user=acting_user(request), scene=scene, pinned=pinned)
    return redirect(scene)


@login_required
@require_POST
def follow(request: HttpRequest, scene_id: int) -> HttpResponse:
    scene, follows = visible_scene(request.user, scene_id).scene, request.POST.get("follows") == "yes"
    reading.follow(user=acting_user(request), scene=scene, follows=follows)
    told = (
        _("You will be told of new posts here.")
        if follows
        else _("Muted. Mentions and secrets still reach you.")
    )
    messages.success(request, told)
    return redirect(scene)


@login_required
@require_POST
def who_opens(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign, allowed = referee_seat(request.user, campaign_id).campaign, request.POST.get("allowed") == "yes"
    with refusals_flashed(request):
        scenes.let_players_open_scenes(user=acting_user(request), campaign=campaign, allowed=allowed)
    return redirect("scenes", campaign_id)
