"""Stands in for what Django gave a notice while its kind had `choices`."""

from campaigns.notices.models import Notice


def kind_display(notice: Notice) -> str:
    return notice.kind.replace("_", " ").title()
