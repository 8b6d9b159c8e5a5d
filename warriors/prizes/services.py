"""Awarding and promising prizes, and taking them back.

`give_promised`, `take_back` and `discard` are for a caller that holds the campaign's lock.
"""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import RestrictedError
from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns.access.locks import lock_as_referee
from campaigns.accounts.models import User
from campaigns.limits.checks import check_among, check_text
from campaigns.models import Campaign
from campaigns.notices.models import Kind
from campaigns.notices.services.notify import tell
from campaigns.prose.fields import check_prose
from warriors.armoury.selectors import allowed_armour_classes
from warriors.armoury.services import save_item, unequip_unusable
from warriors.models import MAX_NAME, Armour, Change, Prize, Warrior, Weapon, labels
from warriors.models.prizes import MAX_REASON
from warriors.prizes.selectors import fights_of, may_win_prizes
from warriors.rules.words import Words
from warriors.sheets.services.changes import lock_warrior, record_change

MAX_PROMISED = 5


@dataclass(frozen=True)
class NewItem:
    """A weapon or an armour to be made, with the `values` that the armoury's `save_item` takes."""

    model: type[Weapon] | type[Armour]
    values: Mapping[str, Any]


@transaction.atomic
def award(
    *, user: User, warrior: Warrior, what: Words | NewItem, reason: str = "", fight_id: int | None = None
) -> Prize:
    """Give a title or an item. If it is for a fight, annulling that fight takes it back."""
    lock_as_referee(user, warrior.campaign)
    lock_warrior(warrior)
    if not may_win_prizes(warrior):
        raise ValidationError(_("Only an approved warrior can win a prize."))
    check_text("reason", reason, MAX_REASON)
    check_prose(reason)
    check_among("fight", fight_id, (None, *fights_of(warrior)))
    if isinstance(what, Words) and _held_title(warrior, what):
        raise ValidationError(_("%(name)s has that title already.") % {"name": warrior})
    prize = _make(user, warrior.campaign, what, reason=reason, fight_id=fight_id)
    _hand_over(prize, warrior, user)
    return prize


@transaction.atomic
def award_title(
    *, warrior: Warrior, title: Words, fight_id: int | None = None, quietly: bool = False
) -> Prize:
    """Give a title with no referee. It takes the lock itself, and a title that he has is not given again.

    A caller that shows the title to his player gives it `quietly`, with no notice.
    """
    lock_warrior(warrior)
    if held := _held_title(warrior, title):
        return held
    prize = _make_title(warrior.campaign, title, fight_id=fight_id)
    _hand_over(prize, warrior, quietly=quietly)
    return prize


@transaction.atomic
def promise(*, user: User, campaign: Campaign, what: Words | NewItem, **contest: int) -> Prize:
    """`contest` is a `tournament_id` or a `season_number`, which the caller has found to be still open."""
    lock_as_referee(user, campaign)
    promised = list(campaign.prizes.filter(**contest))
    if len(promised) >= MAX_PROMISED:
        raise ValidationError(_("No more than %(limit)d prizes can be promised.") % {"limit": MAX_PROMISED})
    if any(one.name == what for one in promised):
        raise ValidationError(_("That title is promised already."))
    return _make(user, campaign, what, **contest)


@transaction.atomic
def withdraw(*, user: User, prize: Prize) -> None:
    """Take a prize from its winner, or withdraw its promise. A second time does nothing."""
    lock_as_referee(user, prize.campaign)
    discard(Prize.objects.filter(pk=prize.pk), user)


def give_promised(warrior: Warrior, **contest: int) -> None:
    for prize in warrior.campaign.prizes.filter(warrior=None, **contest):
        _hand_over(prize, warrior)


def take_back(prizes: Iterable[Prize], actor: User | None = None) -> None:
    """Take back won prizes, and promise them again.

    A fight under way keeps its copy of a weapon or an armour.
    """
    for prize in prizes:
        if not (warrior := prize.warrior):
            continue
        record_change(warrior, Change.Kind.STRIPPED, actor=actor, prize=prize.name)
        _set_winner(prize, None)
        if prize.item:
            unequip_unusable(actor, prize.item)
        _announce(Kind.PRIZE_LOST, prize, warrior, actor)


def discard(prizes: Iterable[Prize], actor: User | None = None) -> None:
    """Take them back for good. An item that a fight's terms name is kept for it, and nobody can carry it."""
    for prize in prizes:
        take_back([prize], actor)
        item = prize.item
        prize.delete()
        if item:
            with suppress(RestrictedError):
                item.delete()


def _held_title(warrior: Warrior, title: Words) -> Prize | None:
    return warrior.prizes.filter(title_en=title.en, title_es=title.es, weapon=None, armour=None).first()


def _make(user: User, campaign: Campaign, what: Words | NewItem, **cause: Any) -> Prize:
    if isinstance(what, Words):
        return _make_title(campaign, what, **cause)
    item = what.model(campaign=campaign, is_prize=True)
    save_item(user=user, item=item, values=what.values)
    if isinstance(item, Weapon):
        return campaign.prizes.create(weapon=item, **cause)
    if item.weight not in allowed_armour_classes(campaign):
        raise ValidationError({"weight": _("This campaign does not allow armour so heavy.")})
    return campaign.prizes.create(armour=item, **cause)


def _make_title(campaign: Campaign, title: Words, **cause: Any) -> Prize:
    if not (title.en.strip() or title.es.strip()):
        raise ValidationError(_("Give it a name in at least one language."), code="nameless")
    check_text("name_en", title.en, MAX_NAME)
    check_text("name_es", title.es, MAX_NAME)
    return campaign.prizes.create(title_en=title.en, title_es=title.es, **cause)


def _hand_over(prize: Prize, warrior: Warrior, actor: User | None = None, *, quietly: bool = False) -> None:
    _set_winner(prize, warrior)
    record_change(
        warrior,
        Change.Kind.AWARDED,
        actor=actor,
        fight_id=prize.fight_id,
        note=prize.reason,
        prize=prize.name,
    )
    if not quietly:
        _announce(Kind.PRIZE, prize, warrior, actor)


def _set_winner(prize: Prize, warrior: Warrior | None) -> None:
    prize.warrior, prize.awarded = warrior, timezone.now() if warrior else None
    prize.save()
    if item := prize.item:
        item.winner = warrior
        item.save(update_fields=["winner"])


def _announce(kind: Kind, prize: Prize, warrior: Warrior, actor: User | None) -> None:
    where = warrior.campaign, f"prize:{prize.pk}", warrior.get_absolute_url()
    tell(
        [warrior.owner], kind, *where, actor=actor, name=warrior.name, prize=lambda: labels.local(prize.name)
    )
