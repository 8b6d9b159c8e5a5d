"""Creating warriors and retiring them.

No warrior is ever deleted, so a player's limits never start afresh.
"""

from collections.abc import Mapping, Sequence
from secrets import randbelow
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from campaigns.access.locks import lock_campaign
from campaigns.access.seats import require_not_archived, require_player
from campaigns.accounts.models import User
from campaigns.limits.checks import check_among
from campaigns.models import Campaign
from campaigns.rules.house_rules import CREATION_DICE
from warriors.creation.services.outfitting import check_description, require_name
from warriors.models import Change, Style, Warrior
from warriors.rules import dice
from warriors.rules.body import CHARACTERISTICS
from warriors.rules.learning import MASTERY
from warriors.rules.limits import limits_of
from warriors.rules.sheet import Characteristics, base_skill
from warriors.rules.skills import SKILLS, starting_skills
from warriors.sheets.selectors import rosters
from warriors.sheets.selectors.numbers import Kit, check_kit, check_new_kit, taught_styles
from warriors.sheets.services.changes import (
    lock_own_warrior,
    record_change,
    require_martial,
    require_unengaged,
)


@transaction.atomic
def roll_warrior(*, user: User, campaign: Campaign) -> Warrior:
    """Roll a draft warrior for a player, within the campaign's limits."""
    if _require_room(user, campaign).overdrawn:
        message = _("You have given up more rolls than this campaign allows. A referee can raise the limit.")
        raise ValidationError(message, code="no_rerolls")
    expressions = CREATION_DICE | campaign.rules.creation_dice
    rolls = [roll_trait(trait, expressions[trait]) for trait in CREATION_DICE]
    totals = {roll["trait"]: roll["total"] for roll in rolls}
    warrior = Warrior.objects.create(
        campaign=campaign,
        owner=user,
        origin=Warrior.Origin.ROLLED,
        characteristics={key: max(1, totals[key]) for key in CHARACTERISTICS},
        attack_training=totals["attack"],
        defence_training=totals["defence"],
    )
    record_change(warrior, Change.Kind.ROLLED, actor=user, rolls=rolls)
    return warrior


@transaction.atomic
def type_in_warrior(
    *,
    user: User,
    campaign: Campaign,
    name: str,
    characteristics: Characteristics,
    attack: int,
    defence: int,
    kit: Kit | None = None,
    bonus_included: bool = False,
    description: str = "",
    skills: Mapping[str, int] | None = None,
    styles: Sequence[Style] = (),
    from_arena: bool = False,
) -> Warrior:
    """Create a draft warrior from numbers that the player gives, or that were copied `from_arena`.

    With `bonus_included`, the main weapon's bonuses are taken off, since a fight adds them again.
    """
    _require_room(user, campaign)
    if campaign.arena:
        raise ValidationError(_("Every warrior of the arena is rolled there."), code="arena")
    require_name(name)
    check_description(name, description)
    kit = kit or Kit()
    typed: dict[Any, int] = {**characteristics, "attack": attack, "defence": defence}
    check_numbers({**typed, **(skills or {})})
    if skills or styles:
        require_martial(campaign)
    require_taught(campaign, styles)
    require_mastery_for(styles, skills or {})
    if bonus_included:
        if not kit.main:
            message = _("Choose the weapon whose bonus those numbers include.")
            raise ValidationError({"main": ValidationError(message, code="no_weapon")})
        attack, defence = attack - kit.main.attack, defence - kit.main.defence
        message = _("This is less than the weapon's bonus, so it cannot include it.")
        if errors := {key: message for key, left in (("attack", attack), ("defence", defence)) if left < 0}:
            raise ValidationError(errors)
    warrior = build_warrior(characteristics, attack, defence, kit, campaign=campaign, owner=user, name=name)
    warrior.origin = Warrior.Origin.ARENA if from_arena else Warrior.Origin.TYPED
    warrior.description = description
    check_new_kit(warrior, kit)
    warrior.save()
    included = kit.main.name if kit.main and bonus_included else None
    source: dict[str, Any] = {"from_arena": True} if from_arena else {}
    record_change(warrior, Change.Kind.TYPED, actor=user, values=typed, included=included, **source)
    set_prior_training(warrior, skills or {}, styles)
    return warrior


def make_ready_made(
    *,
    campaign: Campaign,
    owner: User | None,
    name: str,
    characteristics: Characteristics,
    attack: int,
    defence: int,
    main: str | None,
    off: str | None,
    armour: str | None,
    skills: Mapping[str, int] | None = None,
    styles: Sequence[str] = (),
) -> Warrior:
    """Create a warrior who is active at once and outside the limits.

    Equipment and styles are named by their starting keys.
    """
    require_name(name)
    check_description(name, "")
    check_numbers({**characteristics, "attack": attack, "defence": defence, **(skills or {})})
    for field, keys, rows in (
        ("main", [main], campaign.weapons.all()),
        ("off", [off], campaign.weapons.all()),
        ("armour", [armour], campaign.armours.all()),
        ("styles", styles, taught_styles(campaign)),
    ):
        for key in filter(None, keys):
            check_among(field, key, set(rows.values_list("key", flat=True)))
    kit = Kit(
        campaign.weapons.get(key=main) if main else None,
        campaign.weapons.get(key=off) if off else None,
        campaign.armours.get(key=armour) if armour else None,
    )
    warrior = build_warrior(characteristics, attack, defence, kit, campaign=campaign, owner=owner, name=name)
    warrior.origin, warrior.status = Warrior.Origin.READY_MADE, Warrior.Status.ACTIVE
    check_kit(warrior, kit)
    warrior.save()
    record_change(
        warrior, Change.Kind.READY_MADE, values={**characteristics, "attack": attack, "defence": defence}
    )
    set_prior_training(warrior, skills or {}, [taught_styles(campaign).get(key=key) for key in styles])
    return warrior


@transaction.atomic
def retire(*, user: User, warrior: Warrior) -> None:
    """Retire the player's warrior, or discard one who was never approved.

    A rolled warrior who has not fought costs a reroll either way.
    """
    allowance = _lock_allowance(user, warrior.campaign)
    lock_own_warrior(user, warrior)
    require_unengaged(warrior)
    if warrior.untried and not allowance.rerolls_left:
        message = _("You have no rerolls left, so you cannot give up a rolled warrior who has not fought.")
        raise ValidationError(message, code="no_rerolls")
    _retire_or_discard(warrior, actor=user)


@transaction.atomic
def reroll(*, user: User, warrior: Warrior) -> Warrior:
    """Discard a rolled draft, and roll another."""
    retire(user=user, warrior=warrior)
    if warrior.status != Warrior.Status.DISCARDED or not warrior.untried:
        raise ValidationError(_("Only a rolled warrior who is not yet approved can be rolled again."))
    return roll_warrior(user=user, campaign=warrior.campaign)


def retire_all(*, campaign: Campaign, owner: User) -> None:
    """Retire a leaving player's warriors. The caller has the transaction, and has checked permission."""
    own = Warrior.objects.filter(campaign=campaign, owner=owner, status__in=Warrior.LIVING)
    for warrior in own.select_for_update().order_by("pk"):
        _retire_or_discard(warrior, actor=None)


def set_prior_training(warrior: Warrior, skills: Mapping[str, int], styles: Sequence[Style]) -> None:
    """Give a new warrior the skills and styles that he comes with.

    The skills take the place of training points, and one that is left out has its starting value.
    """
    if not (skills or styles):
        return
    starting = starting_skills(warrior.characteristics)
    warrior.skill_gains = {key: skills[key] - starting[key] for key in SKILLS if key in skills}
    warrior.came_trained = bool(skills)
    warrior.save(update_fields=["skill_gains", "came_trained"])
    warrior.styles.set(styles)
    record_change(warrior, Change.Kind.BROUGHT, values=dict(skills), items=[style.name for style in styles])


def _retire_or_discard(warrior: Warrior, *, actor: User | None) -> None:
    record_change(warrior, Change.Kind.DISCARDED if warrior.unapproved else Change.Kind.RETIRED, actor=actor)
    warrior.status = Warrior.Status.DISCARDED if warrior.unapproved else Warrior.Status.RETIRED
    warrior.save(update_fields=["status"])


def _lock_allowance(user: User, campaign: Campaign) -> rosters.Allowance:
    # Two requests at once would both count the same free place, so they queue here.
    lock_campaign(campaign)
    require_player(user, campaign)
    require_not_archived(campaign)
    return rosters.allowance(campaign, user.pk)


def _require_room(user: User, campaign: Campaign) -> rosters.Allowance:
    allowance = _lock_allowance(user, campaign)
    if campaign.practice:
        raise ValidationError(_("Practice duels use ready-made warriors."), code="practice")
    if not allowance.has_room:
        message = _("You already have as many living warriors as this campaign allows, counting drafts.")
        raise ValidationError(message, code="no_room")
    return allowance


def roll_trait(trait: str, text: str) -> dict[str, Any]:
    expression = dice.parse(text)
    faces = [1 + randbelow(sides) for sides in expression.sides]
    return {"trait": trait, "dice": str(expression), "faces": faces, "total": expression.total(faces)}


def require_taught(campaign: Campaign, styles: Sequence[Style]) -> None:
    if not set(styles) <= set(taught_styles(campaign)):
        raise ValidationError({"styles": _("That style is not taught in this campaign.")})


def require_mastery_for(styles: Sequence[Style], skills: Mapping[Any, int]) -> None:
    if styles and skills.get("martial_arts", 0) < MASTERY:
        raise ValidationError(
            {"styles": _("A style needs Martial Arts %(least)d or more.") % {"least": MASTERY}}
        )


def check_numbers(values: dict[Any, int]) -> None:
    for trait in values:
        check_among("skills", trait, (*CREATION_DICE, *SKILLS))
    errors = {}
    for trait in (*CREATION_DICE, *(skill for skill in SKILLS if skill in values)):
        least, most = limits_of(trait)
        if not least <= values.get(trait, -1) <= most:
            errors[trait] = _("Write a number from %(least)d to %(most)d.") % {"least": least, "most": most}
    if errors:
        raise ValidationError(errors)


def build_warrior(
    characteristics: Characteristics, attack: int, defence: int, kit: Kit, **fields: Any
) -> Warrior:
    """An unsaved warrior whose Attack and Defence come to these totals."""
    return Warrior(
        characteristics={key: characteristics[key] for key in CHARACTERISTICS},
        attack_training=attack - base_skill("attack", characteristics),
        defence_training=defence - base_skill("defence", characteristics),
        main=kit.main,
        off=kit.off,
        armour=kit.armour,
        **fields,
    )
