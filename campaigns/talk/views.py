"""The address of a campaign's talk, which is a scene out of character."""

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse

from campaigns.access.seats import managed_seat
from campaigns.models.scenes import talk_of
from campaigns.scenes.selectors.access import SceneSeat
from campaigns.scenes.views.thread import show_scene
from campaigns.web.pages import whole_number

# A link with `?page=` counts pages of this size back from the newest remark.
PAGE_SIZE = 30


def talk(request: HttpRequest, campaign_id: int) -> HttpResponse:
    if request.method == "POST" and not request.user.is_authenticated:
        return redirect_to_login(request.path)
    seat = managed_seat(request.user, campaign_id)
    here = SceneSeat(talk_of(seat.campaign), seat, request.user, 0)
    wanted = whole_number(request.GET, "remark")
    if not wanted and (number := whole_number(request.GET, "page") or 0) > 1:
        page = here.posts.reverse().values_list("pk", flat=True)[
            (number - 1) * PAGE_SIZE : number * PAGE_SIZE
        ]
        wanted = min(page, default=None)
    return show_scene(request, here, wanted)
