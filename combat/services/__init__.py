"""The only writers of fights."""

from combat.services.challenges import (
    accept,
    approve_fight,
    call_off,
    challenge,
    set_phrase,
    start_practice,
)
from combat.services.entries import Entry
from combat.services.holding import dismiss_dispute, dispute, pause, resume, resume_due
from combat.services.leaving import abandon_all, forfeit_all, hand_to_house
from combat.services.playing import (
    act_for,
    answer,
    declare_style,
    end_fight,
    impose,
    offer_draw,
    set_preferences,
)
from combat.services.posts import edit_post, mark_read, narrate, say_aside, tell_story
from combat.services.undoing import amend_ruling, undo

__all__ = [
    "Entry",
    "abandon_all",
    "accept",
    "act_for",
    "amend_ruling",
    "answer",
    "approve_fight",
    "call_off",
    "challenge",
    "declare_style",
    "dismiss_dispute",
    "dispute",
    "edit_post",
    "end_fight",
    "forfeit_all",
    "hand_to_house",
    "impose",
    "mark_read",
    "narrate",
    "offer_draw",
    "pause",
    "resume",
    "resume_due",
    "say_aside",
    "set_phrase",
    "set_preferences",
    "start_practice",
    "tell_story",
    "undo",
]
