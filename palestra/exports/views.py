"""Views that export a sheet as text for a forum, and a campaign as a zip."""

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import FileResponse, HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from campaigns.access.seats import visible_seat
from combat.exports.downloads import UNCACHED, forum_response
from palestra.exports import offline_zip
from warriors.sheets.selectors.rosters import visible_warrior
from warriors.templatetags import sheet


@require_safe
def sheet_for_forum(request: HttpRequest, warrior_id: int) -> HttpResponse:
    warrior, seat = visible_warrior(request.user, warrior_id)
    context = {
        "warrior": warrior,
        "origin": settings.ORIGIN,
        "martial": sheet.martial_arts(warrior) if seat.campaign.rules.martial_arts else None,
        **sheet.characteristics(warrior),
        **sheet.numbers(warrior),
    }
    html = render_to_string("palestra/exports/sheet_text.html", context)
    about = {"seat": seat, "subject": warrior, "name": str(warrior)}
    return forum_response(request, html, f"warrior-{warrior_id}", about)


@require_safe
@login_required
def campaign_zip(request: HttpRequest, campaign_id: int) -> FileResponse:
    seat = visible_seat(request.user, campaign_id)
    if not seat.role:
        raise PermissionDenied(_("Only the members of this campaign can download it."))
    file = offline_zip.build_zip(request.user, seat)
    return FileResponse(file, as_attachment=True, filename=f"campaign-{campaign_id}.zip", headers=UNCACHED)
