"""Whose queue a report is in. An open one is in exactly one: its campaign's referees', or the operator's."""

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from campaigns.accounts.models import User
from campaigns.members.selectors import refereed_by
from campaigns.models import Member, Role
from campaigns.notices.selectors import referees_of
from palestra.reports.models import Report
from palestra.reports.subjects import Subject, subject_or_none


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
    """The open reports that were sent to the operator, or that their campaign cannot decide."""
    stranded = ~Exists(_referees().filter(user__is_active=True)) | Q(campaign__archived=True)
    return _open().filter(Q(for_operator=True) | stranded | _about_a_referee())


def readable_report(user: User, report_id: int) -> Report:
    """An open report from one of the user's queues. Any other, or one withheld from him, is a 404."""
    if user.is_staff and (report := reports_for_operator().filter(pk=report_id).first()):
        return report
    report = get_object_or_404(reports_for_referee(user), pk=report_id)
    if is_withheld_from(user, report, subject_or_none(user, report.kind, report.key)):
        raise Http404
    return report


def is_withheld_from(referee: User, report: Report, now: Subject | None) -> bool:
    """A fighter who became a referee after it was sent still reads only his own secrets of that fight."""
    if report.kind != Report.Kind.FIGHT_POST:
        return False
    if now and (now.text == report.text or not report.has_secrets):
        return False
    return referee.combats.filter(house=False, fight__posts=int(report.key)).exists()


def referees_can_decide(subject: Subject) -> bool:
    """Whether the referees may decide a report.

    They may not if a referee wrote its subject, or if it would show one of them a secret that is kept from
    him.
    """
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


def _id(user: User | None) -> int:
    return user.pk if user else 0
