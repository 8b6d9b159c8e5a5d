"""The operator's decision on a report."""

from django.db import transaction

from campaigns.accounts.models import User
from palestra.operator.log import record
from palestra.operator.models import Act
from palestra.reports.models import Report
from palestra.reports.services import decide_report


@transaction.atomic
def decide_as_operator(*, user: User, report: Report, hide: bool) -> None:
    decide_report(user=user, report=report, hide=hide, as_operator=True)
    record(user, Act.HIDE if hide else Act.DISMISS, person=report.author, campaign=report.campaign)
