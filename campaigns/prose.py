"""What people write. It is stored as typed, and shown as a small Markdown with no HTML and no images."""

import re
from functools import lru_cache
from typing import Any

import nh3
from django import forms
from django.core.exceptions import ValidationError
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from markdown_it import MarkdownIt

MAX_PROSE = 20_000

_MARKDOWN = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable("strikethrough")
_MARKDOWN.disable(["image", "heading", "lheading"])
_CLEANER = nh3.Cleaner(
    tags={"p", "br", "em", "strong", "s", "a", "blockquote", "ul", "ol", "li", "code", "pre", "hr"},
    attributes={"a": {"href"}, "ol": {"start"}},
    url_schemes={"http", "https", "mailto"},
    link_rel="nofollow ugc noopener noreferrer",
)


@lru_cache(maxsize=512)
def to_html(text: str) -> SafeString:
    return mark_safe(_CLEANER.clean(_MARKDOWN.render(text)))


def check_length(text: str) -> None:
    if len(text) > MAX_PROSE:
        message = _(
            "This text has %(length)d characters, and the limit is %(limit)d. Shorten it, or split it."
        )
        raise ValidationError(message % {"length": len(text), "limit": MAX_PROSE}, code="too_long")


class ProseField(forms.CharField):
    """It sets no `maxlength`, with which a browser would cut a long paste without a word."""

    default_validators = [check_length]

    def __init__(self, *, rows: int = 4, required: bool = False, **options: Any) -> None:
        super().__init__(required=required, widget=forms.Textarea({"rows": rows}), **options)

    def to_python(self, value: Any) -> str:
        return re.sub(r"\r\n?", "\n", super().to_python(value) or "")
