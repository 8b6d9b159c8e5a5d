"""The referee's page for changing a sheet between fights."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from campaigns.accounts.signed_in import acting_user
from campaigns.web.edits import Edit
from campaigns.web.pages import page, posted, refusals_on
from warriors.amending import services as amending
from warriors.amending.forms import AmendForm, HealForm
from warriors.sheets.views import refereed_warrior


@login_required
def amend(request: HttpRequest, warrior_id: int) -> HttpResponse:
    (warrior, seat), user = refereed_warrior(request, warrior_id), acting_user(request)
    heals, sent = "heal" in request.POST, posted(request)
    form, heal_form = AmendForm(None if heals else sent, warrior), HealForm(sent if heals else None, warrior)
    edit = Edit(form, merges=True)
    if edit.is_valid():
        with refusals_on(form):
            amending.amend(user=user, warrior=warrior, **form.amendment)
            messages.success(request, _("Saved."))
            return redirect(warrior)
    if heal_form.is_valid():
        with refusals_on(heal_form):
            injury, reason = heal_form.cleaned_data["injury"], heal_form.cleaned_data["reason"]
            amending.heal(user=user, warrior=warrior, injury_id=injury, reason=reason)
            messages.success(request, _("Saved."))
            return redirect(warrior)
    context = {"seat": seat, "warrior": warrior, "form": form, "heal_form": heal_form, "edit": edit}
    return page(request, "warriors/amending/amend.html", context)
