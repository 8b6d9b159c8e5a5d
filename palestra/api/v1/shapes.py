"""What the shapes of all calls share."""

from typing import Annotated, Any

from django import forms
from django.core.exceptions import ValidationError
from pydantic import BaseModel, ConfigDict, Field

from campaigns.prose.fields import MAX_PROSE

# PostgreSQL stores no NUL. Matching a pattern also refuses half a surrogate pair, which has no UTF-8.
STORABLE = r"^[^\x00]*$"
Prose = Annotated[str, Field(max_length=MAX_PROSE, pattern=STORABLE)]
Word = Annotated[str, Field(max_length=200, pattern=STORABLE)]
Id = Annotated[int, Field(ge=0, lt=2**53)]


class Sent(BaseModel):
    """A request's body. An unknown field is refused: a misspelt `private` must not publish a secret."""

    model_config = ConfigDict(extra="forbid", strict=True)


def about(description: str, default: Any = ...) -> Any:
    """A field with its line in the reference."""
    return Field(default, description=description)


def cleaned(name: str, field: forms.Field, text: str) -> str:
    """The text as that field of a page's form would take it."""
    try:
        return str(field.clean(text))
    except ValidationError as refusal:
        raise ValidationError({name: refusal}) from None
