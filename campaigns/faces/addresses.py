"""The address of a drawn face."""

from campaigns.web.addresses import address_of


def drawn_face(kind: str, number: int) -> str:
    """`kind` is one of `drawing.KINDS`, and each `number` gives another face of that kind."""
    return address_of("face", kind, number)
