"""Editing and removing a scene's post."""

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from campaigns.accounts.signed_in import acting_user
from campaigns.scenes.forms import EditPostForm
from campaigns.scenes.selectors.access import visible_scene
from campaigns.scenes.services import posts
from campaigns.threads.rendering import html_for
from campaigns.web.edits import Edit
from campaigns.web.pages import page, posted, refusals_flashed, refusals_on


@login_required
def edit_post(request: HttpRequest, scene_id: int, post_id: int) -> HttpResponse:
    here = visible_scene(request.user, scene_id)
    post = get_object_or_404(here.posts, pk=post_id)
    if post.author_id != request.user.pk or not here.takes_part:
        raise PermissionDenied(_("Only its author can edit a post."))
    form = EditPostForm(posted(request), initial={"text": post.typed})
    edit = Edit(form)
    if edit.is_valid():
        with refusals_on(form):
            posts.edit_post(user=acting_user(request), post=post, text=form.cleaned_data["text"])
            return redirect(post)
    context = {"seat": here.seat, "post": post, "form": form, "edit": edit}
    return page(request, "campaigns/scenes/edit_post.html", context)


@login_required
def remove_post(request: HttpRequest, scene_id: int, post_id: int) -> HttpResponse:
    here = visible_scene(request.user, scene_id)
    post = get_object_or_404(here.posts, pk=post_id)
    posts.require_may_remove(here, post)
    if request.method == "POST":
        with refusals_flashed(request):
            posts.remove_post(user=acting_user(request), post=post)
        return redirect(post)
    context = {"seat": here.seat, "post": post, "html": html_for(post, here.confidant_id, here.seat.referees)}
    return page(request, "campaigns/scenes/remove_post.html", context)
