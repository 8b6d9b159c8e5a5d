"""Describes a fight in words and graphics, in the reader's language. It only reads the engine's data."""

from combat.narration.card import card_html, gist, headline, last_wound, story_lines
from combat.narration.cast import Participants
from combat.narration.choices import describe_option, question
from combat.narration.fighters import FighterView, panel, status_of
from combat.narration.rulings import (
    describe_approval,
    describe_effect,
    describe_proposal,
    describe_ruling,
    describe_verdict,
)

__all__ = [
    "FighterView",
    "Participants",
    "card_html",
    "describe_approval",
    "describe_effect",
    "describe_option",
    "describe_proposal",
    "describe_ruling",
    "describe_verdict",
    "gist",
    "headline",
    "last_wound",
    "panel",
    "question",
    "status_of",
    "story_lines",
]
