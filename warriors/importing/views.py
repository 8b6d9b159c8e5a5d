"""Pages for import and export. Sending a table only previews it, and confirming the preview applies it."""

from dataclasses import replace
from typing import Any, Literal

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from campaigns.access.seats import referee_seat, visible_seat
from campaigns.accounts.models import User
from campaigns.accounts.signed_in import acting_user
from campaigns.models import Campaign
from campaigns.web.pages import page, posted, refusals_on
from warriors.importing import services as importing
from warriors.importing.forms import PreviewInput, TableForm, WarriorTableForm
from warriors.importing.plans.plan import Plan
from warriors.importing.plans.preview import preview_row
from warriors.importing.plans.roster import plan_warriors, warrior_rows
from warriors.importing.plans.weapons import plan_weapons, weapon_rows
from warriors.importing.wording import describe_problem
from warriors.tables.fighters import WARRIORS
from warriors.tables.problems import UnreadableTable
from warriors.tables.weapons import WEAPONS
from warriors.tables.writing import write

Subject = Literal["weapons", "warriors"]

MOST_PROBLEMS = 50


@require_safe
def export(request: HttpRequest, campaign_id: int, subject: Subject) -> HttpResponse:
    campaign = visible_seat(request.user, campaign_id, arena_too=subject == "weapons").campaign
    language = get_language() or "en"
    rows = (weapon_rows if subject == "weapons" else warrior_rows)(campaign, language)
    title = _("Armoury") if subject == "weapons" else _("Warriors")
    name = slugify(f"{campaign} {title}", allow_unicode=True)
    # A spreadsheet in Spanish keeps the comma for decimals, and expects semicolons.
    content = write(rows, ";" if language.startswith("es") else ",")
    response = HttpResponse(content, content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(True, f"{name}.csv") or "attachment"
    return response


@login_required
def import_table(request: HttpRequest, campaign_id: int, subject: Subject) -> HttpResponse:
    seat = referee_seat(request.user, campaign_id)
    form_class = TableForm if subject == "weapons" else WarriorTableForm
    form = form_class(posted(request), request.FILES or None)
    context: dict[str, Any] = {"seat": seat, "subject": subject, "form": form}
    shown = PreviewInput.unsign(request.POST.get("shown", ""), request.path)
    if not form.is_valid():
        return page(request, "warriors/importing/import.html", context)
    if "shown" in request.POST and not shown:
        form.add_error(None, _("That preview is no longer valid. Send the table again."))
        return page(request, "warriors/importing/import.html", context)
    try:
        confirmed = bool(shown)
        shown = shown or PreviewInput(
            form.text(), get_language() or "en", form.cleaned_data.get("bonus_included", False)
        )
        # A file's text goes into the box too, where it can be corrected and sent again.
        context["form"] = form = form_class({"table": shown.text, "bonus_included": shown.bonus_included})
        if confirmed:
            with refusals_on(form):
                return _apply(request, acting_user(request), seat.campaign, subject, shown)
        context |= _preview(seat.campaign, subject, shown, request.path)
    except UnreadableTable as refusal:
        context["problems"] = [describe_problem(problem) for problem in refusal.problems[:MOST_PROBLEMS]]
        context["more_problems"] = len(refusal.problems[MOST_PROBLEMS:])
        return page(request, "warriors/importing/import.html", context)
    return (page if confirmed else render)(request, "warriors/importing/import.html", context)


def _preview(campaign: Campaign, subject: Subject, shown: PreviewInput, address: str) -> dict[str, Any]:
    plan: Plan[Any]
    if subject == "weapons":
        plan, columns = plan_weapons(campaign, shown.text, shown.language), WEAPONS.columns
    else:
        plan, columns = plan_warriors(campaign, shown.text, shown.bonus_included), WARRIORS.columns
    return {
        "plan": plan,
        "counts": _counts(plan),
        "entries": [preview_row(step, columns, get_language() or "en") for step in plan.effective_steps],
        "shown": replace(shown, fingerprint=plan.fingerprint).sign(address),
    }


def _apply(
    request: HttpRequest, user: User, campaign: Campaign, subject: Subject, shown: PreviewInput
) -> HttpResponse:
    given: dict[str, Any] = {
        "user": user,
        "campaign": campaign,
        "text": shown.text,
        "fingerprint": shown.fingerprint,
    }
    plan: Plan[Any]
    if subject == "weapons":
        plan = importing.import_weapons(language=shown.language, **given)
    else:
        plan = importing.import_warriors(bonus_included=shown.bonus_included, **given)
    messages.success(request, _("Imported. New: %(new)d. Changed: %(changed)d.") % _counts(plan))
    return redirect("armoury" if subject == "weapons" else "claims", campaign.pk)


def _counts(plan: Plan[Any]) -> dict[str, int]:
    work = plan.effective_steps
    new = sum(not step.target for step in work)
    return {"new": new, "changed": len(work) - new, "same": len(plan.steps) - len(work)}
