"""Submitting a draft warrior, and the referee's approval or return of it."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from campaigns.access.seats import require_not_archived, require_referee
from campaigns.accounts.models import User
from campaigns.prose.fields import check_prose
from warriors.models import Change, Warrior
from warriors.sheets.selectors.history import latest_change
from warriors.sheets.selectors.numbers import check_kit, kit_of
from warriors.sheets.services.changes import lock_own_warrior, lock_warrior, record_change


@transaction.atomic
def submit(*, user: User, warrior: Warrior) -> None:
    lock_own_warrior(user, warrior)
    if warrior.status != Warrior.Status.DRAFT:
        raise ValidationError(_("This warrior has already been submitted."), code="stale")
    if not warrior.name.strip():
        raise ValidationError({"name": _("Give your warrior a name first.")})
    check_kit(warrior, kit_of(warrior))
    # What a referee has sent back goes to a referee again.
    needs_no_review = warrior.campaign.approves_rolled and warrior.origin == Warrior.Origin.ROLLED
    approved = needs_no_review and not warrior.history.filter(kind=Change.Kind.SENT_BACK).exists()
    warrior.status = Warrior.Status.ACTIVE if approved else Warrior.Status.SUBMITTED
    warrior.save(update_fields=["status"])
    if approved:
        record_change(warrior, Change.Kind.APPROVED)
    else:
        record_change(warrior, Change.Kind.SUBMITTED, actor=user)


@transaction.atomic
def approve(*, user: User, warrior: Warrior, note: str = "", seen: int | None = None) -> None:
    """`seen` is the latest row of the warrior's history when the referee looked at him."""
    _review(user, warrior, Warrior.Status.ACTIVE, note)
    if seen is not None and seen != latest_change(warrior):
        message = _("This warrior has changed since you opened the page. Look at him again.")
        raise ValidationError(message, code="stale")
    record_change(warrior, Change.Kind.APPROVED, actor=user, note=note)


@transaction.atomic
def send_back(*, user: User, warrior: Warrior, note: str) -> None:
    _review(user, warrior, Warrior.Status.DRAFT, note)
    if not note.strip():
        raise ValidationError({"note": _("Tell the player what to change.")})
    record_change(warrior, Change.Kind.SENT_BACK, actor=user, note=note)


def _review(user: User, warrior: Warrior, status: Warrior.Status, note: str) -> None:
    lock_warrior(warrior)
    require_referee(user, warrior.campaign)
    require_not_archived(warrior.campaign)
    if warrior.status != Warrior.Status.SUBMITTED:
        raise ValidationError(_("This warrior is no longer waiting for approval."), code="stale")
    check_prose(note)
    warrior.status = status
    warrior.save(update_fields=["status"])
