"""The address of a drawn face."""

from functools import lru_cache

from django.urls import reverse


@lru_cache(maxsize=4096)
def drawn_face(kind: str, number: int) -> str:
    """`kind` is one of `drawing.KINDS`, and each `number` gives another face of that kind."""
    return reverse("face", args=[kind, number])
