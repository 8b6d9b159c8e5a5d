"""Applying to a campaign with a copy of an arena sheet. The two warriors go their own ways afterwards."""

import secrets
from contextlib import suppress
from dataclasses import replace

from django.core.exceptions import PermissionDenied, ValidationError
from django.core.files.base import ContentFile
from django.db import transaction
from django.utils.translation import gettext as _
from msgspec.structs import asdict

from campaigns.access.locks import lock_for_management
from campaigns.access.seats import seat_of
from campaigns.accounts.models import User
from campaigns.members.services.joining import ask_to_join
from campaigns.models import Campaign
from palestra.arena.models import Application, Career
from palestra.arena.rules.schools import MARTIAL
from palestra.arena.services.founding import require_open
from warriors.amending.services import unhurt_values
from warriors.creation.services.approval import submit
from warriors.creation.services.rolling import type_in_warrior
from warriors.models import Warrior
from warriors.rules.learning import MASTERY
from warriors.rules.skills import SKILLS
from warriors.sheets.selectors.numbers import Kit, injuries_of, kit_faults, taught_styles


@transaction.atomic
def apply(*, user: User, career: Career, campaign: Campaign, message: str = "") -> Warrior | None:
    """Submit a copy, and return it. A stranger asks to join, and the copy waits for the answer."""
    require_open()
    original = career.warrior
    lock_for_management(campaign)
    original.refresh_from_db()
    if original.owner_id != user.pk:
        raise PermissionDenied(_("That warrior is not yours."))
    if campaign.arena:
        raise ValidationError({"campaign": _("Choose one of the options offered.")})
    _require_active(original)
    if not seat_of(user, campaign).role:
        request = ask_to_join(user=user, campaign=campaign, message=message)
        if request.pk:
            Application.objects.update_or_create(request=request, defaults={"original": original})
            return None
    return _submit_copy(user, original, campaign)


def copy_on_admission(campaign: Campaign, user: User) -> None:
    """If the warrior has died since, or there is no room for him, the player is admitted all the same."""
    waiting = Application.objects.filter(request__campaign=campaign, request__user=user).first()
    if waiting and seat_of(user, campaign).plays:
        with suppress(ValidationError), transaction.atomic():
            _require_active(waiting.original)
            _submit_copy(user, waiting.original, campaign)


def _require_active(warrior: Warrior) -> None:
    if warrior.status != Warrior.Status.ACTIVE:
        raise ValidationError(_("Only an active warrior can apply to a campaign."), code="not_active")


def _submit_copy(user: User, original: Warrior, campaign: Campaign) -> Warrior:
    copies = Application.objects.filter(original=original, copy__campaign=campaign)
    if copies.filter(copy__status__in=Warrior.LIVING).exists():
        raise ValidationError({"campaign": _("%(name)s is in that campaign already.") % {"name": original}})
    values = unhurt_values(original)
    martial = campaign.rules.martial_arts and original.arena_career.school == MARTIAL
    styles = taught_styles(campaign).filter(key__in=original.styles.values("key"))
    copy = type_in_warrior(
        user=user,
        campaign=campaign,
        name=original.name,
        characteristics=original.characteristics,
        attack=values["attack"],
        defence=values["defence"],
        kit=_same_kit(original, campaign),
        description=original.description,
        skills={skill: values[skill] for skill in SKILLS} if martial else None,
        styles=list(styles) if martial and values["martial_arts"] >= MASTERY else (),
        from_arena=True,
    )
    copy.sex, copy.face = original.sex, original.face or original.pk
    if original.portrait:
        with original.portrait.open() as picture:
            copy.portrait.save(f"{secrets.token_hex(12)}.webp", ContentFile(picture.read()), save=False)
    copy.save(update_fields=["sex", "face", "portrait"])
    for injury in injuries_of(original):
        columns = asdict(injury.pinned()) | {"characteristic": injury.characteristic}
        copy.injuries.create(name=injury.name, **columns)
    submit(user=user, warrior=copy)
    Application.objects.create(original=original, copy=copy)
    return copy


def _same_kit(original: Warrior, campaign: Campaign) -> Kit:
    """The campaign's own version of each item, less any that it lacks or forbids."""
    weapons, armours = campaign.weapons.filter(retired=False), campaign.armours.filter(retired=False)
    kit = Kit(
        weapons.filter(key=original.main.key).first() if original.main else None,
        weapons.filter(key=original.off.key).first() if original.off else None,
        armours.filter(key=original.armour.key).first() if original.armour else None,
    )
    return replace(kit, **dict.fromkeys(kit_faults(Warrior(campaign=campaign), kit)))
