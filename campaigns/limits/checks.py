"""Each check raises a ValidationError that names `field`. A limit is a constant that the form reads too."""

from collections.abc import Container

from django.core.exceptions import ValidationError
from django.core.validators import MaxLengthValidator
from django.utils.translation import gettext as _


def check_range(field: str, value: int, least: int, most: int) -> None:
    if not least <= value <= most:
        message = _("Write a number from %(least)d to %(most)d.") % {"least": least, "most": most}
        raise ValidationError({field: message})


def check_text(field: str, text: str, longest: int, required: bool = False) -> None:
    if required and not text.strip():
        raise ValidationError({field: _("Write something first.")})
    try:
        MaxLengthValidator(longest)(text)
    except ValidationError as error:
        raise ValidationError({field: error}) from None


def check_among(field: str, value: object, offered: Container[object]) -> None:
    if value not in offered:
        raise ValidationError({field: _("Choose one of the options offered.")})
