"""The arena's own page: the player's warrior, the next step and the ladder."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import ngettext

from campaigns.accounts.models import User
from campaigns.accounts.signed_in import acting_user
from campaigns.web.pages import refusals_on
from combat.models import Fight
from palestra.arena.forms import CareerForm, EnterForm, StepForm
from palestra.arena.models import Career
from palestra.arena.rules.ladder import LADDER
from palestra.arena.selectors import (
    APPLY,
    ENTER,
    FIGHT,
    REROLL,
    REST,
    ROLL,
    TRAIN,
    Climb,
    open_fight_of,
    place_of,
)
from palestra.arena.services import bouts, careers
from palestra.arena.services.founding import MAX_WARRIORS
from palestra.arena.views.visits import arena_page, chosen_career, in_the_arena, own_careers
from warriors.models import Change
from warriors.sheets.selectors.rosters import allowance
from warriors.sheets.timeline import narrate


@in_the_arena
def ladder(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _page(request)
    user, step = acting_user(request), request.POST.get("step", ROLL)
    career = None if step == ROLL else chosen_career(request, own_careers(request))
    form: BaseForm
    if not career:
        form = CareerForm(request.POST)
    else:
        form = EnterForm(request.POST, career) if step == ENTER else StepForm(request.POST)
    if form.is_valid():
        with refusals_on(form):
            if not career:
                return redirect(careers.roll(user=user, **form.cleaned_data))
            if isinstance(form, EnterForm):
                return redirect(_enter(user, career, form))
            return redirect(_take_step(request, career, **form.cleaned_data))
    return _page(request, form)


@transaction.atomic
def _enter(user: User, career: Career, form: EnterForm) -> Fight:
    """A second tap finds the warrior entered already, and goes on to the same bout."""
    careers.lock_career(user, career)
    if career.warrior.unapproved:
        name, sex = form.cleaned_data["name"], form.cleaned_data["sex"]
        careers.enter(user=user, career=career, name=name, sex=sex, kit=form.kit, style=form.style)
    return bouts.begin_bout(user=user, career=career, rung=1, fought=0)


def _take_step(
    request: HttpRequest,
    career: Career,
    step: str,
    rung: int | None,
    fought: int | None,
    week: int | None,
    skill: str,
) -> Career | Fight | str:
    """Return where it leads."""
    user, warrior = acting_user(request), career.warrior
    if step == FIGHT:
        return bouts.begin_bout(user=user, career=career, rung=rung or 0, fought=fought)
    if step == REROLL:
        return careers.reroll(user=user, career=career)
    if step == APPLY:
        return reverse("arena_apply", query={"warrior": career.pk})
    if step == REST:
        weeks = careers.rest(user=user, career=career)
        said = ngettext(
            "%(name)s rests for a week, and mends.", "%(name)s rests for %(weeks)d weeks, and mends.", weeks
        )
        messages.success(request, said % {"name": warrior, "weeks": weeks})
    elif step == TRAIN:
        change = careers.train(user=user, career=career, skill=skill, week=week or 0)
        line = narrate(change)
        level = messages.SUCCESS if change.data["gain"] else messages.INFO
        messages.add_message(request, level, f"{line.sentence} ({' · '.join(line.details)})")
    return open_fight_of(warrior) or career


def _page(request: HttpRequest, refused: BaseForm | None = None) -> HttpResponse:
    own = own_careers(request)
    living = [one for one in own if one.warrior.living]
    another = isinstance(refused, CareerForm) or ("new" in request.GET and not refused)
    career = None if another else chosen_career(request, own)
    climb = Climb(career) if career else None
    step = climb.step if climb else ROLL
    context: dict[str, Any] = {
        "climb": climb,
        "step": step,
        "ladder": LADDER,
        "climbed": career.rung if career else 0,
        "place": place_of(career) if career else None,
        "others": [one for one in living if one != career],
        "may_roll": len(living) < MAX_WARRIORS,
    }
    if step == ROLL:
        context["form"] = refused if isinstance(refused, CareerForm) else CareerForm()
    elif step == ENTER and career:
        warrior = career.warrior
        context["form"] = refused if isinstance(refused, EnterForm) else EnterForm(None, career)
        context["roll"] = warrior.history.filter(kind=Change.Kind.ROLLED).first()
        context["rerolls"] = allowance(warrior.campaign, warrior.owner_id).rerolls_left
    if refused:
        drawn = refused is context.get("form")
        context["refusals"] = (
            refused.non_field_errors() if drawn else [e for es in refused.errors.values() for e in es]
        )
    return arena_page(request, "ladder", context)
