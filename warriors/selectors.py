"""Reading warriors. Whoever may see a campaign may see all of its warriors, and every roll behind them."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaigns.access import Seat, Viewer, visible_seat
from campaigns.accounts.models import User
from campaigns.models import Campaign, Member, Role
from warriors.models import Armour, Change, Claim, Injury, Study, Style, Warrior, Weapon
from warriors.rules.body import useless_limbs
from warriors.rules.equipment import ARMOUR_CLASSES, Loadout, LoadoutFault
from warriors.rules.sheet import Characteristics, Sheet, after_injuries, base_skill
from warriors.rules.skills import Skill, starting_skills

SLOTS = ("main", "off", "armour")
RETIRED = gettext_lazy("That has been retired from the armoury.")
FAULTS = {
    "two_handed_in_off_hand": gettext_lazy("A two-handed weapon goes in the main hand."),
    "no_hand_free": gettext_lazy("The main weapon takes both hands, so this one must stay empty."),
    "useless_arm": gettext_lazy("That needs an arm which is broken or lost."),
    "armour_too_heavy": gettext_lazy("This campaign does not allow armour so heavy."),
}


@dataclass(frozen=True)
class Kit:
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


@dataclass(frozen=True)
class Allowance:
    """What one player has used of a campaign's limits. `rerolls` counts the untried warriors he gave up."""

    campaign: Campaign
    living: int
    rerolls: int

    @property
    def has_room(self) -> bool:
        return self.living < self.campaign.max_living_warriors

    @property
    def rerolls_left(self) -> int:
        return max(0, self.campaign.max_rerolls - self.rerolls)

    @property
    def overdrawn(self) -> bool:
        """Leaving a campaign gives up warriors whether or not there are rerolls to pay for them."""
        return self.rerolls > self.campaign.max_rerolls


def kit_of(warrior: Warrior) -> Kit:
    return Kit(warrior.main, warrior.off, warrior.armour)


def injuries_of(warrior: Warrior) -> list[Injury]:
    """The ones that have not mended."""
    return [injury for injury in warrior.injuries.all() if injury.weeks != 0] if warrior.pk else []


def skills_of(warrior: Warrior, characteristics: Characteristics) -> dict[Skill, int]:
    return {
        skill: max(0, start + warrior.skill_points.get(skill, 0) + warrior.skill_gains.get(skill, 0))
        for skill, start in starting_skills(characteristics).items()
    }


def sheet_of(warrior: Warrior, kit: Kit | None = None) -> Sheet:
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
    useless = useless_limbs(injury.pinned() for injury in injuries_of(warrior))
    return kit.pinned().faults(warrior.campaign.rules.heaviest_armour, useless)


def check_kit(warrior: Warrior, kit: Kit) -> None:
    errors = {
        slot: ValidationError(FAULTS[fault], code=fault) for slot, fault in kit_faults(warrior, kit).items()
    }
    for slot in SLOTS:
        if (item := getattr(kit, slot)) and item.campaign_id != warrior.campaign_id:
            errors[slot] = ValidationError(_("That is not in this campaign's armoury."), code="foreign")
    if errors:
        raise ValidationError(errors)


def check_choice(warrior: Warrior, kit: Kit) -> None:
    """For a kit that is being chosen now. A retired item may stay where it is, but not be taken up."""
    check_kit(warrior, kit)
    held = kit_of(warrior) if warrior.pk else Kit()
    errors = {
        slot: ValidationError(RETIRED, code="retired")
        for slot in SLOTS
        if (item := getattr(kit, slot)) and item.retired and item != getattr(held, slot)
    }
    if errors:
        raise ValidationError(errors)


def _warriors() -> QuerySet[Warrior]:
    rows = Warrior.objects.select_related("campaign", "owner", *SLOTS).prefetch_related("injuries", "styles")
    return rows.order_by("name", "pk")


def visible_warrior(viewer: Viewer, warrior_id: int) -> tuple[Warrior, Seat]:
    warrior = get_object_or_404(_warriors(), pk=warrior_id)
    return warrior, visible_seat(viewer, warrior.campaign)


def everyone(campaign: Campaign) -> QuerySet[Warrior]:
    """Drafts and discarded rolls too."""
    return _warriors().filter(campaign=campaign)


def roster(campaign: Campaign) -> QuerySet[Warrior]:
    """The active warriors, best record first."""
    active = everyone(campaign).filter(status=Warrior.Status.ACTIVE)
    return active.order_by("-wins", "losses", "name", "pk")


def available(campaign: Campaign) -> QuerySet[Warrior]:
    return everyone(campaign).filter(status=Warrior.Status.ACTIVE, engaged=False)


def warriors_of(user: User) -> QuerySet[Warrior]:
    return _warriors().filter(owner=user, status__in=Warrior.LIVING, campaign__practice=False)


def awaiting_approval(campaigns: Iterable[Campaign]) -> QuerySet[Warrior]:
    submitted = _warriors().filter(campaign__in=campaigns, status=Warrior.Status.SUBMITTED)
    return submitted.filter(campaign__archived=False).order_by("pk")


def allowance(campaign: Campaign, owner_id: int | None) -> Allowance:
    own = Warrior.objects.filter(campaign=campaign, owner=owner_id) if owner_id else Warrior.objects.none()
    given_up = (Warrior.Status.DISCARDED, Warrior.Status.RETIRED)
    return Allowance(
        campaign,
        living=sum(warrior.living for warrior in own),
        rerolls=sum(warrior.untried and warrior.status in given_up for warrior in own),
    )


def rolls_of(campaign: Campaign, owner: User) -> QuerySet[Change]:
    """Every warrior that a player has rolled here, newest first, with the dice."""
    rolls = Change.objects.filter(kind=Change.Kind.ROLLED, warrior__campaign=campaign, actor=owner)
    return rolls.select_related("warrior").order_by("-pk")


def other_rolls(warrior: Warrior) -> list[Change]:
    """The rest of his player's rolls, so that a lucky one can be seen among them."""
    if not warrior.owner or warrior.origin != Warrior.Origin.ROLLED:
        return []
    return list(rolls_of(warrior.campaign, warrior.owner).exclude(warrior=warrior))


def sent_back(warrior: Warrior) -> Change | None:
    """The referee's last word on a draft."""
    if warrior.status != Warrior.Status.DRAFT:
        return None
    return history_of(warrior).filter(kind=Change.Kind.SENT_BACK).first()


def may_change(viewer: Viewer, warrior: Warrior, seat: Seat) -> bool:
    return seat.plays and warrior.owner_id == viewer.pk and warrior.living and not seat.campaign.archived


def history_of(warrior: Warrior) -> QuerySet[Change]:
    hidden = () if warrior.campaign.rules.martial_arts else Change.MARTIAL
    return warrior.history.exclude(kind__in=hidden).select_related("actor").order_by("-pk")


def players(campaign: Campaign) -> QuerySet[User]:
    """Those who may own a warrior."""
    seats = Member.objects.filter(campaign=campaign, role__in=(Role.REFEREE, Role.PLAYER))
    return User.objects.filter(pk__in=seats.values("user")).order_by("username")


def unclaimed(campaign: Campaign) -> list[tuple[Warrior, Claim | None]]:
    """Each with his link, which is for referees' eyes only. The active come first."""
    ownerless = (
        everyone(campaign).filter(owner=None).select_related("claim").order_by("status", "search_name")
    )
    return [(warrior, getattr(warrior, "claim", None)) for warrior in ownerless if warrior.unclaimed]


def claim_by_token(token: str) -> Claim | None:
    """Only one that still works."""
    working = Claim.objects.filter(
        warrior__owner=None, warrior__house=False, warrior__campaign__archived=False
    )
    return working.select_related("warrior__campaign").filter(token=token).first()


def weapons(campaign: Campaign, keeping: int | None = None) -> QuerySet[Weapon]:
    """Those that can be chosen, with the one that is already in hand even if it is retired."""
    return Weapon.objects.filter(Q(retired=False) | Q(pk=keeping), campaign=campaign)


def armours(campaign: Campaign, keeping: int | None = None) -> QuerySet[Armour]:
    return Armour.objects.filter(Q(retired=False) | Q(pk=keeping), campaign=campaign)


def retired(rack: type[Weapon] | type[Armour], campaign: Campaign) -> list[Weapon | Armour]:
    return list(rack.objects.filter(campaign=campaign, retired=True))


def item_in(rack: type[Weapon] | type[Armour], campaign: Campaign, item_id: int) -> Weapon | Armour:
    item = get_object_or_404(rack, campaign=campaign, pk=item_id)
    assert isinstance(item, Weapon | Armour)
    return item


def bearers(item: Weapon | Armour) -> QuerySet[Warrior]:
    carrying = Q(armour=item) if isinstance(item, Armour) else Q(main=item) | Q(off=item)
    return Warrior.objects.filter(carrying, status__in=Warrior.LIVING).order_by("pk")


def allowed_armour_classes(campaign: Campaign) -> tuple[str, ...]:
    return ARMOUR_CLASSES[: ARMOUR_CLASSES.index(campaign.rules.heaviest_armour) + 1]


def taught_styles(campaign: Campaign) -> QuerySet[Style]:
    return Style.objects.filter(campaign=campaign, status=Style.Status.ACTIVE)


def approved_styles(campaign: Campaign) -> QuerySet[Style]:
    """Those that are taught, then the retired ones."""
    approved = Style.objects.filter(campaign=campaign).exclude(status__in=Style.UNAPPROVED)
    return approved.select_related("founder").prefetch_related("adepts").order_by("status", "pk")


def styles_awaiting_approval(campaigns: Iterable[Campaign]) -> QuerySet[Style]:
    return Style.objects.select_related("campaign", "founder__owner").filter(
        campaign__in=campaigns,
        campaign__archived=False,
        campaign__house_rules__martial_arts=True,
        status=Style.Status.SUBMITTED,
        founder__status=Warrior.Status.ACTIVE,
    )


def study_requests_for(user: User) -> QuerySet[Study]:
    """Those that he may answer: as the master's player, or as referee where no player's warrior is asked."""
    refereed = Member.objects.filter(user=user, role=Role.REFEREE).values("campaign")
    return Study.objects.select_related("warrior__campaign", "style", "master").filter(
        Q(master__owner=user) | Q(master__owner=None, warrior__campaign__in=refereed),
        Q(master=None) | Q(master__status=Warrior.Status.ACTIVE),
        status=Study.Status.ASKED,
        style__status=Style.Status.ACTIVE,
        warrior__status=Warrior.Status.ACTIVE,
        warrior__campaign__archived=False,
        warrior__campaign__house_rules__martial_arts=True,
    )
