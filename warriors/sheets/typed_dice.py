"""Dice as somebody typed them, for a form or a service."""

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from warriors.rules import dice


def clean_dice(text: str) -> str:
    """The expression's usual spelling."""
    try:
        return str(dice.parse(text))
    except dice.BadDice as error:
        if error.code == "malformed":
            raise ValidationError(_("Write dice like 2d6+1."), code=error.code) from None
        message = _("That is too much to roll: at most %(dice)d dice, of %(sides)d sides, plus %(bonus)d.")
        limits = {"dice": dice.MAX_DICE, "sides": dice.MAX_SIDES, "bonus": dice.MAX_BONUS}
        raise ValidationError(message % limits, code=error.code) from None


def check_dice(field: str, text: str) -> None:
    try:
        clean_dice(text)
    except ValidationError as error:
        raise ValidationError({field: error}) from None
