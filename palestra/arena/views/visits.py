"""What the arena's pages share: the operator's switch, and the warrior that a request is about."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from campaigns.access.seats import Seat
from campaigns.accounts.models import User
from campaigns.web.pages import page, whole_number
from campaigns.web.tabs import arena_tabs
from palestra.arena.models import Career
from palestra.arena.selectors import careers_of, the_arena

View = Callable[[HttpRequest], HttpResponse]


def in_the_arena(view: View) -> View:
    """Anyone may look while the arena is open. Only a user may post."""

    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponse:
        if not settings.ARENA:
            return render(request, "palestra/arena/closed.html", status=HTTPStatus.NOT_FOUND)
        if request.method == "POST" and not request.user.is_authenticated:
            return redirect_to_login(request.get_full_path())
        return view(request)

    return guarded


def own_careers(request: HttpRequest) -> list[Career]:
    return list(careers_of(request.user)) if isinstance(request.user, User) else []


def chosen_career(request: HttpRequest, careers: list[Career]) -> Career | None:
    """The one that a form or a link names, or else the one last played. A form may name no other's."""
    named = request.method == "POST" and "warrior" in request.POST
    wanted = whole_number(request.POST if named else request.GET, "warrior")
    found = next((career for career in careers if career.pk == wanted), None)
    if named and not found:
        raise PermissionDenied(_("That warrior is not yours."))
    return found or next(iter(careers), None)


def arena_page(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    """Render a page of the arena. It draws its own tabs until the arena's campaign exists."""
    arena = the_arena()
    bar = {"seat": Seat(arena, None)} if arena else {"bare_tabs": arena_tabs(request.path)}
    return page(request, f"palestra/arena/{template}.html", context | bar)
