"""Creating and outfitting house warriors and beasts.

Any referee may, and they count toward nobody's limits.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from campaigns.access.locks import lock_as_referee
from campaigns.accounts.models import User
from campaigns.limits.checks import check_among, check_range, check_text
from campaigns.models import Campaign
from campaigns.rules.house_rules import CREATION_DICE
from warriors.amending.services import unhurt_values
from warriors.creation.services.outfitting import check_description, require_name
from warriors.creation.services.rolling import (
    build_warrior,
    check_numbers,
    require_mastery_for,
    require_taught,
    roll_trait,
    set_prior_training,
)
from warriors.models import Armour, Change, Style, Warrior, Weapon, labels
from warriors.rules.beasts import BEASTS, HIDE, NATURAL_ARMOUR_POINTS, Nature
from warriors.rules.body import CHARACTERISTICS
from warriors.rules.limits import ITEM_LIMITS, MAX_NAME
from warriors.rules.skills import SKILLS
from warriors.sheets.selectors.numbers import SLOTS, Kit, check_kit, check_new_kit, kit_faults, kit_of
from warriors.sheets.services.changes import lock_warrior, record_change, require_martial, require_unengaged
from warriors.sheets.typed_dice import check_dice

HOUSE_FIELDS: dict[str, Any] = {"house": True, "status": Warrior.Status.ACTIVE}


@transaction.atomic
def type_in(
    *,
    user: User,
    campaign: Campaign,
    name: str,
    values: Mapping[Any, int],
    kit: Kit | None = None,
    nature: Nature | None = None,
    styles: Sequence[Style] = (),
) -> Warrior:
    """Create a house warrior from given numbers.

    `values` has the characteristics, Attack, Defence and any martial skills.
    """
    lock_as_referee(user, campaign)
    require_name(name)
    require_taught(campaign, styles)
    require_mastery_for(styles, values)
    warrior = _make(
        campaign, name, values, _with_natural_items(campaign, kit or Kit(), nature or Nature()), styles
    )
    warrior.beast = bool(nature and nature.weapon)
    warrior.save(update_fields=["beast"])
    record_change(
        warrior, Change.Kind.TYPED, actor=user, values={trait: values[trait] for trait in CREATION_DICE}
    )
    return warrior


def make_opponent(
    *,
    campaign: Campaign,
    name: str,
    values: Mapping[Any, int],
    kit: Kit,
    nature: Nature | None,
    styles: Sequence[Style],
    **looks: Any,
) -> Warrior:
    """Create a house warrior for a campaign with no referee. The caller has its lock."""
    warrior = _make(campaign, name, values, _with_natural_items(campaign, kit, nature or Nature()), styles)
    vars(warrior).update(looks, origin=Warrior.Origin.READY_MADE, beast=bool(nature))
    warrior.save()
    return warrior


@transaction.atomic
def copy(*, user: User, original: Warrior, name: str = "") -> Warrior:
    """Create a house copy of a warrior, with no injuries and no record."""
    campaign = original.campaign
    lock_as_referee(user, campaign)
    if original.unapproved or original.status == Warrior.Status.DISCARDED:
        raise ValidationError({"original": _("Choose one of the options offered.")})
    values, kit = unhurt_values(original), kit_of(original)
    unusable = kit_faults(Warrior(campaign=campaign), kit)
    styles = original.styles.all() if campaign.rules.martial_arts else ()
    kit = replace(kit, **dict.fromkeys(unusable))
    warrior = _make(campaign, name or _unique_name(campaign, str(original)), values, kit, list(styles))
    warrior.origin, warrior.description = Warrior.Origin.READY_MADE, original.description
    warrior.beast, warrior.sex, warrior.manner = original.beast, original.sex, original.manner
    warrior.save(update_fields=["origin", "description", "beast", "sex", "manner"])
    record_change(
        warrior, Change.Kind.READY_MADE, actor=user, values={key: values[key] for key in CREATION_DICE}
    )
    return warrior


@transaction.atomic
def roll(*, user: User, campaign: Campaign, name: str = "", beast: str = "") -> Warrior:
    """Roll a beast or, with no `beast`, a person on the campaign's creation dice."""
    lock_as_referee(user, campaign)
    check_description(name, "")
    check_among("beast", beast, ("", *BEASTS))
    kind = BEASTS[beast] if beast else None
    expressions = kind.dice if kind else CREATION_DICE | campaign.rules.creation_dice
    rolls = [roll_trait(trait, expressions[trait]) for trait in CREATION_DICE]
    totals = {rolled["trait"]: rolled["total"] for rolled in rolls}
    kit = _with_natural_items(campaign, Kit(), kind.nature) if kind else Kit()
    warrior = Warrior.objects.create(
        campaign=campaign,
        name=name or _unique_name(campaign, labels.local(kind.name) if kind else _("Gladiator")),
        origin=Warrior.Origin.ROLLED,
        characteristics={key: max(1, totals[key]) for key in CHARACTERISTICS},
        attack_training=totals["attack"],
        defence_training=totals["defence"],
        main=kit.main,
        armour=kit.armour,
        came_trained=True,
        beast=bool(kind),
        **HOUSE_FIELDS,
    )
    # With no actor, it is not listed among the rolls for the referee's own warriors.
    record_change(warrior, Change.Kind.ROLLED, rolls=rolls)
    return warrior


@transaction.atomic
def outfit(*, user: User, warrior: Warrior, description: str, kit: Kit | None = None) -> None:
    """Change a house warrior's description and kit."""
    lock_as_referee(user, warrior.campaign)
    lock_warrior(warrior)
    if not warrior.house:
        raise PermissionDenied(_("That warrior is not the house's."))
    if not warrior.living:
        raise ValidationError(_("This warrior's story is over, and the sheet cannot change."), code="gone")
    check_description(warrior.name, description)
    warrior.description = description
    if kit and kit != kit_of(warrior):
        require_unengaged(warrior)
        check_new_kit(warrior, kit)
        warrior.main, warrior.off, warrior.armour = kit.main, kit.off, kit.armour
        record_change(warrior, Change.Kind.EQUIPPED, actor=user, items=[item.name for item in kit.items])
    warrior.save(update_fields=["description", *SLOTS])


def _make(
    campaign: Campaign, name: str, values: Mapping[Any, int], kit: Kit, styles: Sequence[Style]
) -> Warrior:
    check_description(name, "")
    check_numbers(dict(values))
    skills: dict[str, int] = {skill: values[skill] for skill in SKILLS if skill in values}
    if skills or styles:
        require_martial(campaign)
    fields = {"campaign": campaign, "name": name, "origin": Warrior.Origin.TYPED, **HOUSE_FIELDS}
    warrior = build_warrior(dict(values), values["attack"], values["defence"], kit, **fields)
    check_kit(warrior, kit)
    warrior.save()
    set_prior_training(warrior, skills, styles)
    return warrior


def _with_natural_items(campaign: Campaign, kit: Kit, nature: Nature) -> Kit:
    """Add a beast's natural weapon and hide to a kit.

    They go in the armoury as retired items, which their bearer keeps and no player can choose.
    """
    check_range("hide", nature.hide, *ITEM_LIMITS["points"])
    if nature.weapon:
        check_text("natural", max(nature.weapon.en, nature.weapon.es, key=len), MAX_NAME, required=True)
        check_dice("damage", nature.damage)
        fields: dict[str, Any] = {"name_en": nature.weapon.en, "name_es": nature.weapon.es}
        fields |= {"campaign": campaign, "retired": True, "natural": True, "damage": nature.damage}
        weapon = Weapon.objects.filter(**fields).first()
        made = weapon or Weapon.objects.create(kind="edged", armour_points=NATURAL_ARMOUR_POINTS, **fields)
        kit = replace(kit, main=made)
    if nature.hide:
        fields = {"name_en": f"{HIDE.en} ({nature.hide})", "name_es": f"{HIDE.es} ({nature.hide})"}
        fields |= {"campaign": campaign, "retired": True, "points": nature.hide, "weight": "light"}
        kit = replace(kit, armour=Armour.objects.filter(**fields).first() or Armour.objects.create(**fields))
    return kit


def _unique_name(campaign: Campaign, name: str) -> str:
    """The name, numbered if it is taken, since namesakes could not be told apart in a thread."""
    taken = set(campaign.warriors.values_list("name", flat=True))
    stem = name.rstrip("0123456789").rstrip()[:50]
    names = (name, *(f"{stem} {n}".strip() for n in range(2, len(taken) + 3)))
    return next(free for free in names if free not in taken)
