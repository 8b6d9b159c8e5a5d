"""The page for a fighter's standing orders and queued action, which only his player sees."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from campaigns.accounts.signed_in import acting_user
from campaigns.web.pages import page, refusals_flashed, refusals_on
from combat.models import Fight
from combat.orders.forms import OrderRows, QueueForm
from combat.orders.services import give_orders, queue_action
from combat.selectors.fights import visible_fight


@login_required
def orders(request: HttpRequest, fight_id: int, fighter: int) -> HttpResponse:
    part, user = visible_fight(request.user, fight_id), acting_user(request)
    combatant = next((one for one in part.own if one.number == fighter), None)
    if not combatant or part.fight.status != Fight.Status.LIVE:
        raise PermissionDenied(_("That warrior is not yours, or is not fighting."))
    sent = "queue" if "seen" in request.POST else "orders" if request.method == "POST" else None
    rows = OrderRows(request.POST if sent == "orders" else None, part, combatant)
    queue = QueueForm(request.POST if sent == "queue" else None, part, combatant)
    if rows.is_valid():
        with refusals_flashed(request):
            give_orders(user=user, fight=part.fight, fighter=fighter, orders=rows.orders)
            said = _("Your orders stand. Only you can see them.") if rows.orders else _("No orders stand.")
            messages.success(request, said)
            return redirect(part.fight)
    if queue.is_valid():
        with refusals_on(queue):
            text, seen = queue.cleaned_data["text"], queue.cleaned_data["seen"]
            queue_action(
                user=user, fight=part.fight, fighter=fighter, option=queue.queued, text=text, seen=seen
            )
            combatant.refresh_from_db(fields=["queued"])
            if combatant.queued:
                messages.success(request, _("Your turn is queued. Only you can see it."))
            elif not queue.queued:
                messages.success(request, _("No turn is queued."))
            return redirect(part.fight)
    context = {"seat": part.seat, "fight": part.fight, "combatant": combatant, "rows": rows, "queue": queue}
    return page(request, "combat/orders/orders.html", context)
