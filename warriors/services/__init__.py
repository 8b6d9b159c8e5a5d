"""The only writers of warriors and armouries."""

from warriors.services.approval import approve, send_back, submit
from warriors.services.armoury import seed_armoury
from warriors.services.creation import (
    make_ready_made,
    reroll,
    retire,
    retire_all,
    roll_warrior,
    type_in_warrior,
)
from warriors.services.fighting import Aftermath, engage, release, settle_fight
from warriors.services.outfitting import describe, equip
from warriors.services.rest import grant_rest

__all__ = [
    "Aftermath",
    "approve",
    "describe",
    "engage",
    "equip",
    "grant_rest",
    "make_ready_made",
    "release",
    "reroll",
    "retire",
    "retire_all",
    "roll_warrior",
    "seed_armoury",
    "send_back",
    "settle_fight",
    "submit",
    "type_in_warrior",
]
