"""The only writers of warriors, armouries and styles."""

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
from warriors.services.fighting import Aftermath, Sources, engage, release, settle_fight
from warriors.services.outfitting import describe, equip
from warriors.services.rest import grant_rest
from warriors.services.study import answer_pupil, ask_master, attempt_style, practise_alone
from warriors.services.styles import (
    Design,
    judge_style,
    propose_style,
    restore_style,
    save_style,
    withdraw_style,
)
from warriors.services.training import spend_points, train

__all__ = [
    "Aftermath",
    "Design",
    "Sources",
    "answer_pupil",
    "approve",
    "ask_master",
    "attempt_style",
    "describe",
    "engage",
    "equip",
    "grant_rest",
    "judge_style",
    "make_ready_made",
    "practise_alone",
    "propose_style",
    "release",
    "reroll",
    "restore_style",
    "retire",
    "retire_all",
    "roll_warrior",
    "save_style",
    "seed_armoury",
    "send_back",
    "settle_fight",
    "spend_points",
    "submit",
    "train",
    "type_in_warrior",
    "withdraw_style",
]
