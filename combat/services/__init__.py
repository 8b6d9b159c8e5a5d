"""The only writers of fights."""

from combat.services.challenges import (
    Entry,
    accept,
    approve_fight,
    call_off,
    challenge,
    set_phrase,
    start_practice,
)
from combat.services.leaving import abandon_all, forfeit_all
from combat.services.playing import answer, declare_style, end_fight, impose, offer_draw, set_preferences
from combat.services.posts import edit_post, mark_read, say_aside, tell_story

__all__ = [
    "Entry",
    "abandon_all",
    "accept",
    "answer",
    "approve_fight",
    "call_off",
    "challenge",
    "declare_style",
    "edit_post",
    "end_fight",
    "forfeit_all",
    "impose",
    "mark_read",
    "offer_draw",
    "say_aside",
    "set_phrase",
    "set_preferences",
    "start_practice",
    "tell_story",
]
