"""Notices about a warrior: his approval, his loss, and his requests for a master."""

from django.db.models import Q
from django.urls import reverse

from campaigns.accounts.models import User
from campaigns.notices.models import Kind
from campaigns.notices.selectors import referees_of
from campaigns.notices.services.notify import Topic, replace_notices, tell, withdraw_notices
from campaigns.notices.wording import excerpt
from warriors.models import Change, Study, Warrior

VERDICTS: dict[str, Kind] = {Change.Kind.APPROVED: Kind.APPROVED, Change.Kind.SENT_BACK: Kind.SENT_BACK}
LEAVING = (Change.Kind.DISCARDED, Change.Kind.RETIRED)


def announce(warrior: Warrior, kind: str, actor: User | None, note: str) -> None:
    """Update the notices for a change to a sheet. `kind` is that of the history row.

    Each step of a warrior's life supersedes the notices of the one before.
    """
    is_told = warrior.owner_id and actor and warrior.owner_id != actor.pk
    if kind == Change.Kind.SUBMITTED:
        calls = [(referee, Kind.SUBMITTED) for referee in referees_of(warrior.campaign)]
    elif kind in VERDICTS:
        calls = [(warrior.owner, VERDICTS[kind])] if warrior.owner and is_told else []
    elif kind in LEAVING:
        calls = [(warrior.owner, Kind.RETIRED)] if warrior.owner and is_told else []
    else:
        return
    data = {"name": warrior.name, "quote": excerpt(note)}
    path = reverse("warrior", args=[warrior.pk])
    replace_notices(Topic(warrior.campaign, f"warrior:{warrior.pk}", path, lambda: data), calls, actor=actor)


def announce_transfer(warrior: Warrior, former: User | None, actor: User, note: str) -> None:
    data = {"name": warrior.name, "quote": excerpt(note)}
    calls = [(former, Kind.TAKEN_AWAY), (warrior.owner, Kind.GIVEN)]
    topic = Topic(warrior.campaign, f"owner:{warrior.pk}", warrior.get_absolute_url(), lambda: data)
    replace_notices(topic, [(user, kind) for user, kind in calls if user and user != actor])


def announce_status(warrior: Warrior, actor: User) -> None:
    """Tell his player that an import has him dead or retired, or take that back."""
    kinds: dict[str, Kind] = {Warrior.Status.DEAD: Kind.DIED, Warrior.Status.RETIRED: Kind.RETIRED}
    key, path = f"warrior:{warrior.pk}", warrior.get_absolute_url()
    if kind := kinds.get(warrior.status):
        tell([warrior.owner], kind, warrior.campaign, key, path, actor=actor, name=warrior.name)
    else:
        withdraw_notices(key)


def announce_study(study: Study, actor: User | None = None) -> None:
    """Tell the master's player, or else the referees, of a request to study; or the pupil's of the answer."""
    pupil, master = study.warrior, study.master
    kind = Kind.TAUGHT if study.status == Study.Status.AGREED else Kind.NOT_TAUGHT
    users, path = [pupil.owner], reverse("downtime", args=[pupil.pk])
    if study.status == Study.Status.ASKED and master and master.owner:
        kind, users, path = Kind.PUPIL, [master.owner], reverse("home")
    elif study.status == Study.Status.ASKED:
        kind, users, path = Kind.PUPIL, list(referees_of(pupil.campaign)), reverse("desk")
    key = study_key(study.pk)
    tell(users, kind, pupil.campaign, key, path, actor=actor, name=pupil.name, style=lambda: str(study.style))


def study_key(study_id: int) -> str:
    return f"study:{study_id}"


def own_style_key(founder: Warrior) -> str:
    return f"own_style:{founder.pk}"


def update_requests(warrior: Warrior, change: str) -> None:
    """Withdraw the requests that a dead or retired warrior leaves unanswerable. A new player gets his."""
    asked = Study.objects.filter(Q(warrior=warrior) | Q(master=warrior), status=Study.Status.ASKED)
    if change in (Change.Kind.DIED, Change.Kind.RETIRED):
        withdraw_notices(own_style_key(warrior), *(study_key(study.pk) for study in asked))
    else:
        for study in asked.filter(master=warrior, warrior__status=Warrior.Status.ACTIVE):
            announce_study(study)
