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
    """With no `operator`, it was done by a command."""
    return LogEntry.objects.create(
        operator=operator, by_command=not operator, act=act, person=person, campaign=campaign, note=note
    )


def erase_from_log(user: User) -> None:
    """For an account that is being deleted. Its entries stay, without its name or the reason for a ban."""
    LogEntry.objects.filter(person=user).update(note="")
