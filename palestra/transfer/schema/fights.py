"""Fights, and the rows that go with each group of them."""

from typing import Annotated

from msgspec import Meta

from combat.engine.state import MAX_FIGHTERS
from combat.models.deadlines import MAX_HOURS
from combat.policies.manners import MANNERS
from combat.policies.standing_orders import Order, QueuedAction
from combat.verification.command import EarlierCommitment
from palestra.transfer.columns import READERS_BY_PART, among, between, key_of, matching, number, shaped, text
from palestra.transfer.schema.posts import DICE, POST, ROLL, uses
from palestra.transfer.schema.table import Table

MAX_EVENT = 200_000
TERMS = "round_limit first_blood friendly pin_yields stunts"
_HEX = "[0-9a-f]{64}"

FIGHTS = Table(
    "fights",
    "combat.Fight",
    f"proposer status {TERMS} title place ambush from_scene confirms_rival dice_rolled thread_length round "
    "winner waits_for waits_for_referee unattended question waiting_since paused_for created updated closed",
    {
        "places": number(0, 10 * MAX_FIGHTERS),
        "team_places": shaped(dict[str, between(0, MAX_FIGHTERS)]),  # type: ignore[misc]
        "turn_hours": number(0, MAX_HOURS),
        "seed": matching(f"{_HEX}|"),
        "commitment": matching(_HEX),
        "earlier_commitments": shaped(list[EarlierCommitment]),
        "pause": key_of("posts", ahead=True),
        "dispute": key_of("posts", ahead=True),
    },
    left="rung revision has_whispers snapshot snapshot_version paused_until "
    "due remind_at overdue clock_key clock_hours clock_since clock_bank",
)
FIGHT_PICTURES = uses("post_pictures", "combat.Post", "posts")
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
        f"fight kind number voice combatant private_to {POST} last_event has_dice act about back_to_event "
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
    Table("post_rolls", "combat.FightRoll", ROLL, DICE, "post__fight", with_fight=True),
    Table(
        "events", "combat.Event", "fight post sequence", {"data": text(MAX_EVENT)}, "fight", with_fight=True
    ),
    Table("bouts", "combat.Bout", "fight season closed annulment", path="fight", with_fight=True),
    Table("summonses", "combat.Summons", "fight warrior player side exempt", path="fight", with_fight=True),
    Table("scene_fights", "combat.SceneFight", "fight scene opening result", path="fight", with_fight=True),
    Table("bookmarks", "combat.Bookmark", "fight user read", path="fight", with_fight=True),
)
