"""Reports as the desk and the operator's page show them."""

from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils.safestring import SafeString

from campaigns.accounts.models import User
from campaigns.prose.pictures import without_pictures
from campaigns.prose.rendering import to_html, to_html_with_secrets
from palestra.reports.models import Report
from palestra.reports.selectors import is_withheld_from
from palestra.reports.subjects import Subject, still_shown, subject_or_none

MOST_SHOWN = 20


def prose_of(reported: Report | Subject) -> SafeString:
    text = without_pictures(reported.text)
    return to_html_with_secrets(text) if reported.has_secrets else to_html(text)


@dataclass(frozen=True)
class ShownReport:
    report: Report
    html: SafeString
    is_gone: bool
    is_withheld: bool
    # Where it is, if this viewer can open that anyway.
    address: str


def show_reports(user: User, reports: QuerySet[Report], *, as_operator: bool = False) -> list[ShownReport]:
    """Prepare the oldest `MOST_SHOWN` of these reports for a page."""
    shown = []
    for report in reports[:MOST_SHOWN]:
        subject = subject_or_none(user, report.kind, report.key)
        is_gone = not still_shown(report).exists()
        is_withheld = not as_operator and is_withheld_from(user, report, subject)
        address = subject.address if subject else ""
        shown.append(ShownReport(report, prose_of(report), is_gone, is_withheld, address))
    return shown
