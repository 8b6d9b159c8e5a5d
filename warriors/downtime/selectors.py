"""Queries for what a warrior can still learn, and his chances. Pages and services both use them."""

from dataclasses import dataclass

from django.db.models import Q, QuerySet

from campaigns.accounts.models import User
from campaigns.models import Member, Role
from warriors.models import Study, Style, Warrior, labels
from warriors.rules import learning
from warriors.rules.checks import D100
from warriors.rules.experience import Trial, skill_trial, trials_after_fight
from warriors.rules.sheet import BASE_OF
from warriors.rules.skills import SKILLS, TRAINING_CAP, Skill
from warriors.sheets.selectors.numbers import sheet_of, skills_of, taught_styles


@dataclass(frozen=True)
class TrainingOption:
    """A week of training in one skill."""

    trial: Trial

    @property
    def label(self) -> str:
        return str(labels.SKILL[self.trial.trait])

    @property
    def chance(self) -> int:
        return sum(map(self.trial.gains, D100))


@dataclass(frozen=True)
class StudyAttempt:
    """The next roll in a study. A `retry` spends no week, but there is only one in each."""

    study: Study
    retry: bool
    week: int
    lessons: int
    target: int

    @property
    def chance(self) -> int:
        return min(self.target, len(D100))

    @property
    def has_time(self) -> bool:
        return self.week <= self.study.warrior.weeks

    @property
    def has_master(self) -> bool:
        master = self.study.master
        present = master is None or master.status == Warrior.Status.ACTIVE
        return self.study.status == Study.Status.AGREED and present


def points_left(warrior: Warrior) -> int:
    budget = 0 if warrior.came_trained else warrior.campaign.rules.training_points
    return max(0, budget - sum(warrior.skill_points.values()))


def point_limits(warrior: Warrior) -> dict[Skill, tuple[int, int]]:
    """The fewest and the most points that each skill may have. Only a draft can take points back."""
    limits = {}
    for skill, value in skills_of(warrior, warrior.characteristics).items():
        spent = warrior.skill_points.get(skill, 0)
        least = 0 if warrior.status == Warrior.Status.DRAFT else spent
        limits[skill] = (least, spent + max(0, TRAINING_CAP - value))
    return limits


def training_options(warrior: Warrior) -> list[TrainingOption]:
    """What the warrior can train.

    In the arena that includes Attack and Defence, with a fight's experience roll.
    """
    sheet = sheet_of(warrior)
    armed = [trial for trial in trials_after_fight(sheet, (), ()) if trial.trait in BASE_OF]
    martial = [skill_trial(skill, sheet.skills[skill]) for skill in SKILLS]
    return [TrainingOption(trial) for trial in (*(armed if warrior.campaign.arena else ()), *martial)]


def martial_arts_skill(warrior: Warrior) -> int:
    return skills_of(warrior, warrior.characteristics)["martial_arts"]


def learning_target(warrior: Warrior, lessons: int) -> int:
    """The highest d100 face that learns a style after this many lessons."""
    return learning.target(martial_arts_skill(warrior), lessons, warrior.campaign.rules.special_range)


def next_attempt(study: Study) -> StudyAttempt:
    warrior = study.warrior
    if study.alone or study.lessons == len(learning.MULTIPLIERS):
        return StudyAttempt(
            study, True, study.last_week + 1, study.lessons, learning_target(warrior, study.lessons)
        )
    lessons = study.lessons + 1
    return StudyAttempt(study, False, warrior.weeks_spent + 1, lessons, learning_target(warrior, lessons))


def studies_of(warrior: Warrior) -> QuerySet[Study]:
    return warrior.studies.filter(style__status=Style.Status.ACTIVE).select_related("style", "master")


def unknown_styles(warrior: Warrior) -> QuerySet[Style]:
    return taught_styles(warrior.campaign).exclude(adepts=warrior)


def styles_to_learn_alone(warrior: Warrior) -> QuerySet[Style]:
    """The starting styles and his own that the warrior lacks, less any that he has spent a season on."""
    begun = warrior.studies.filter(alone=True).values("style")
    return unknown_styles(warrior).filter(~Q(key="") | Q(founder=warrior)).exclude(pk__in=begun)


def masters_of(style: Style) -> list[Warrior]:
    return [adept for adept in style.adepts.all() if adept.status == Warrior.Status.ACTIVE]


def proposal_of(warrior: Warrior) -> Style | None:
    """The style that the warrior has proposed and that is not yet approved, if any."""
    return warrior.founded.filter(status__in=Style.UNAPPROVED).first()


def study_requests_for(user: User) -> QuerySet[Study]:
    """The requests that the user may answer: as the master's player, or as referee if the master has none."""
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
