"""A warrior's current numbers, and checks of what he can carry."""

from dataclasses import dataclass

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaigns.models import Campaign
from warriors.models import Armour, Injury, Style, Warrior, Weapon
from warriors.rules.body import useless_limbs
from warriors.rules.equipment import Loadout, LoadoutFault
from warriors.rules.sheet import Characteristics, Sheet, after_injuries, base_skill
from warriors.rules.skills import Skill, starting_skills

SLOTS = ("main", "off", "armour")
RETIRED = gettext_lazy("That has been retired from the armoury.")
FAULTS = {
    "two_handed_in_off_hand": gettext_lazy("A two-handed weapon goes in the main hand."),
    "no_hand_free": gettext_lazy("The main weapon takes both hands, so this one must stay empty."),
    "useless_arm": gettext_lazy("That needs an arm which is broken or lost."),
    "armour_too_heavy": gettext_lazy("This campaign does not allow armour so heavy."),
    "anothers_prize": gettext_lazy("That is a prize, which only its winner may carry."),
    "prize_twice": gettext_lazy("There is only one of that prize, and it is in the other hand."),
}


@dataclass(frozen=True)
class Kit:
    """A choice of weapons and armour, as model instances. `pinned` gives the rules' `Loadout`."""

    main: Weapon | None = None
    off: Weapon | None = None
    armour: Armour | None = None

    def pinned(self) -> Loadout:
        return Loadout(
            self.main.pinned() if self.main else None,
            self.off.pinned() if self.off else None,
            self.armour.pinned() if self.armour else None,
        )

    @property
    def items(self) -> list[Weapon | Armour]:
        return [item for item in (self.main, self.off, self.armour) if item]


def kit_of(warrior: Warrior) -> Kit:
    return Kit(warrior.main, warrior.off, warrior.armour)


def injuries_of(warrior: Warrior) -> list[Injury]:
    """The warrior's injuries that have not mended."""
    return [injury for injury in warrior.injuries.all() if injury.weeks != 0] if warrior.pk else []


def skills_of(warrior: Warrior, characteristics: Characteristics) -> dict[Skill, int]:
    return {
        skill: max(0, start + warrior.skill_points.get(skill, 0) + warrior.skill_gains.get(skill, 0))
        for skill, start in starting_skills(characteristics).items()
    }


def sheet_of(warrior: Warrior, kit: Kit | None = None) -> Sheet:
    """The warrior as the rules see him, after injuries, with `kit` or else his own."""
    injuries = tuple(injury.pinned() for injury in injuries_of(warrior))
    now = after_injuries(warrior.characteristics, injuries)
    martial = warrior.campaign.rules.martial_arts
    return Sheet(
        characteristics=now,
        attack=max(0, base_skill("attack", now) + warrior.attack_training),
        defence=max(0, base_skill("defence", now) + warrior.defence_training),
        loadout=(kit or kit_of(warrior)).pinned(),
        injuries=injuries,
        skills=skills_of(warrior, now) if martial else {},
        styles=tuple(style.pinned() for style in warrior.styles.all()) if martial and warrior.pk else (),
    )


def kit_faults(warrior: Warrior, kit: Kit) -> dict[str, LoadoutFault]:
    """By slot, why the warrior cannot carry that item."""
    useless = useless_limbs(injury.pinned() for injury in injuries_of(warrior))
    return kit.pinned().faults(warrior.campaign.rules.heaviest_armour, useless) | prize_faults(
        warrior.pk, kit
    )


def prize_faults(warrior_id: int | None, kit: Kit) -> dict[str, LoadoutFault]:
    """There is only one of a prize, so not even its winner has it in both hands."""
    faults: dict[str, LoadoutFault] = {
        slot: "anothers_prize"
        for slot in SLOTS
        if (item := getattr(kit, slot)) and not item.is_for(warrior_id)
    }
    if kit.off and kit.off.is_prize and kit.off == kit.main:
        faults.setdefault("off", "prize_twice")
    return faults


def check_kit(warrior: Warrior, kit: Kit) -> None:
    """Raise unless the warrior can carry the kit and it is from his campaign."""
    errors = {
        slot: ValidationError(FAULTS[fault], code=fault) for slot, fault in kit_faults(warrior, kit).items()
    }
    for slot in SLOTS:
        if (item := getattr(kit, slot)) and item.campaign_id != warrior.campaign_id:
            errors[slot] = ValidationError(_("That is not in this campaign's armoury."), code="foreign")
    if errors:
        raise ValidationError(errors)


def check_new_kit(warrior: Warrior, kit: Kit) -> None:
    """Check a kit that is being chosen now. A retired item may stay in its slot, but not be newly chosen."""
    check_kit(warrior, kit)
    current = kit_of(warrior) if warrior.pk else Kit()
    errors = {
        slot: ValidationError(RETIRED, code="retired")
        for slot in SLOTS
        if (item := getattr(kit, slot)) and item.retired and item != getattr(current, slot)
    }
    if errors:
        raise ValidationError(errors)


def taught_styles(campaign: Campaign) -> QuerySet[Style]:
    return Style.objects.filter(campaign=campaign, status=Style.Status.ACTIVE)
