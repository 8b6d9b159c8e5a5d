"""Learning a style, from a master or alone. Every study is written under its pupil's lock."""

from typing import Any

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from campaigns.access.seats import require_not_archived, require_player, require_referee
from campaigns.accounts.models import User
from campaigns.notices.services.notify import withdraw_notices
from warriors.downtime import selectors as downtime
from warriors.downtime.selectors import study_requests_for
from warriors.downtime.services.training import lock_for_downtime, require_week, spend_weeks
from warriors.models import Change, Study, Style, Warrior
from warriors.rules.learning import MASTERY, SEASON
from warriors.sheets.selectors.numbers import taught_styles
from warriors.sheets.services.changes import lock_warrior, record_change, require_martial, roll_die
from warriors.sheets.services.notices import announce_study, study_key


@transaction.atomic
def ask_master(
    *, user: User, warrior: Warrior, style: Style, master: Warrior | None, may_replace: bool = True
) -> Study:
    """Ask a master to teach a style.

    With no `master`, the referee is asked to provide one. A change of master keeps the weeks studied.
    Unless `may_replace`, a master who has agreed or has yet to answer is not dropped.
    """
    _lock_pupil(user, warrior, style)
    if master and master not in downtime.masters_of(style):
        raise ValidationError(_("A master must be a living warrior who knows the style."), code="no_master")
    study, new = warrior.studies.get_or_create(style=style, alone=False)
    if not new and study.master == master and study.status != Study.Status.REFUSED:
        raise ValidationError(_("You have already asked that master."), code="stale")
    if not new and not may_replace and study.stands:
        message = _("Another master has been asked for this style. Use “Change master” to let him go.")
        raise ValidationError(message, code="has_master")
    study.master, study.status = master, Study.Status.ASKED
    study.save()
    record_change(
        warrior, Change.Kind.ASKED, actor=user, style=style.name, master=master.name if master else ""
    )
    if study_requests_for(user).filter(pk=study.pk).exists():
        answer_pupil(user=user, study=study, agreed=True)
    else:
        announce_study(study, user)
    return study


@transaction.atomic
def answer_pupil(*, user: User, study: Study, agreed: bool) -> None:
    """Accept or refuse a request to study."""
    warrior = study.warrior
    lock_warrior(warrior)
    stale = ValidationError(_("That request is no longer waiting for an answer."), code="stale")
    if not (current := warrior.studies.filter(pk=study.pk).first()):
        raise stale
    if not (current.master and current.master.owner_id):
        require_referee(user, warrior.campaign)
    elif current.master.owner_id != user.pk:
        raise PermissionDenied(_("Only the master's player can answer that."))
    require_player(user, warrior.campaign)
    require_not_archived(warrior.campaign)
    require_martial(warrior.campaign)
    if not study_requests_for(user).filter(pk=study.pk).exists():
        raise stale
    study.status = Study.Status.AGREED if agreed else Study.Status.REFUSED
    study.save(update_fields=["status"])
    record_change(warrior, Change.Kind.ANSWERED, actor=user, style=current.style.name, agreed=agreed)
    announce_study(study, user)


@transaction.atomic
def attempt_style(*, user: User, warrior: Warrior, style: Style, alone: bool, week: int) -> Change:
    """Make the next roll of a study: after a week with the master, or else as that week's retry."""
    _lock_pupil(user, warrior, style)
    if not (study := warrior.studies.filter(style=style, alone=alone).first()):
        raise ValidationError(_("This warrior is not studying that style."), code="no_study")
    attempt = downtime.next_attempt(study)
    if attempt.retry:
        require_week(week, attempt.week)
        if not attempt.has_time:
            raise ValidationError(_("That week has not come yet."), code="no_weeks")
    elif attempt.has_master:
        spend_weeks(warrior, first=week)
    else:
        raise ValidationError(_("No living master has agreed to teach that style."), code="no_master")
    study.lessons, study.last_week = attempt.lessons, week
    return _roll_to_learn(user, study, "retry" if attempt.retry else "lesson")


@transaction.atomic
def practise_alone(*, user: User, warrior: Warrior, style: Style, week: int) -> Change:
    """Spend a season on a style with no master, and roll to learn it."""
    _lock_pupil(user, warrior, style)
    spend_weeks(warrior, first=week, weeks=SEASON)
    if style not in downtime.styles_to_learn_alone(warrior):
        message = _("A season alone is for one of the nine styles or your own, and only once for each.")
        raise ValidationError(message, code="needs_master")
    study = Study(warrior=warrior, style=style, alone=True, status=Study.Status.AGREED)
    study.lessons, study.last_week = 1, warrior.weeks_spent
    return _roll_to_learn(user, study, "season")


def require_mastery(warrior: Warrior) -> None:
    if downtime.martial_arts_skill(warrior) < MASTERY:
        message = _("A style needs Martial Arts %(least)d or more.") % {"least": MASTERY}
        raise ValidationError(message, code="no_mastery")


def _lock_pupil(user: User, warrior: Warrior, style: Style) -> None:
    lock_for_downtime(user, warrior)
    require_mastery(warrior)
    if not taught_styles(warrior.campaign).select_for_update().filter(pk=style.pk).first():
        raise ValidationError(_("That style is not taught in this campaign."), code="unknown_style")
    if warrior.styles.filter(pk=style.pk).exists():
        raise ValidationError(_("This warrior already knows that style."), code="known")


def _roll_to_learn(user: User, study: Study, how: str) -> Change:
    warrior, style = study.warrior, study.style
    target, face = downtime.learning_target(warrior, study.lessons), roll_die(100)
    if learnt := face <= target:
        warrior.styles.add(style)
        for learnt_study in warrior.studies.filter(style=style):
            withdraw_notices(study_key(learnt_study.pk))
            learnt_study.delete()
    else:
        study.save()
    facts: dict[str, Any] = {
        "how": how,
        "lessons": study.lessons,
        "target": target,
        "face": face,
        "learnt": learnt,
    }
    return record_change(warrior, Change.Kind.STUDIED, actor=user, style=style.name, **facts)
