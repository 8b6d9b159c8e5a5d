"""Starts practice duels.

Each player has a hidden campaign for each school, so that the duels count toward nothing.
"""

from typing import Any

import msgspec
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from campaigns.access.locks import lock_user
from campaigns.accounts.models import User
from campaigns.models import Campaign, Role
from campaigns.rules.house_rules import HouseRules
from combat.challenges.services.house_bouts import start_practice
from combat.challenges.services.places import Candidate
from combat.models import Fight
from combat.stunts.services import seed_book
from warriors.armoury.starting_items import seed_armoury
from warriors.creation.services.rolling import make_ready_made
from warriors.models import Warrior
from warriors.rules.body import CHARACTERISTICS
from warriors.sheets.selectors.numbers import sheet_of


def _ready_made(name: str, values: tuple[int, ...], attack: int, defence: int, **rest: Any) -> dict[str, Any]:
    numbers = {
        "characteristics": dict(zip(CHARACTERISTICS, values, strict=True)),
        "attack": attack,
        "defence": defence,
    }
    return {"name": name, **numbers, "main": None, "off": None, "armour": None, **rest}


_MONK = {"brawl_attack": 85, "brawl_parry": 70, "grapple": 80, "martial_arts": 90}
# The player's warrior, who always acts first and seldom misses, then the house's.
SCHOOLS = {
    "swordsman": (
        _ready_made(
            "Valerio",
            (14, 13, 14, 15, 12, 12, 11),
            68,
            55,
            main="gladius",
            off="buckler",
            armour="soft_leather",
        ),
        _ready_made("Brutus", (12, 13, 15, 9, 9, 10, 7), 45, 30, main="light_mace", armour="padding"),
    ),
    "monk": (
        _ready_made("Shen", (14, 13, 13, 16, 14, 13, 11), 55, 60, skills=_MONK, styles=("tiger", "bear")),
        _ready_made("Brutus", (12, 13, 15, 9, 9, 10, 7), 35, 30, main="club"),
    ),
}


@transaction.atomic
def practise(*, user: User, school: str) -> Fight:
    """Return the user's open practice duel in that school, or start a new one."""
    if school not in SCHOOLS:
        raise ValidationError(_("Choose the swordsman or the monk."), code="unknown_school")
    # Two requests at once queue here, so that they find the same campaign and the same fight.
    lock_user(user)
    campaign = Campaign.objects.filter(practice=True, name=school, members__user=user).first()
    campaign = campaign or _create_practice_campaign(user, school)
    if fight := campaign.fights.filter(status__in=Fight.OPEN).first():
        return fight
    seed_book(campaign=campaign)
    own, house = campaign.warriors.order_by("pk")
    house.manner = "reckless"
    house.save(update_fields=["manner"])
    return start_practice(user=user, entry=_candidate(own), opponent=_candidate(house))


def _candidate(warrior: Warrior) -> Candidate:
    return Candidate(warrior, style=next((style.key for style in sheet_of(warrior).styles), ""))


def _create_practice_campaign(user: User, school: str) -> Campaign:
    rules = msgspec.to_builtins(HouseRules(martial_arts=school == "monk", training_points=0))
    campaign = Campaign.objects.create(name=school, public=False, practice=True, house_rules=rules)
    campaign.members.create(user=user, role=Role.PLAYER)
    seed_armoury(campaign=campaign)
    for owner, sheet in zip((user, None), SCHOOLS[school], strict=True):
        make_ready_made(campaign=campaign, owner=owner, **sheet)
    return campaign
