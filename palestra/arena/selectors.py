"""Queries for careers, the next step, the board and duels. None reads more as the arena fills."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import Exists, OuterRef, Q, QuerySet

from campaigns.accounts.models import User
from campaigns.members.selectors import campaigns_of
from campaigns.models import Campaign, Role
from combat.models import Combatant, Fight
from palestra.arena.models import Career
from palestra.arena.rules.fighters import GearKeys
from palestra.arena.rules.ladder import LADDER, TOP, Rung
from palestra.arena.rules.schools import ARMED
from palestra.directory.selectors import suggested_to
from warriors.downtime.selectors import TrainingOption, training_options
from warriors.models import Injury, Warrior
from warriors.sheets.selectors.numbers import SLOTS, Kit, injuries_of

BOARD_LENGTH = 25
CAMPAIGNS_OFFERED = 12
# The steps of a career.
ROLL, REROLL, ENTER = "roll", "reroll", "enter"
FIGHT, RESUME, REST, TRAIN, APPLY = "fight", "resume", "rest", "train", "apply"
_ARMED_SKILLS = ("attack", "defence")
_MARTIAL_SKILLS = ("brawl_attack", "brawl_parry", "defence", "grapple", "martial_arts")


def the_arena() -> Campaign | None:
    """The arena's campaign, or None before its first warrior is rolled."""
    return Campaign.objects.filter(arena=True).first()


def careers_of(user: User) -> QuerySet[Career]:
    """The one last played comes first."""
    careers = Career.objects.filter(warrior__owner=user).exclude(warrior__status=Warrior.Status.DISCARDED)
    related = (f"warrior__{name}" for name in ("campaign", *SLOTS))
    return careers.select_related(*related).order_by("-played")


def kit_from(arena: Campaign, gear: GearKeys) -> Kit:
    weapons = {one.key: one for one in arena.weapons.filter(key__in=filter(None, (gear.main, gear.off)))}
    armour = arena.armours.get(key=gear.armour) if gear.armour else None
    return Kit(weapons.get(gear.main), weapons.get(gear.off), armour)


def open_fight_of(warrior: Warrior) -> Fight | None:
    return Fight.objects.filter(combatants__warrior=warrior, combatants__engaged=True).first()


@dataclass(frozen=True)
class Climb:
    """Where a career stands, and what its player can do next."""

    career: Career

    @property
    def warrior(self) -> Warrior:
        return self.career.warrior

    @property
    def next_rung(self) -> Rung | None:
        return LADDER[self.career.rung] if self.career.rung < TOP else None

    @cached_property
    def fight(self) -> Fight | None:
        return open_fight_of(self.warrior) if self.warrior.engaged else None

    @cached_property
    def injuries(self) -> list[Injury]:
        return injuries_of(self.warrior)

    @property
    def weeks_to_mend(self) -> int:
        return max((injury.weeks or 0 for injury in self.injuries), default=0)

    @cached_property
    def training(self) -> list[TrainingOption]:
        """The school's skills, if there is a week to spend. The first is the weaker of its two main ones."""
        if not self.warrior.weeks_left:
            return []
        options = {option.trial.trait: option for option in training_options(self.warrior)}
        own = [
            options[skill] for skill in (_ARMED_SKILLS if self.career.school == ARMED else _MARTIAL_SKILLS)
        ]
        return [*sorted(own[:2], key=lambda option: option.trial.against), *own[2:]]

    @cached_property
    def step(self) -> str:
        """The sensible thing to do."""
        if not self.warrior.living:
            return ROLL
        if self.warrior.unapproved:
            return ENTER
        if self.warrior.engaged:
            return RESUME
        if self.weeks_to_mend:
            return REST
        if self.training:
            return TRAIN
        return FIGHT if self.next_rung else APPLY


def latest_climb(user: User) -> Climb | None:
    career = careers_of(user).filter(warrior__status__in=Warrior.LIVING).first()
    return Climb(career) if career else None


def board() -> QuerySet[Career]:
    """Highest first, and then by fewest bouts and weeks. A banned player's warriors are left out."""
    climbed = Career.objects.filter(rung__gt=0, warrior__owner__is_active=True)
    return climbed.select_related("warrior__owner").order_by("-rung", "bouts", "weeks", "reached")


def place_of(career: Career) -> int | None:
    if not career.rung:
        return None
    ahead = Q(weeks__lt=career.weeks) | Q(weeks=career.weeks, reached__lt=career.reached)
    ahead = Q(bouts__lt=career.bouts) | Q(ahead, bouts=career.bouts)
    return 1 + board().filter(Q(rung__gt=career.rung) | Q(ahead, rung=career.rung)).count()


def open_challenges(arena: Campaign, user_id: int) -> QuerySet[Combatant]:
    """The challengers, other than this user, who wait for anyone and are free to fight. Oldest first."""
    taken = Combatant.objects.filter(fight=OuterRef("fight"), number=1)
    waiting = Combatant.objects.filter(
        ~Exists(taken), fight__campaign=arena, fight__status=Fight.Status.PROPOSED, warrior__engaged=False
    )
    return (
        waiting.exclude(player=user_id)
        .select_related("fight", "warrior__arena_career", "player")
        .order_by("fight__updated")
    )


def duels_of(user: User) -> QuerySet[Fight]:
    """The user's duels with other players, latest first."""
    own = Combatant.objects.filter(player=user).values("fight")
    return (
        Fight.objects.filter(pk__in=own, rung=0, campaign__arena=True)
        .exclude(status=Fight.Status.CANCELLED)
        .order_by("-pk")
    )


def recent_rivals(user_id: int) -> QuerySet[Career]:
    """Other players' warriors, the most lately played first."""
    active = Career.objects.filter(warrior__status=Warrior.Status.ACTIVE).exclude(warrior__owner=user_id)
    return active.select_related("warrior__owner").order_by("-played")


def campaigns_to_apply_to(user: User, wanted: int | None = None) -> list[Campaign]:
    """The user's own campaigns, and then the first few public ones. One that is `wanted` comes first."""
    playing = user.memberships.exclude(role=Role.SPECTATOR).values("campaign")
    own = campaigns_of(user).filter(archived=False, pk__in=playing)
    public = suggested_to(user.pk)
    found = [*(public.filter(pk=wanted) if wanted else ()), *own, *public[:CAMPAIGNS_OFFERED]]
    return sorted(dict.fromkeys(found), key=lambda campaign: campaign.pk != wanted)
