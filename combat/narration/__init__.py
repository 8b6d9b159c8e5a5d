"""A fight in words and pictures, in the reader's language. It reads the engine's data and decides nothing."""

from combat.narration.card import card_html, headline
from combat.narration.cast import Cast
from combat.narration.choices import describe_option, question
from combat.narration.fighters import FighterView, panel
from combat.narration.rulings import (
    describe_approval,
    describe_effect,
    describe_proposal,
    describe_ruling,
    describe_verdict,
)

__all__ = [
    "Cast",
    "FighterView",
    "card_html",
    "describe_approval",
    "describe_effect",
    "describe_option",
    "describe_proposal",
    "describe_ruling",
    "describe_verdict",
    "headline",
    "panel",
    "question",
]
