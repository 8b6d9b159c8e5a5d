"""Adding, editing and retiring stunts and places. A fight that has begun has its own copies."""

import secrets
from collections.abc import Iterable, Mapping
from typing import Any, get_args

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _
from msgspec.structs import asdict

from campaigns.access.locks import lock_as_referee
from campaigns.accounts.models import User
from campaigns.limits.checks import check_among, check_range, check_text
from campaigns.models import Campaign
from combat.models.stunts import MAX_DESCRIPTION, BookEntry, Place, Stunt
from warriors.models import MAX_NAME, labels
from warriors.rules import places, stunts
from warriors.rules.folding import fold

# Every stunt is weighed on every turn, and pinned by every fight.
MAX_IN_USE = 40


def seed_book(*, campaign: Campaign) -> None:
    """Give a campaign the starting stunts and places that it lacks. One whose name is taken is left out."""
    _seed(Stunt, campaign, stunts.STARTING_STUNTS.values())
    _seed(Place, campaign, places.STARTING_PLACES.values())


def _seed(
    model: type[Stunt | Place], campaign: Campaign, starting: Iterable[stunts.Stunt | places.Place]
) -> None:
    known = list(model.objects.filter(campaign=campaign))
    rows: list[Any] = [model(campaign=campaign, **columns_of(one)) for one in starting]
    fresh = [row for row in rows if not any(row.key == one.key or _shared_name(row, one) for one in known)]
    if fresh and sum(not one.retired for one in known) + len(fresh) > MAX_IN_USE:
        message = _("With the starting book there would be more than %(most)d in use. Retire some first.")
        raise ValidationError(message % {"most": MAX_IN_USE})
    model.objects.bulk_create(fresh)


def columns_of(entry: stunts.Stunt | places.Place) -> dict[str, Any]:
    columns = {key: "" if value is None else value for key, value in asdict(entry).items()}
    for field, words in (("name", entry.name), ("description", entry.description)):
        del columns[field]
        columns |= {f"{field}_en": words.en, f"{field}_es": words.es}
    return columns


@transaction.atomic
def adopt_starting_book(*, user: User, campaign: Campaign) -> None:
    lock_as_referee(user, campaign)
    seed_book(campaign=campaign)


@transaction.atomic
def save_entry(*, user: User, entry: Stunt | Place, values: Mapping[str, Any]) -> None:
    """Add an unsaved stunt or place, or edit a saved one."""
    lock_as_referee(user, entry.campaign)
    if entry.pk:
        entry.refresh_from_db()
    else:
        _require_room(entry)
        entry.key = f"own_{secrets.token_hex(4)}"
    editable = {field.name for field in entry._meta.concrete_fields} - {"id", "campaign", "key", "retired"}
    for key, value in values.items():
        check_among("values", key, editable)
        setattr(entry, key, value)
    _check_words(entry)
    limits = stunts.STUNT_LIMITS if isinstance(entry, Stunt) else places.PLACE_LIMITS
    for key, (least, most) in limits.items():
        check_range(key, getattr(entry, key), least, most)
    if isinstance(entry, Stunt):
        _check_terms(entry)
    entry.save()


@transaction.atomic
def set_retired(*, user: User, entry: Stunt | Place, retired: bool) -> None:
    lock_as_referee(user, entry.campaign)
    entry.refresh_from_db()
    if entry.retired and not retired:
        _require_room(entry)
    entry.retired = retired
    entry.save(update_fields=["retired"])


def _require_room(entry: Stunt | Place) -> None:
    if type(entry).objects.filter(campaign=entry.campaign, retired=False).count() >= MAX_IN_USE:
        raise ValidationError(
            _("There are %(most)d in use already. Retire one first.") % {"most": MAX_IN_USE}
        )


def _shared_name(entry: BookEntry, other: BookEntry) -> str:
    """The field in which `entry` has one of the other's names, if any."""
    taken = {fold(other.name_en), fold(other.name_es)} - {""}
    return next((key for key in ("name_es", "name_en") if fold(getattr(entry, key)) in taken), "")


def _check_words(entry: Stunt | Place) -> None:
    if not (entry.name_en or entry.name_es):
        raise ValidationError(_("Give it a name in at least one language."), code="nameless")
    for language in ("en", "es"):
        for field, longest in (("name", MAX_NAME), ("description", MAX_DESCRIPTION)):
            check_text(f"{field}_{language}", getattr(entry, f"{field}_{language}"), longest)
    for other in type(entry).objects.filter(campaign=entry.campaign).exclude(pk=entry.pk):
        if key := _shared_name(entry, other):
            raise ValidationError({key: _("That name is taken. It may be among the retired.")})


def _check_terms(stunt: Stunt) -> None:
    check_among("aim", stunt.aim, ("", *labels.LOCATION))
    for effect in stunt.on_hit:
        check_among("on_hit", effect, get_args(stunts.OnHit))
    if stunt.harmless and (stunt.damage or stunt.ignore_armour or stunt.aim):
        message = _("A stunt that deals no blow cannot add damage, ignore armour or aim.")
        raise ValidationError({"harmless": message})
    pinned = stunt.pinned()
    if pinned == stunts.Stunt(pinned.key, pinned.name, pinned.description):
        raise ValidationError(_("With no terms, this is a plain attack. Give it at least one."))
