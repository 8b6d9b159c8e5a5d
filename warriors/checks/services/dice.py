"""Rolls the dice of a new post, with the system's randomness. The caller has the transaction."""

from collections.abc import Sequence
from typing import Any

from campaigns.accounts.models import User
from campaigns.threads.dice import TypedDice
from warriors.checks.selectors import roll_models
from warriors.rules.dice import parse
from warriors.sheets.services import changes


def roll_dice(post: Any, dice: Sequence[TypedDice]) -> None:
    """`post` is of any thread whose posts have `rolls`."""
    for one in dice:
        expression = parse(one.expression)
        faces = [changes.roll_die(sides) for sides in expression.sides]
        post.rolls.create(
            label=one.label,
            expression=one.expression,
            faces=[face if die > 0 else -face for die, face in zip(expression.dice, faces, strict=True)],
            total=expression.total(faces),
            secret=one.secret,
            readers=None if one.part is None else post.secret_readers[one.part],
        )


def erase_secret_dice(user: User) -> None:
    """Delete the dice in a deleted account's secret parts, which go with those parts."""
    for model in roll_models():
        model.objects.filter(post__author=user, readers__isnull=False).delete()
