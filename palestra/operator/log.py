"""Writing to the operators' log."""

from campaigns.accounts.models import User
from campaigns.models import Campaign
from palestra.operator.models import Act, LogEntry


def record(
    operator: User | None,
    act: Act,
    *,
    person: User | None = None,
    campaign: Campaign | None = None,
    note: str = "",
) -> LogEntry:
    """Add an entry to the operator's log. With no `operator`, a command did it."""
    return LogEntry.objects.create(
        operator=operator, by_command=not operator, act=act, person=person, campaign=campaign, note=note
    )


def erase_from_log(user: User) -> None:
    """Take a deleted account's name, and the reason for its ban, out of the log. Its entries stay."""
    LogEntry.objects.filter(person=user).update(note="")
