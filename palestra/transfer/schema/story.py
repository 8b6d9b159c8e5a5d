"""Scenes, notes and lore."""

from typing import get_args

from campaigns.rules.house_rules import SpecialRange
from palestra.transfer.columns import READERS_BY_PART, among, key_of, mark_in, shaped
from palestra.transfer.schema.posts import DICE, POST, ROLL, uses
from palestra.transfer.schema.table import Table
from warriors.checks.sums import TRAITS
from warriors.rules.checks import Grade

STORY = (
    Table("scenes", "campaigns.Scene", "is_talk title chapter opener for_everyone pinned closed created"),
    Table("scene_waits", "campaigns.Scene_waits_for", "scene user", path="scene__campaign"),
    Table(
        "scene_posts",
        "campaigns.ScenePost",
        f"scene {POST} voice speaker removed has_cards",
        {"secret_readers": READERS_BY_PART, "warrior_id": key_of("warriors")},
        left="revision",
    ),
    Table("scene_post_readers", "campaigns.ScenePost_readers", "scenepost user", path="scenepost__campaign"),
    uses("scene_post_pictures", "campaigns.ScenePost", "scene_posts"),
    Table("scene_rolls", "warriors.SceneRoll", ROLL, DICE, "post__campaign"),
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
    uses("lore_pictures", "lore.Revision", "lore_revisions"),
)
