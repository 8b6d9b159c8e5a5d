"""Every table and column that moves, in the file's order, and every one that is left behind.

A test fails for a model or a field that is named nowhere here. Names are part of the format.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Any, Literal, get_args

from django.apps import apps
from django.conf import settings
from django.db.models import QuerySet
from msgspec import Meta

from campaigns.models import MAX_ALLOWANCE, Campaign
from campaigns.models.campaigns import MAX_PLAYERS
from campaigns.prose.pictures import KEY
from campaigns.rules.house_rules import HouseRules, SpecialRange
from combat.engine.state import MAX_FIGHTERS
from combat.models.deadlines import MAX_HOURS, MAX_MISSES
from combat.narration.labels import RULING
from combat.policies.manners import MANNERS
from combat.policies.standing_orders import Order, QueuedAction
from combat.verification.command import EarlierCommitment
from palestra.transfer.columns import (
    MEMO,
    PEOPLE,
    READERS,
    READERS_BY_PART,
    Column,
    Id,
    among,
    key_of,
    mark_in,
    matching,
    number,
    numbers,
    shaped,
    text,
    usual_column,
)
from warriors.checks.sums import TRAITS
from warriors.models import MAX_NAME
from warriors.rules import limits
from warriors.rules.body import Characteristic
from warriors.rules.checks import Grade
from warriors.rules.places import PLACE_LIMITS
from warriors.rules.skills import Skill
from warriors.rules.stunts import STUNT_LIMITS, OnHit

# Fights go in groups, each followed by its own rows, so that neither side holds more than one group's ids.
FIGHTS_A_GROUP = 20
MAX_EVENT = 200_000
# Experience can take a number past what may be typed in.
MAX_GROWN = 4 * limits.MAX_SKILL
MAX_GROWN_CHARACTERISTIC = 2 * limits.MAX_CHARACTERISTIC


@dataclass(frozen=True, eq=False)
class Table:
    """`names` are the columns whose kind follows from the model, and `described` are the others."""

    name: str
    label: str
    names: str
    described: Mapping[str, Column] = field(default_factory=dict)
    # The lookup from a row to its campaign or, for a row that goes with its fight's group, to that fight.
    path: str = "campaign"
    with_fight: bool = False
    # The fields that stay behind, and take their defaults or are worked out again.
    left: str = ""
    # Values that all its rows have, where several tables share a model.
    fixed: Mapping[str, str] = field(default_factory=dict)

    @cached_property
    def model(self) -> Any:
        return apps.get_model(self.label)

    @cached_property
    def fields(self) -> dict[str, Any]:
        return {name: self.model._meta.get_field(name) for name in (*self.names.split(), *self.described)}

    @cached_property
    def columns(self) -> dict[str, Column]:
        return {name: self.described.get(name) or _column_of(one) for name, one in self.fields.items()}

    @cached_property
    def has_ids(self) -> bool:
        """Only the rows that others point at have an `id` in the file."""
        return any(column.target == self.name for table in TABLES for column in table.columns.values())

    def rows_of(self, campaign: Campaign) -> QuerySet[Any]:
        path = f"{self.path}__campaign" if self.with_fight else self.path
        rows: QuerySet[Any] = self.model._base_manager.filter(**self.fixed, **{path: campaign.pk})
        return rows


def _column_of(model_field: Any) -> Column:
    if model_field.is_relation:
        label = model_field.related_model._meta.label
        is_user = label == settings.AUTH_USER_MODEL
        return key_of(PEOPLE if is_user else next(one.name for one in TABLES if one.label == label))
    column = usual_column(model_field)
    assert column, f"{model_field} may hold ids, so it has to be described."
    return column


def _uses(name: str, label: str, holders: str) -> Table:
    return Table(
        name,
        "pictures.Use",
        "picture",
        {"row_id": key_of(holders)},
        "picture__campaign",
        fixed={"model": label},
    )


def _between(least: int, most: int) -> Any:
    return Annotated[int, Meta(ge=least, le=most)]


_HEX = "[0-9a-f]{64}"
_BOOK_KEY = matching(r"[\w-]{1,40}")
_ITEM = "key name_en name_es"
_EQUIPMENT = {"notes": text(limits.MAX_NOTES), "winner": key_of("warriors", ahead=True)}
_ENTRY = "name_en name_es description_en description_es retired"
_TERMS = "round_limit first_blood friendly pin_yields stunts"
_POST = "author text text_with_secrets private created edited hidden by_token"
_ROLL = "post label expression total secret"
_DICE = {"faces": shaped(list[int]), "readers": READERS}
_CAUSE = {"fight_id": key_of("fights"), "scene_post_id": key_of("scene_posts")}
_GROWN = number(-MAX_GROWN, MAX_GROWN)
_BY_SKILL = shaped(dict[Skill, _between(-MAX_GROWN, MAX_GROWN)])  # type: ignore[misc]
_HOURS = number(0, MAX_HOURS)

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
FIGHTS = Table(
    "fights",
    "combat.Fight",
    f"proposer status {_TERMS} title place ambush from_scene confirms_rival dice_rolled thread_length round "
    "winner waits_for waits_for_referee unattended question waiting_since paused_for created updated closed",
    {
        "places": number(0, 10 * MAX_FIGHTERS),
        "team_places": shaped(dict[str, _between(0, MAX_FIGHTERS)]),  # type: ignore[misc]
        "turn_hours": _HOURS,
        "seed": matching(f"{_HEX}|"),
        "commitment": matching(_HEX),
        "earlier_commitments": shaped(list[EarlierCommitment]),
        "pause": key_of("posts", ahead=True),
        "dispute": key_of("posts", ahead=True),
    },
    left="rung revision has_whispers snapshot snapshot_version paused_until "
    "due remind_at overdue clock_key clock_hours clock_since clock_bank",
)
BEFORE_FIGHTS = (
    CAMPAIGN,
    Table(
        "deadlines",
        "combat.Deadlines",
        "on_turn on_challenge on_ruling on_proposal on_close on_dispute on_approval",
        dict.fromkeys(("turn_hours", "challenge_hours", "referee_hours"), _HOURS)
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
            "characteristics": shaped(dict[Characteristic, _between(1, MAX_GROWN_CHARACTERISTIC)]),  # type: ignore[misc]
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
    Table("scenes", "campaigns.Scene", "is_talk title chapter opener for_everyone pinned closed created"),
    Table("scene_waits", "campaigns.Scene_waits_for", "scene user", path="scene__campaign"),
    Table(
        "scene_posts",
        "campaigns.ScenePost",
        f"scene {_POST} voice speaker removed has_cards",
        {"secret_readers": READERS_BY_PART, "warrior_id": key_of("warriors")},
        left="revision",
    ),
    Table("scene_post_readers", "campaigns.ScenePost_readers", "scenepost user", path="scenepost__campaign"),
    _uses("scene_post_pictures", "campaigns.ScenePost", "scene_posts"),
    Table("scene_rolls", "warriors.SceneRoll", _ROLL, _DICE, "post__campaign"),
    Table(
        "attempts",
        "warriors.Attempt",
        "post label warrior name opposes times number modifier status by_referee secret skill face",
        {
            "trait": among(*TRAITS),
            "terms": shaped(list[tuple[str, int]]),
            "special_range": among("", *get_args(SpecialRange)),
            "grade": among("", *get_args(Grade)),
        },
        "post__campaign",
    ),
    Table(
        "participants",
        "campaigns.Participant",
        "scene",
        {"warrior_id": key_of("warriors"), "reads_after": mark_in("scene_posts")},
        "scene__campaign",
    ),
    Table(
        "scene_bookmarks",
        "campaigns.SceneReader",
        "scene user follows",
        {"read_to": mark_in("scene_posts")},
        "scene__campaign",
    ),
    Table("banners", "pictures.Banner", "scene place picture"),
    Table("notes", "notes.Note", "owner scene text updated", {"warrior_id": key_of("warriors")}),
    Table("lore_settings", "lore.LoreSettings", "players_edit"),
    Table("lore_pages", "lore.LorePage", "title text secret updated"),
    Table(
        "lore_revisions",
        "lore.Revision",
        "page author title text summary restores secret hidden created",
        path="page__campaign",
    ),
    _uses("lore_pictures", "lore.Revision", "lore_revisions"),
)
FIGHT_PICTURES = Table(
    "post_pictures",
    "pictures.Use",
    "picture",
    {"row_id": key_of("posts")},
    "picture__campaign",
    fixed={"model": "combat.Post"},
)
OF_FIGHTS = (
    Table(
        "fighters",
        "combat.Combatant",
        "fight number warrior name player main off armour style phrase house beast surprised exempt absent "
        "accepted engaged queued_text misses",
        {
            "side": matching(r"[\w-]{0,20}"),
            "manner": among(*MANNERS),
            "preferences": shaped(dict[str, str]),
            "orders": shaped(list[Order]),
            "queued": shaped(QueuedAction),
            "queued_readers": READERS_BY_PART,
        },
        "fight",
        with_fight=True,
    ),
    Table(
        "posts",
        "combat.Post",
        f"fight kind number voice combatant private_to {_POST} last_event has_dice act about back_to_event "
        "until stands_to is_reason dismissed",
        {
            "secret_readers": READERS_BY_PART,
            "injury_names": shaped(dict[Annotated[str, Meta(pattern=r"^[0-9]{1,9}\Z")], str]),
            "fallbacks": shaped(list[tuple[int, str | None]]),
            "voided_by": key_of("posts", ahead=True),
        },
        "fight",
        with_fight=True,
        left="token",
    ),
    Table("post_readers", "combat.Post_readers", "post user", path="post__fight", with_fight=True),
    FIGHT_PICTURES,
    Table("post_rolls", "combat.FightRoll", _ROLL, _DICE, "post__fight", with_fight=True),
    Table(
        "events", "combat.Event", "fight post sequence", {"data": text(MAX_EVENT)}, "fight", with_fight=True
    ),
    Table("bouts", "combat.Bout", "fight season closed annulment", path="fight", with_fight=True),
    Table("summonses", "combat.Summons", "fight warrior player side exempt", path="fight", with_fight=True),
    Table("scene_fights", "combat.SceneFight", "fight scene opening result", path="fight", with_fight=True),
    Table("bookmarks", "combat.Bookmark", "fight user read", path="fight", with_fight=True),
)
AFTER_FIGHTS = (
    Table(
        "injuries",
        "warriors.Injury",
        "warrior name location kind characteristic points weeks post_number",
        _CAUSE,
        "warrior__campaign",
    ),
    Table(
        "changes",
        "warriors.Change",
        "warrior kind actor note created post_number",
        _CAUSE | {"data": shaped(dict[str, Any])},
        "warrior__campaign",
    ),
    Table(
        "results",
        "combat.Result",
        "fight warrior side ranked rating change",
        {"outcome": among("win", "loss", "draw"), "memo": MEMO},
        "fight__campaign",
    ),
    Table("deaths", "combat.Death", "warrior fight slayer date", path="warrior__campaign"),
    Table(
        "standings",
        "combat.Standing",
        "warrior rating ranked_fights past_wins past_losses past_draws past_kills",
        path="warrior__campaign",
    ),
    Table("seasons", "combat.Season", "number name champion closed"),
    Table(
        "placings",
        "combat.Placing",
        "season place warrior name status rating ranked_fights wins losses draws kills",
        path="season__campaign",
    ),
    Table(
        "tournaments",
        "combat.Tournament",
        f"name description format seeding status {_TERMS} champion reason created finished unattended",
    ),
    Table("contenders", "combat.Contender", "tournament warrior seed withdrawn", path="tournament__campaign"),
    Table(
        "matches",
        "combat.Match",
        "tournament round place fight outcome winner reason called_off",
        path="tournament__campaign",
    ),
    Table(
        "prizes",
        "warriors.Prize",
        "title_en title_es weapon armour reason warrior awarded season_number",
        {"tournament_id": key_of("tournaments"), "fight_id": key_of("fights")},
    ),
)
TABLES = (*BEFORE_FIGHTS, FIGHTS, *OF_FIGHTS, *AFTER_FIGHTS)
NAMED = {table.name: table for table in TABLES}

# By app or by model, why it does not move.
LEFT_BEHIND = {
    "accounts": "Only names and roles move, in the manifest.",
    "campaigns.Member": "Roles are in the manifest.",
    "transfer": "An import makes these.",
    "account": "Addresses.",
    "auth": "The site's own.",
    "contenttypes": "The site's own.",
    "sessions": "Sign-ins.",
    "notices": "Each user's inbox and tokens, and webhooks, whose addresses are secrets.",
    "api": "Tokens.",
    "jobs": "Passing work.",
    "reports": "They name their reporters, and some are for the operator alone.",
    "operator": "The site's own.",
    "backups": "The site's own.",
    "arena": "The site's own arena. A warrior who came from it moves as any other.",
    "campaigns.Invitation": "Tokens.",
    "warriors.Claim": "Tokens.",
    "campaigns.JoinRequest": "About accounts that do not move.",
    "campaigns.Removal": "About accounts that do not move.",
    "combat.Absence": "A user's own, for all his campaigns.",
    "combat.Simulation": "A user's own, and it changes nothing.",
    "combat.Rhythm": "The site's own.",
}
