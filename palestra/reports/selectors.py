"""Whose queue a report is in. An open one is in exactly one: its campaign's referees', or the operator's."""

from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.shortcuts import get_object_or_404
from django.utils.safestring import SafeString

from campaigns.accounts.models import User
from campaigns.members.selectors import refereed_by
from campaigns.models import Member, Role
from campaigns.notices.selectors import referees_of
from campaigns.prose.pictures import without_pictures
from campaigns.prose.rendering import to_html, to_html_with_secrets
from palestra.reports.models import Report
from palestra.reports.subjects import Subject, still_shown, subject_or_none

MOST_SHOWN = 20


def operators() -> QuerySet[User]:
    return User.objects.filter(is_staff=True, is_active=True).order_by("name_key")


def _referees() -> QuerySet[Member]:
    return Member.objects.filter(campaign=OuterRef("campaign"), role=Role.REFEREE)


def _about_a_referee() -> Exists:
    return Exists(_referees().filter(user=OuterRef("author")))


def _open() -> QuerySet[Report]:
    return Report.objects.filter(closed=False).select_related("campaign", "author", "reporter").order_by("pk")


def reports_for_referee(user: User) -> QuerySet[Report]:
    return _open().filter(~_about_a_referee(), campaign__in=refereed_by(user), for_operator=False)


def reports_for_operator() -> QuerySet[Report]:
    """Those sent to him, and those that their campaign can no longer decide."""
    stranded = ~Exists(_referees().filter(user__is_active=True)) | Q(campaign__archived=True)
    return _open().filter(Q(for_operator=True) | stranded | _about_a_referee())


def report_to_decide(user: User, report_id: int) -> Report:
    """A 404 unless it is open, and in one of this user's queues."""
    his = Q(pk__in=reports_for_referee(user).values("pk"))
    if user.is_staff:
        his |= Q(pk__in=reports_for_operator().values("pk"))
    return get_object_or_404(_open().filter(his), pk=report_id)


def referees_can_decide(subject: Subject) -> bool:
    """Not if it is a referee's own, nor if it would show one of them a secret that is kept from him."""
    campaign = subject.seat.campaign
    referees = list(referees_of(campaign).filter(is_active=True))
    if campaign.archived or not referees or referees_of(campaign).filter(pk=_id(subject.author)).exists():
        return False
    seen = (subject_or_none(referee, subject.kind, subject.key) for referee in referees)
    return all(
        one and (one.is_whole or one.text == subject.text) and set(subject.files) <= set(one.files)
        for one in seen
    )


def may_hide_at_once(subject: Subject) -> bool:
    """A referee needs no report to hide what is not another referee's."""
    campaign = subject.seat.campaign
    if not subject.seat.referees or campaign.archived:
        return False
    return not referees_of(campaign).filter(pk=_id(subject.author)).exists()


def prose_of(reported: Report | Subject) -> SafeString:
    text = without_pictures(reported.text)
    return to_html_with_secrets(text) if reported.has_secrets else to_html(text)


@dataclass(frozen=True)
class ShownReport:
    report: Report
    html: SafeString
    is_gone: bool
    # Where it is, if this viewer can open that anyway.
    address: str


def show_reports(user: User, reports: QuerySet[Report]) -> list[ShownReport]:
    """The oldest of them."""
    shown = []
    for report in reports[:MOST_SHOWN]:
        subject = subject_or_none(user, report.kind, report.key)
        is_gone = not still_shown(report).exists()
        shown.append(ShownReport(report, prose_of(report), is_gone, subject.address if subject else ""))
    return shown


def _id(user: User | None) -> int:
    return user.pk if user else 0
