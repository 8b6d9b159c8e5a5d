"""The form field for prose, and what prose may not hold."""

import re
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from campaigns.prose.dice import refuse_dice
from campaigns.prose.pictures import PICTURE
from campaigns.prose.secrets import SECRET_TAG

MAX_PROSE = 20_000


def check_length(text: str) -> None:
    if len(text) > MAX_PROSE:
        message = _(
            "This text has %(length)d characters, and the limit is %(limit)d. Shorten it, or split it."
        )
        raise ValidationError(message % {"length": len(text), "limit": MAX_PROSE}, code="too_long")


def check_prose(text: str) -> None:
    """Refuse prose that is too long, or that its author would wrongly take to be secret or to roll dice."""
    check_length(text)
    if SECRET_TAG.search(text):
        message = _(
            "[private] hides nothing here: whoever can see the page would read it. Take it out first."
        )
        raise ValidationError(message, code="secret")
    refuse_dice(text)


def refuse_pictures(text: str) -> None:
    if PICTURE.search(text):
        message = _("Nobody would see a picture here: they go in posts and lore pages. Take it out first.")
        raise ValidationError(message, code="picture")


class ProseField(forms.CharField):
    """A textarea for prose. It sets no `maxlength`, with which a browser would silently cut a long paste.

    `static/js/editor.js` gives it buttons, unless it is `plain`: its text is then shown with no markup.
    It has one for `dice` too, if its service rolls them.
    """

    default_validators = [check_prose, refuse_pictures]

    def __init__(
        self,
        *,
        rows: int = 4,
        required: bool = False,
        plain: bool = False,
        dice: bool = False,
        **options: Any,
    ) -> None:
        box = forms.Textarea({"rows": rows, "data-prose": not plain, "data-dice": dice})
        super().__init__(required=required, widget=box, **options)

    def to_python(self, value: Any) -> str:
        return re.sub(r"\r\n?", "\n", super().to_python(value) or "")


class PageField(ProseField):
    """Prose that may have pictures."""

    default_validators = [check_prose]

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return super().widget_attrs(widget) | {"data-pictures": True}


class PostField(PageField):
    """Prose that may have secret parts too. The service that stores it checks them."""

    default_validators = [check_length]
