"""The template filter for the face of someone who speaks out of character."""

from django import template

from campaigns.faces.addresses import drawn_face

register = template.Library()


@register.filter
def user_face(user_id: int | None) -> str:
    return drawn_face("person", user_id or 0)
