"""The campaign itself, with its pictures, its armoury and its warriors."""

from typing import Annotated, Literal

from django.conf import settings
from msgspec import Meta

from campaigns.models import MAX_ALLOWANCE
from campaigns.models.campaigns import MAX_PLAYERS
from campaigns.prose.pictures import KEY
from campaigns.rules.house_rules import HouseRules
from combat.models.deadlines import MAX_HOURS, MAX_MISSES
from combat.narration.labels import RULING
from palestra.transfer.columns import (
    Column,
    Id,
    among,
    between,
    key_of,
    matching,
    number,
    numbers,
    shaped,
    text,
)
from palestra.transfer.schema.table import Table
from warriors.models import MAX_NAME
from warriors.rules import limits
from warriors.rules.body import Characteristic
from warriors.rules.places import PLACE_LIMITS
from warriors.rules.skills import Skill
from warriors.rules.stunts import STUNT_LIMITS, OnHit

# Experience can take a number past what may be typed in.
MAX_GROWN = 4 * limits.MAX_SKILL
MAX_GROWN_CHARACTERISTIC = 2 * limits.MAX_CHARACTERISTIC

_BOOK_KEY = matching(r"[\w-]{1,40}")
_ITEM = "key name_en name_es"
_EQUIPMENT = {"notes": text(limits.MAX_NOTES), "winner": key_of("warriors", ahead=True)}
_ENTRY = "name_en name_es description_en description_es retired"
_GROWN = number(-MAX_GROWN, MAX_GROWN)
_BY_SKILL = shaped(dict[Skill, between(-MAX_GROWN, MAX_GROWN)])  # type: ignore[misc]

CAMPAIGN = Table(
    "campaign",
    "campaigns.Campaign",
    "name description public archived fights_need_approval players_open_scenes pitch wants_players "
    "admits_players approves_rolled forbids_tokens shows_checklist created",
    {
        "language": among("", *dict(settings.LANGUAGES)),
        "house_rules": shaped(HouseRules),
        "automatic_rulings": shaped(list[Literal[tuple(RULING)]]),  # type: ignore[misc]
        "max_living_warriors": number(1, MAX_ALLOWANCE),
        "max_rerolls": number(0, MAX_ALLOWANCE),
        "max_players": number(1, MAX_PLAYERS),
    },
    path="pk",
    left="practice arena",
)
SETTING = (
    CAMPAIGN,
    Table(
        "deadlines",
        "combat.Deadlines",
        "on_turn on_challenge on_ruling on_proposal on_close on_dispute on_approval",
        dict.fromkeys(("turn_hours", "challenge_hours", "referee_hours"), number(0, MAX_HOURS))
        | {"misses": number(0, MAX_MISSES)},
    ),
    Table(
        "pictures",
        "pictures.Picture",
        "uploader alt file small created",
        {"key": matching(KEY)},
        left="width height size",
    ),
    Table(
        "weapons",
        "warriors.Weapon",
        f"{_ITEM} is_prize damage kind natural retired",
        _EQUIPMENT | numbers(limits.ITEM_LIMITS, "attack defence initiative armour_points hands"),
    ),
    Table(
        "armours",
        "warriors.Armour",
        f"{_ITEM} is_prize weight retired",
        _EQUIPMENT | numbers(limits.ITEM_LIMITS, "points dodge_penalty attack_penalty"),
    ),
    Table(
        "styles",
        "warriors.Style",
        f"{_ITEM} notes description_en description_es status",
        {
            "techniques": shaped(tuple[str, str]),
            "renamed": shaped(dict[str, Annotated[str, Meta(max_length=MAX_NAME)]]),
            "founder": key_of("warriors", ahead=True),
        },
    ),
    Table(
        "stunts",
        "combat.Stunt",
        f"{_ENTRY} ignore_armour aim harmless",
        {"key": _BOOK_KEY, "on_hit": shaped(list[OnHit]), **numbers(STUNT_LIMITS)},
    ),
    Table("places", "combat.Place", _ENTRY, {"key": _BOOK_KEY, **numbers(PLACE_LIMITS)}),
    Table(
        "warriors",
        "warriors.Warrior",
        "owner house beast sex manner allows_ambush name description portrait origin status main off armour "
        "came_trained engaged wins losses draws kills weeks weeks_spent created",
        {
            "face": Column(Id),
            "epitaph": text(limits.MAX_EPITAPH),
            "characteristics": shaped(dict[Characteristic, between(1, MAX_GROWN_CHARACTERISTIC)]),  # type: ignore[misc]
            "attack_training": _GROWN,
            "defence_training": _GROWN,
            "skill_points": _BY_SKILL,
            "skill_gains": _BY_SKILL,
        },
        left="search_name",
    ),
    Table("known_styles", "warriors.Warrior_styles", "warrior style", path="warrior__campaign"),
    Table(
        "studies",
        "warriors.Study",
        "warrior style master alone status lessons last_week",
        path="warrior__campaign",
    ),
)
