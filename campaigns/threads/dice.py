"""Takes the dice out of a new post. The stored prose has no tag left, so nothing can roll them again."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from campaigns.prose.dice import DiceTag, find_dice, refuse_dice
from campaigns.prose.fields import check_length
from campaigns.prose.secrets import find_secrets, keeping_secrets
from campaigns.threads import hooks

MAX_ROLLS = 10
MAX_LABEL = 60


@dataclass(frozen=True)
class TypedDice:
    """`secret` dice are for the referees. `part` is the place, from 0, of the secret part they are in."""

    label: str
    expression: str
    secret: bool
    part: int | None


def take_dice(typed: str) -> tuple[str, list[TypedDice]]:
    """Return the prose to store and the dice to roll, or refuse on the field `text`."""
    try:
        check_length(typed)
        if not (tags := find_dice(typed)):
            return typed, []
        if len(tags) > MAX_ROLLS:
            raise ValidationError(_("A post can have %(limit)d rolls at most.") % {"limit": MAX_ROLLS})
        parts = [range(part.start, part.end) for part in find_secrets(typed)]
        dice = [_checked(tag, parts) for tag in tags]
        text = _without_tags(typed, tags, dice, mark_all=False)
        # Open dice keep a post open, though all its words are secret.
        if not keeping_secrets(text):
            text = _without_tags(typed, tags, dice, mark_all=True)
    except ValidationError as refusal:
        raise ValidationError({"text": refusal}) from None
    return text or f"[private]{' '.join(map(_mark, dice))}[/private]", dice


def refuse_dice_in(typed: str) -> None:
    """Refuse a dice tag in an edit or a turn, where it would be shown as text and roll nothing."""
    try:
        refuse_dice(typed)
    except ValidationError as refusal:
        raise ValidationError({"text": refusal}) from None


def _checked(tag: DiceTag, parts: Sequence[range]) -> TypedDice:
    if len(tag.label) > MAX_LABEL:
        raise ValidationError(
            _("A roll's label can have %(limit)d characters at most.") % {"limit": MAX_LABEL}
        )
    try:
        expression = hooks.clean_dice(tag.expression)
    except ValidationError as refusal:
        facts = {"dice": tag.expression[:MAX_LABEL], "why": refusal.messages[0]}
        raise ValidationError(_("“%(dice)s” cannot be rolled. %(why)s") % facts, code="dice") from None
    part = next((place for place, span in enumerate(parts) if tag.start in span), None)
    return TypedDice(tag.label, expression, tag.secret, part)


def _without_tags(text: str, tags: list[DiceTag], dice: list[TypedDice], mark_all: bool) -> str:
    """An open roll leaves its label where words follow it on the line. A secret one leaves no trace."""
    for tag, one in zip(reversed(tags), reversed(dice), strict=True):
        before, after = text[: tag.start], text[tag.end :]
        if not one.secret and (mark_all or after.partition("\n")[0].strip()):
            text = before + _mark(one) + after
        elif before.endswith("\n") or not before:
            text = before + after.lstrip(" ").removeprefix("\n")
        else:
            text = before.removesuffix(" ") + after
    return text.strip()


def _mark(dice: TypedDice) -> str:
    return f"(🎲 {dice.label or dice.expression})"
