"""The tables that move, in the file's order, and those that are left behind. `schema/` has their columns.

A test fails for a model or a field that is named in neither place. Names are part of the format.
"""

from palestra.transfer.schema.campaign import SETTING
from palestra.transfer.schema.fights import FIGHTS, OF_FIGHTS
from palestra.transfer.schema.records import RECORDS
from palestra.transfer.schema.story import STORY

# Fights go in groups, each followed by its own rows, so that neither side holds more than one group's ids.
FIGHTS_A_GROUP = 20

BEFORE_FIGHTS, AFTER_FIGHTS = (*SETTING, *STORY), RECORDS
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
