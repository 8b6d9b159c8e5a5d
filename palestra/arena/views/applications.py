"""The page for applying to a campaign with a copy of an arena sheet."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from campaigns.accounts.signed_in import acting_user
from campaigns.web.pages import posted, refusals_on, whole_number
from palestra.arena.forms import ApplyForm
from palestra.arena.selectors import campaigns_to_apply_to
from palestra.arena.services import applications
from palestra.arena.views.visits import arena_page, chosen_career, in_the_arena, own_careers
from warriors.models import Warrior


@in_the_arena
@login_required
def apply(request: HttpRequest) -> HttpResponse:
    user, own = acting_user(request), own_careers(request)
    career = chosen_career(request, sorted(own, key=lambda one: one.warrior.status != Warrior.Status.ACTIVE))
    if not career or career.warrior.status != Warrior.Status.ACTIVE:
        messages.info(request, _("Only an active warrior can apply to a campaign."))
        return redirect("arena")
    wanted = whole_number(posted(request) or request.GET, "campaign")
    form = ApplyForm(posted(request), campaigns_to_apply_to(user, wanted))
    if form.is_valid():
        campaign = form.campaigns[form.cleaned_data["campaign"]]
        with refusals_on(form):
            copy = applications.apply(
                user=user, career=career, campaign=campaign, message=form.cleaned_data["message"]
            )
            asked = _("You have asked to join with %(name)s. A referee will answer.")
            said = _("%(name)s now waits for a referee.") if copy else asked
            messages.success(request, said % {"name": career.warrior})
            return redirect(copy or campaign)
    return arena_page(request, "apply", {"career": career, "form": form})
