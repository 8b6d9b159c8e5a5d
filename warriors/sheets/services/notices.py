"""Notices about a warrior's approval. Each step supersedes the notices of the one before."""

from django.urls import reverse

from campaigns.accounts.models import User
from campaigns.notices.models import Kind
from campaigns.notices.selectors import referees_of
from campaigns.notices.services.notify import Topic, replace_notices
from campaigns.notices.wording import excerpt
from warriors.models import Change, Warrior

VERDICTS: dict[str, Kind] = {Change.Kind.APPROVED: Kind.APPROVED, Change.Kind.SENT_BACK: Kind.SENT_BACK}
LEAVING = (Change.Kind.DISCARDED, Change.Kind.RETIRED)


def announce(warrior: Warrior, kind: str, actor: User | None, note: str) -> None:
    """Update the notices for a change to a sheet. `kind` is that of the history row."""
    if kind == Change.Kind.SUBMITTED:
        calls = [(referee, Kind.SUBMITTED) for referee in referees_of(warrior.campaign)]
    elif kind in VERDICTS:
        calls = [(warrior.owner, VERDICTS[kind])] if warrior.owner and warrior.owner != actor else []
    elif kind in LEAVING:
        calls = []
    else:
        return
    data = {"name": warrior.name, "quote": excerpt(note)}
    path = reverse("warrior", args=[warrior.pk])
    replace_notices(Topic(warrior.campaign, f"warrior:{warrior.pk}", path, lambda: data), calls, actor=actor)
