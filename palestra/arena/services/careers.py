"""Rolling a warrior for the arena, and what he does between bouts."""

from dataclasses import replace
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from campaigns.access.locks import lock_campaign
from campaigns.access.seats import seat_of
from campaigns.accounts.models import User
from campaigns.limits.checks import check_among
from campaigns.members.services.joining import ask_to_join
from palestra.arena.models import Career
from palestra.arena.rules.schools import FOOTWORK, KITS, MARTIAL, schooled_skills, suggested_name
from palestra.arena.selectors import Climb, careers_of
from palestra.arena.services.founding import MAX_WARRIORS, ensure_arena, require_open
from warriors.creation.services import rolling
from warriors.creation.services.approval import submit
from warriors.creation.services.outfitting import equip, require_name, set_name_and_description
from warriors.downtime.services import training
from warriors.downtime.services.rest import pass_weeks
from warriors.models import Change, Warrior
from warriors.rules.styles import STARTING_STYLES
from warriors.sheets.selectors.numbers import Kit, kit_faults, kit_of, sheet_of
from warriors.sheets.selectors.rosters import allowance
from warriors.sheets.services.changes import lock_own_warrior, record_change, require_unengaged


def lock_career(user: User, career: Career) -> None:
    """Lock the arena, reload the career, and check that its warrior is the user's and alive."""
    require_open()
    warrior = career.warrior
    lock_own_warrior(user, warrior)
    career.refresh_from_db()
    career.warrior = warrior


@transaction.atomic
def roll(*, user: User, school: str, mortal: bool = False) -> Career:
    """Admit the user and roll a draft. If one is waiting already, that is returned."""
    check_among("school", school, KITS)
    arena = ensure_arena()
    lock_campaign(arena)
    if not seat_of(user, arena).role:
        ask_to_join(user=user, campaign=arena)
    if draft := careers_of(user).filter(warrior__status=Warrior.Status.DRAFT).first():
        draft.save(update_fields=["played"])
        return draft
    if not allowance(arena, user.pk).has_room:
        message = _("You can keep %(most)d warriors in the arena. Retire one, on its sheet, to roll another.")
        raise ValidationError(message % {"most": MAX_WARRIORS}, code="no_room")
    return _begin_career(rolling.roll_warrior(user=user, campaign=arena), school, mortal)


@transaction.atomic
def reroll(*, user: User, career: Career) -> Career:
    lock_career(user, career)
    return _begin_career(rolling.reroll(user=user, warrior=career.warrior), career.school, career.mortal)


def _begin_career(warrior: Warrior, school: str, mortal: bool) -> Career:
    warrior.sex = suggested_name(warrior.pk)[0]
    warrior.save(update_fields=["sex"])
    return Career.objects.create(warrior=warrior, school=school, mortal=mortal)


@transaction.atomic
def enter(*, user: User, career: Career, name: str, sex: str, kit: Kit, style: str = "") -> None:
    """Name and equip the draft, who is approved at once. A martial artist gets his schooling and `style`."""
    lock_career(user, career)
    warrior = career.warrior
    if not warrior.unapproved:
        raise ValidationError(_("This warrior has already been submitted."), code="stale")
    require_name(name)
    set_name_and_description(user=user, warrior=warrior, name=name, sex=sex)
    equip(user=user, warrior=warrior, kit=kit)
    if career.school == MARTIAL:
        check_among("style", style, STARTING_STYLES)
        warrior.defence_training += FOOTWORK
        warrior.save(update_fields=["defence_training"])
        skills: dict[Any, int] = {
            **schooled_skills(warrior.characteristics),
            "defence": sheet_of(warrior).defence,
        }
        rolling.set_prior_training(warrior, skills, [warrior.campaign.styles.get(key=style)])
    submit(user=user, warrior=warrior)


@transaction.atomic
def rest(*, user: User, career: Career) -> int:
    """Rest until every injury that can mend has mended, and return the weeks. They give no training."""
    lock_career(user, career)
    warrior = career.warrior
    require_unengaged(warrior)
    if not (weeks := Climb(career).weeks_to_mend):
        raise ValidationError(_("%(name)s has no injury that rest would mend.") % {"name": warrior})
    record_change(warrior, Change.Kind.RESTED, actor=user, weeks=weeks)
    pass_weeks(warrior, weeks)
    training.spend_weeks(warrior, first=warrior.weeks_spent + 1, weeks=weeks)
    take_up_weapons(career)
    career.save()
    return weeks


@transaction.atomic
def train(*, user: User, career: Career, skill: str, week: int) -> Change:
    """Spend a week that a victory gave. `week` is the one offered, so a second tap spends no other."""
    lock_career(user, career)
    change = training.train(user=user, warrior=career.warrior, skill=skill, week=week)
    career.save(update_fields=["played"])
    return change


def take_up_weapons(career: Career) -> None:
    """Give a mended arm its weapon back, unless it has been given another. The caller saves the career."""
    warrior = career.warrior
    for hand, weapon_id in list(career.put_down.items()):
        if not getattr(warrior, hand):
            weapon, kit = warrior.campaign.weapons.get(pk=weapon_id), kit_of(warrior)
            kit = replace(kit, main=weapon) if hand == "main" else replace(kit, off=weapon)
            faults = kit_faults(warrior, kit)
            if "useless_arm" in faults.values():
                continue
            if not faults:
                warrior.main, warrior.off = kit.main, kit.off
                warrior.save(update_fields=[hand])
                record_change(warrior, Change.Kind.EQUIPPED, items=[weapon.name])
        del career.put_down[hand]
