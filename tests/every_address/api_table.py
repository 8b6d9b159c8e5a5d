"""The API's calls, and how each answers each role's token. The key is in table.py.

`data` is a function of the world, and gives the body that every role sends.
"""

from combat.selectors.states import state_of
from tests.every_address.table import NO, Address

READ = "TRRRRRR"


def call(name, of="", get=READ, post=NO, data=None):
    return Address(f"api:{name}", of, get, post, data=data)


def words(_world):
    return {"text": "Words"}


def default_answer(world):
    world.live.refresh_from_db()
    decision = state_of(world.live).decision
    return {"decision": decision.id, "option": decision.default.key}


API = [
    call("get_me"),
    call("get_waiting"),
    call("list_campaigns"),
    call("get_campaign", "campaign"),
    call("get_standings", "campaign"),
    call("get_armoury", "campaign"),
    call("list_warriors", "campaign"),
    call("list_fights", "campaign"),
    call("list_scenes", "campaign"),
    call("get_sheet", "red"),
    *(
        call("get_fight", one)
        for one in ("live", "challenged", "melee", "agreed", "over", "paused", "closed")
    ),
    call("answer_decision", "live", NO, "TxxxxWx", default_answer),
    call("list_fight_posts", "live", READ, "TxxxxWW", words),
    call("list_fight_posts", "closed", READ, "TxxWWWW", lambda world: words(world) | {"thread": "side"}),
    call(
        "make_challenge",
        "campaign",
        NO,
        "TxxxxWx",
        lambda world: {"warrior": world.red.pk, "rival": world.rival.pk},
    ),
    call("accept_challenge", "challenged", NO, "TxxxxWx", words),
    call("decline_challenge", "challenged", NO, "TxxxxWW", words),
    call("approve_challenge", "agreed", NO, "TxxxxxW", words),
    call("approve_challenge", "to_house", NO, "TxxxxxW", words),
    call("answer_summons", "live", NO, "TxxxxWx", lambda world: {"warrior": world.called.pk, "joins": True}),
    call("answer_summons", "live", NO, "TxxxxWx", lambda world: {"warrior": world.called.pk, "joins": False}),
    call("get_scene", "scene"),
    call("list_scene_posts", "scene", READ, "TxxxWWW", words),
    call("roll_check", "attempt", NO, "TxxxxWx", words),
]
