"""The page where the arena's players challenge each other."""

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from campaigns.accounts.models import User
from campaigns.accounts.signed_in import acting_user
from campaigns.web.pages import whole_number
from combat.fights.selectors.lists import with_list_data
from combat.models import Fight
from palestra.arena import selectors
from palestra.arena.models import Career
from palestra.arena.services.duels import challenge, meet_anyone
from palestra.arena.views.visits import arena_page, chosen_career, in_the_arena, own_careers
from warriors.models import Warrior

SHOWN = 10


@in_the_arena
def duels(request: HttpRequest) -> HttpResponse:
    own, refusals = own_careers(request), []
    active = [one for one in own if one.warrior.status == Warrior.Status.ACTIVE]
    if request.method == "POST":
        try:
            return redirect(_propose(request, chosen_career(request, own)))
        except ValidationError as refusal:
            refusals = refusal.messages
    free = [one for one in active if not one.warrior.engaged]
    arena, user = selectors.the_arena(), request.user
    rivals = selectors.recent_rivals(user.pk or 0)
    if wanted := whole_number(request.GET, "rival"):
        rivals = rivals.filter(pk=wanted)
    context = {
        "refusals": refusals,
        "free": free,
        "active": active,
        "rivals": rivals[:SHOWN],
        "wanted": wanted,
        "challengers": selectors.open_challenges(arena, user.pk or 0)[:SHOWN] if arena else [],
        "fights": with_list_data(selectors.duels_of(user)).order_by("-pk")[:SHOWN]
        if isinstance(user, User)
        else [],
    }
    return arena_page(request, "duels", context)


def _propose(request: HttpRequest, career: Career | None) -> Fight:
    user = acting_user(request)
    if not career:
        raise ValidationError(_("Roll a warrior for the arena first."))
    if "rival" not in request.POST:
        return meet_anyone(user=user, career=career)
    rival = career.warrior.campaign.warriors.filter(pk=whole_number(request.POST, "rival") or 0).first()
    if not rival:
        raise ValidationError(_("That warrior cannot be challenged here."))
    return challenge(user=user, career=career, rival=rival)
