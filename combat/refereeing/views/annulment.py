"""The page for annulling a fight. It says beforehand if that cannot be done."""

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from campaigns.accounts.signed_in import acting_user
from campaigns.web.pages import page, posted, refusals_on
from combat.refereeing.forms import AnnulmentForm
from combat.refereeing.services import annulment
from combat.selectors.fights import visible_fight


@login_required
def annul(request: HttpRequest, fight_id: int) -> HttpResponse:
    part = visible_fight(request.user, fight_id)
    if not part.referees:
        raise PermissionDenied(_("Only this fight's referee can do that."))
    form, obstacle = AnnulmentForm(posted(request)), ""
    if form.is_valid():
        with refusals_on(form):
            annulment.annul(user=acting_user(request), fight=part.fight, reason=form.cleaned_data["reason"])
            return redirect(part.fight)
    if not form.is_bound:
        try:
            annulment.check_annullable(fight=part.fight)
        except ValidationError as refusal:
            obstacle = " ".join(refusal.messages)
    context = {"seat": part.seat, "part": part, "form": form, "obstacle": obstacle}
    return page(request, "combat/refereeing/annul.html", context)
