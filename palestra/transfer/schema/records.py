"""What fights leave behind: injuries, history, standings, tournaments and prizes."""

from typing import Any

from palestra.transfer.columns import MEMO, among, key_of, shaped
from palestra.transfer.schema.fights import TERMS
from palestra.transfer.schema.table import Table

_CAUSE = {"fight_id": key_of("fights"), "scene_post_id": key_of("scene_posts")}

RECORDS = (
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
        f"name description format seeding status {TERMS} champion reason created finished unattended",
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
