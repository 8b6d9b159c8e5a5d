"""The page for a fighter's standing orders and queued action, which only his player sees."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns.accounts.signed_in import acting_user
from campaigns.web.edits import Edit
from campaigns.web.pages import back, page, refusals_flashed, refusals_on
from combat.fights.views.playing import refused_page
from combat.models import Combatant, Fight
from combat.orders.forms import OrderRows, QueueForm
from combat.orders.services import fight_sensibly, leave_orders
from combat.selectors.fights import visible_fight


@login_required
def orders(request: HttpRequest, fight_id: int, fighter: int) -> HttpResponse:
    part, user = visible_fight(request.user, fight_id), acting_user(request)
    combatant = next((one for one in part.own if one.number == fighter), None)
    if not combatant:
        raise PermissionDenied(_("That warrior is not yours, or is not fighting."))
    if part.fight.status != Fight.Status.LIVE or not part.state.fighters[fighter].standing:
        return refused_page(request, fight_id, _("This warrior is not fighting now, so he takes no orders."))
    # The page sends both halves. A script may send either.
    queues = "seen" in request.POST
    gives = request.method == "POST" and (not queues or "order0-when" in request.POST)
    rows = OrderRows(request.POST if gives else None, part, combatant)
    queue = QueueForm(request.POST if queues else None, part, combatant)
    edit = Edit(queue, *rows.forms)
    if edit.is_valid():
        with refusals_on(queue if queues else rows.forms[0]):
            given, turn = rows.orders if gives else None, queue.turn if queues else None
            leave_orders(user=user, fight=part.fight, fighter=fighter, orders=given, turn=turn)
            combatant.refresh_from_db()
            messages.success(request, _summary(combatant, played=bool(turn and turn.option)))
            return redirect(part.fight)
    context = {"seat": part.seat, "fight": part.fight, "combatant": combatant, "rows": rows, "queue": queue}
    return page(request, "combat/orders/orders.html", context | {"edit": edit})


@login_required
@require_POST
def sensibly(request: HttpRequest, fight_id: int, fighter: int) -> HttpResponse:
    fight, wanted = visible_fight(request.user, fight_id).fight, "stop" not in request.POST
    with refusals_flashed(request):
        fight_sensibly(user=acting_user(request), fight=fight, fighter=fighter, wanted=wanted)
        if wanted:
            messages.success(request, _("Your warrior fights sensibly until you take the turns back."))
        else:
            messages.success(request, _("That order is taken back. Any others still stand."))
    return back(request, fight.get_absolute_url())


def _summary(combatant: Combatant, played: bool) -> str:
    """What stands now. A turn that was chosen and is not queued has been `played` at once."""
    said = [_("Your orders stand. Only you can see them.") if combatant.orders else _("No orders stand.")]
    if combatant.queued:
        said.insert(0, _("Your turn is queued. Only you can see it."))
    elif combatant.queued_text:
        said.insert(0, _("No action is queued, and your words are kept for your next turn."))
    elif not played:
        said.insert(0, _("No turn is queued."))
    return " ".join(said)
