"""A player's pages for training points, downtime and requests to study."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from campaigns.access.seats import Seat, visible_seat
from campaigns.accounts.models import User
from campaigns.accounts.signed_in import acting_user
from campaigns.web.edits import Edit
from campaigns.web.pages import back, page, posted, refusals_flashed, refusals_on
from warriors.downtime import selectors as downtime_selectors
from warriors.downtime.forms import DowntimeForm, PointsForm
from warriors.downtime.services.study import answer_pupil, ask_master, attempt_style, practise_alone
from warriors.downtime.services.training import spend_points, train
from warriors.models import Change, Study, Warrior
from warriors.rules import learning
from warriors.sheets import timeline
from warriors.sheets.selectors.history import history_of
from warriors.sheets.selectors.rosters import may_change, visible_warrior

RECENT_ROLLS = 5


def martial_seat(request: HttpRequest, campaign_id: int) -> Seat:
    """The viewer's seat, or 404 if the campaign is for practice or has no martial arts."""
    seat = visible_seat(request.user, campaign_id)
    if seat.campaign.practice or not seat.campaign.rules.martial_arts:
        raise Http404
    return seat


def own_warrior(request: HttpRequest, warrior_id: int) -> tuple[Warrior, Seat]:
    warrior, _seat = visible_warrior(request.user, warrior_id)
    seat = martial_seat(request, warrior.campaign_id)
    if warrior.owner_id != acting_user(request).pk:
        raise PermissionDenied(_("That warrior is not yours."))
    return warrior, seat


@login_required
def points(request: HttpRequest, warrior_id: int) -> HttpResponse:
    user, (warrior, seat) = acting_user(request), own_warrior(request, warrior_id)
    if request.method != "POST" and not may_change(user, warrior, seat):
        return redirect(warrior)
    form = PointsForm(posted(request), warrior=warrior)
    edit = Edit(form)
    if edit.is_valid():
        with refusals_on(form):
            if not spend_points(user=user, warrior=warrior, points=form.points):
                raise ValidationError(_("The points are already shared out like that."))
            messages.success(request, _("Saved."))
            return redirect(warrior)
    return page(
        request,
        "warriors/downtime/points.html",
        {"seat": seat, "warrior": warrior, "points_form": form, "edit": edit},
    )


@login_required
@require_GET
def preview_points(request: HttpRequest, warrior_id: int) -> HttpResponse:
    """The skills that these points would give, without saving them."""
    warrior, _seat = own_warrior(request, warrior_id)
    context = {"tally": PointsForm(request.GET, warrior=warrior).tally()}
    return render(request, "warriors/downtime/points_fields.html#tally", context)


@login_required
def downtime(request: HttpRequest, warrior_id: int) -> HttpResponse:
    user, (warrior, seat) = acting_user(request), own_warrior(request, warrior_id)
    if request.method == "POST":
        with refusals_flashed(request):
            change = _act(
                user, warrior, request.POST.get("do", ""), DowntimeForm(request.POST, warrior=warrior)
            )
            entry = timeline.narrate(change)
            succeeded = change.data.get("gain") or change.data.get("learnt")
            message = " ".join([entry.sentence, *(f"{detail}." for detail in entry.details)])
            messages.add_message(request, messages.SUCCESS if succeeded else messages.INFO, message)
        return redirect("downtime", warrior.pk)
    if warrior.unapproved or not may_change(user, warrior, seat):
        return redirect(warrior)
    unknown = downtime_selectors.unknown_styles(warrior).prefetch_related("adepts")
    rolls = history_of(warrior).filter(kind__in=(Change.Kind.TRAINED, Change.Kind.STUDIED))
    context = {
        "seat": seat,
        "warrior": warrior,
        "week": warrior.weeks_spent + 1,
        "points_left": downtime_selectors.points_left(warrior),
        "drills": downtime_selectors.training_options(warrior),
        "martial_arts": downtime_selectors.martial_arts_skill(warrior),
        "mastery": learning.MASTERY,
        "season": learning.SEASON,
        "chances": [
            min(100, downtime_selectors.learning_target(warrior, n + 1))
            for n in range(len(learning.MULTIPLIERS))
        ],
        "attempts": [
            downtime_selectors.next_attempt(study) for study in downtime_selectors.studies_of(warrior)
        ],
        "schools": [(style, downtime_selectors.masters_of(style)) for style in unknown],
        "taught": {one.style_id for one in downtime_selectors.studies_of(warrior) if one.stands},
        "solitary": downtime_selectors.styles_to_learn_alone(warrior),
        "proposal": downtime_selectors.proposal_of(warrior),
        "recent": [timeline.narrate(change) for change in rolls[:RECENT_ROLLS]],
    }
    return render(request, "warriors/downtime/downtime.html", context)


def _act(user: User, warrior: Warrior, act: str, form: DowntimeForm) -> Change:
    if not form.is_valid():
        raise ValidationError([error for errors in form.errors.as_data().values() for error in errors])
    sent = form.cleaned_data
    style, week = sent["style"], sent["week"] or 0
    match act:
        case "train":
            return train(user=user, warrior=warrior, skill=sent["skill"], week=week)
        case "ask" if style:
            ask_master(
                user=user, warrior=warrior, style=style, master=sent["master"], may_replace=sent["replace"]
            )
            return warrior.history.latest("pk")
        case "attempt" if style:
            return attempt_style(user=user, warrior=warrior, style=style, alone=sent["alone"], week=week)
        case "season" if style:
            return practise_alone(user=user, warrior=warrior, style=style, week=week)
    raise ValidationError(_("That is not a way to spend a week."))


@login_required
@require_POST
def answer_study(request: HttpRequest, study_id: int) -> HttpResponse:
    study = get_object_or_404(Study, pk=study_id)
    martial_seat(request, study.warrior.campaign_id)
    with refusals_flashed(request):
        answer_pupil(user=acting_user(request), study=study, agreed="refuse" not in request.POST)
        messages.success(request, _("%(name)s has your answer.") % {"name": study.warrior})
    return back(request, study.warrior.get_absolute_url())
