"""Making a report, and closing it. Whoever was reported is never told by whom."""

from collections.abc import Callable
from datetime import timedelta

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns.access.locks import lock_as_referee, lock_campaign, lock_user
from campaigns.access.seats import Viewer
from campaigns.accounts.models import User
from campaigns.limits.checks import check_text
from campaigns.notices.models import Kind
from campaigns.notices.selectors import referees_of
from campaigns.notices.services.notify import tell, tell_from_site, withdraw_notices
from campaigns.prose.secrets import without_name
from palestra.reports import selectors
from palestra.reports.models import MAX_REASON, Report
from palestra.reports.subjects import Subject, hide_subject, subject_or_none, visible_subject

REPORTS_AN_HOUR = 10
# From all who are not signed in, together.
ANONYMOUS_REPORTS_AN_HOUR = 30


def too_many_reports() -> ValidationError:
    return ValidationError(_("Too many reports have been sent. Try again in an hour."), code="too_many")


@transaction.atomic
def send_report(*, user: Viewer, kind: str, key: str, reason: str, to_operator: bool = False) -> Report:
    reporter = user if isinstance(user, User) else None
    if reporter:
        lock_user(reporter)
    lock_campaign(visible_subject(user, kind, key).seat.campaign)
    subject = visible_subject(user, kind, key)
    check_text("reason", reason, MAX_REASON, required=True)
    if reporter and subject.author == reporter:
        raise ValidationError(_("This is your own, so there is nothing to report."), code="own")
    report = _report_of(subject)
    report.reporter, report.reason = reporter, reason
    report.for_operator = to_operator or not selectors.referees_can_decide(subject)
    _check_limits(report)
    report.save()
    _announce(report)
    return report


@transaction.atomic
def hide_at_once(*, user: User, kind: str, key: str) -> None:
    """A referee hides something with no report, which closes any on his desk about it."""
    lock_as_referee(user, visible_subject(user, kind, key).seat.campaign)
    subject = visible_subject(user, kind, key)
    if not selectors.may_hide_at_once(subject):
        raise PermissionDenied(_("Only whoever runs this site can hide what is a referee's."))
    _hide(user, _report_of(subject), by_operator=False)
    _close(user, list(selectors.reports_for_referee(user).filter(kind=kind, key=key)), hidden=True)


@transaction.atomic
def decide_report(*, user: User, report: Report, hide: bool, as_operator: bool = False) -> None:
    """Hiding closes this queue's other reports of the same thing. Those in the other queue stay."""
    lock_campaign(report.campaign)
    if as_operator and not selectors.operators().filter(pk=user.pk).exists():
        raise PermissionDenied(_("Only whoever runs this site can do that."))
    queue = selectors.reports_for_operator() if as_operator else selectors.reports_for_referee(user)
    if not queue.filter(pk=report.pk).exists():
        raise _decided()
    if not hide:
        _close(user, [report], hidden=False)
        return
    _hide(user, report, as_operator)
    same = queue.filter(kind=report.kind, key=report.key)
    is_portrait = report.kind == Report.Kind.PORTRAIT
    _close(user, [one for one in same if not is_portrait or one.files == report.files], hidden=True)


@transaction.atomic
def pass_to_operator(*, user: User, report: Report) -> None:
    lock_as_referee(user, report.campaign)
    if not selectors.reports_for_referee(user).filter(pk=report.pk).exists():
        raise _decided()
    report.for_operator = True
    report.save(update_fields=["for_operator"])
    withdraw_notices(report.topic)
    _announce(report)


def erase_from_reports(user: User, erased: Callable[[str], str]) -> None:
    """Erase a deleted account from the reports. Its own reports, and those about it, go with it."""
    for report in Report.objects.filter(closed=False):
        if user.pk in (report.reporter_id, report.author_id):
            withdraw_notices(report.topic)
            continue
        text = report.text
        if report.has_secrets:
            text = without_name(text, user.username, list(range(text.count("["))))
        Report.objects.filter(pk=report.pk, closed=False).update(
            text=erased(text), reason=erased(report.reason)
        )


def _decided() -> ValidationError:
    return ValidationError(_("That report no longer waits for you."), code="decided")


def _report_of(subject: Subject) -> Report:
    return Report(
        campaign=subject.seat.campaign,
        kind=subject.kind,
        key=subject.key,
        author=subject.author,
        text=subject.text,
        has_secrets=subject.has_secrets,
        files=subject.files,
    )


def _check_limits(report: Report) -> None:
    his = Report.objects.filter(reporter=report.reporter)
    same = his.filter(closed=False, kind=report.kind, key=report.key, for_operator=report.for_operator)
    if any((one.text, one.files) == (report.text, report.files) for one in same):
        raise ValidationError(_("This has already been reported, and waits for a decision."), code="repeated")
    limit = REPORTS_AN_HOUR if report.reporter else ANONYMOUS_REPORTS_AN_HOUR
    if his.filter(created__gt=timezone.now() - timedelta(hours=1)).count() >= limit:
        raise too_many_reports()


def _announce(report: Report) -> None:
    """The notice quotes nothing, since it may be mailed."""
    campaign, anchor = report.campaign, f"#report-{report.pk}"
    if report.for_operator:
        path = reverse("operator_reports") + anchor
        tell_from_site(selectors.operators(), Kind.SITE_REPORT, report.topic, path, name=campaign.name)
    else:
        path = reverse("desk") + anchor
        tell(referees_of(campaign), Kind.REPORT, campaign, report.topic, path, name=campaign.name)


def _hide(user: User, report: Report, by_operator: bool) -> None:
    his = subject_or_none(report.author, report.kind, report.key) if report.author else None
    if hide_subject(report):
        topic = f"hidden:{report.kind}:{report.key[:18]}"
        # A warrior's next portrait may be hidden too.
        withdraw_notices(topic)
        tell(
            [report.author],
            Kind.HIDDEN,
            report.campaign,
            topic,
            his.address_once_hidden if his else report.campaign.get_absolute_url(),
            actor=user,
            name=lambda: str(Report.Kind(report.kind).label),
            news=lambda: _("Whoever runs this site hid it.") if by_operator else _("A referee hid it."),
        )


def _close(user: User, reports: list[Report], hidden: bool) -> None:
    for report in reports:
        Report.objects.filter(pk=report.pk).update(closed=True, text="", reason="", files=[])
        withdraw_notices(report.topic)
        if report.reporter and report.reporter != user:
            kind = Kind.REPORT_UPHELD if hidden else Kind.REPORT_CLOSED
            tell_from_site([report.reporter], kind, report.topic, reverse("inbox"), name=report.campaign.name)
