"""Pieces of the decision form that are drawn again while it is being filled in. They change nothing."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from campaigns.web.jinja import render_jinja
from campaigns.web.pages import whole_number
from combat.fights.forms.decision import DecisionForm
from combat.selectors.fights import visible_fight


@require_safe
def odds(request: HttpRequest, fight_id: int) -> HttpResponse:
    """The odds of a complex action, as a player is proposing it or as a referee is setting its terms."""
    form = _form_so_far(request, fight_id)
    return HttpResponse(
        render_jinja("combat/fights/outlook.jinja", {"outlook": form.outlook if form else None})
    )


@require_safe
def options(request: HttpRequest, fight_id: int) -> HttpResponse:
    """The options, laid out around the chosen one, and with the hint if it is asked for."""
    if not (form := _form_so_far(request, fight_id)):
        # The options stay as they are, under the reason.
        said = format_html('<p class="alert" role="alert">{}</p>', _("You have nothing to decide just now."))
        return HttpResponse(said, headers={"HX-Reswap": "afterbegin"})
    return HttpResponse(render_jinja("combat/fights/options.jinja", {"form": form, "menu": form.menu}))


def _form_so_far(request: HttpRequest, fight_id: int) -> DecisionForm | None:
    """None if its question is no longer open, or is not for this user."""
    part = visible_fight(request.user, fight_id)
    if not (part.own or part.referees):
        raise PermissionDenied
    if not part.decision or part.decision.id != whole_number(request.GET, "decision"):
        return None
    return DecisionForm(request.GET, part)
