"""A scene's page: its posts and the editor below. A poll redraws the posts, and never the editor."""

from http import HTTPStatus
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.accounts.signed_in import acting_user
from campaigns.models import SceneReader
from campaigns.notices.seen import note_seen
from campaigns.scenes.forms import PostForm
from campaigns.scenes.selectors import paging
from campaigns.scenes.selectors.access import SceneSeat, visible_scene
from campaigns.scenes.selectors.voices import cast_of, speakers_of
from campaigns.scenes.services.notices import follows_by_default
from campaigns.scenes.services.posts import draft_post, post_in_scene, require_writer
from campaigns.scenes.services.reading import mark_read
from campaigns.scenes.shown_posts import quotation_of, show_posts
from campaigns.threads.rendering import html_for
from campaigns.web.pages import page, posted, refusals_on, whole_number

TEMPLATE = "campaigns/scenes/scene.html"


def scene(request: HttpRequest, scene_id: int) -> HttpResponse:
    if request.method == "POST" and not request.user.is_authenticated:
        return redirect_to_login(request.path)
    return show_scene(request, visible_scene(request.user, scene_id), whole_number(request.GET, "post"))


def show_scene(request: HttpRequest, here: SceneSeat, wanted: int | None) -> HttpResponse:
    """Open at the post `wanted`, or else at the first unread one."""
    if request.method == "POST":
        require_writer(here)
    awaited = [] if here.scene.is_talk else sorted(map(str, here.scene.waits_for.only("username")))
    if (
        request.method == "GET"
        and "HX-Request" in request.headers
        and request.GET.keys() & {"revision", "seen"}
    ):
        return _poll(request, here, awaited)
    bookmark = _bookmark(here)
    unread = here.posts.filter(pk__gt=bookmark.read_to).exclude(author=here.viewer.pk)
    first_unread = unread.values_list("pk", flat=True).first() if here.seat.role else None
    shown = _page_asked_for(request, here, wanted or (first_unread if request.method == "GET" else None))
    form = PostForm(posted(request), here, shown.posts) if here.may_post or request.method == "POST" else None
    preview = None
    if form and form.is_valid():
        with refusals_on(form):
            if "preview" not in request.POST:
                return redirect(
                    post_in_scene(user=acting_user(request), scene=here.scene, **form.arguments())
                )
            preview = _preview(here, form)
    if form and (quoted := whole_number(request.GET, "quote")):
        form.initial["text"] = quotation_of(here, quoted)
    if request.method == "GET":
        _move_bookmark(request, here, bookmark, shown)
    follows = follows_by_default(here.scene, here.seat.role) if bookmark.follows is None else bookmark.follows
    context = _posts_context(here, shown, awaited) | {
        "form": form,
        "preview": preview,
        "follows": follows,
        "cast": cast_of(here.scene),
        "first_unread": first_unread if bookmark.read_to else None,
        "opens_at": wanted or (first_unread if bookmark.read_to else None),
        "opens_at_end": bool(bookmark.read_to and not (request.GET or first_unread)),
    }
    return page(request, TEMPLATE, context)


def _page_asked_for(request: HttpRequest, here: SceneSeat, wanted: int | None) -> paging.Page:
    if before := whole_number(request.GET, "before"):
        return paging.page_before(here, before)
    if (after := whole_number(request.GET, "after")) is not None:
        return paging.page_after(here, after)
    if "end" in request.GET or "quote" in request.GET:
        return paging.page_at(here, None)
    if not (wanted or here.seat.role or here.scene.is_talk):
        return paging.page_after(here, 0)
    return paging.page_at(here, wanted)


def _poll(request: HttpRequest, here: SceneSeat, awaited: list[str]) -> HttpResponse:
    after = whole_number(request.GET, "after") or 0
    if request.GET.get("revision") == paging.fingerprint(here, paging.revisions_after(here, after), awaited):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    shown = paging.page_after(here, after, paging.LONGEST_PAGE)
    _move_bookmark(request, here, _bookmark(here), shown)
    return page(request, f"{TEMPLATE}#posts", _posts_context(here, shown, awaited))


def _posts_context(here: SceneSeat, shown: paging.Page, awaited: list[str]) -> dict[str, Any]:
    revisions = [(post.pk, post.revision) for post in shown.posts]
    return {
        "seat": here.seat,
        "here": here,
        "scene": here.scene,
        "address": here.scene.get_absolute_url(),
        "page": shown,
        "entries": show_posts(here, shown.posts),
        "awaited": awaited,
        "after": shown.posts[0].pk - 1 if shown.has_earlier else 0,
        "revision": paging.fingerprint(here, revisions, awaited),
    }


def _bookmark(here: SceneSeat) -> SceneReader:
    found = list(here.scene.bookmarks.filter(user=here.viewer.pk)) if here.seat.role else []
    return found[0] if found else SceneReader()


def _move_bookmark(request: HttpRequest, here: SceneSeat, bookmark: SceneReader, shown: paging.Page) -> None:
    if here.seat.role:
        note_seen(acting_user(request).pk, here.scene.get_absolute_url())
    if here.seat.role and shown.posts and shown.posts[-1].pk > bookmark.read_to:
        mark_read(user=acting_user(request), scene=here.scene, post_id=shown.posts[-1].pk)


def _preview(here: SceneSeat, form: PostForm) -> dict[str, Any]:
    post, words = draft_post(here, **form.arguments())
    speaker = speakers_of(post.campaign_id, [post])[post.pk]
    html = html_for(post, here.viewer.pk, True)
    return {"speaker": speaker, "html": html, "private": post.private, "dice": words.dice}
