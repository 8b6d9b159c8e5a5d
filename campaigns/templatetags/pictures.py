"""The template tag for the picture that heads a campaign, a scene or a place."""

from django import template
from django.utils.html import format_html

from campaigns.models import Scene
from campaigns.pictures.selectors import banner_of

register = template.Library()


@register.simple_tag
def banner(campaign_id: int, scene: Scene | None = None, place: str = "") -> str:
    picture = banner_of(campaign_id, scene, place)
    return format_html('<div class="banner">{}</div>', picture.html) if picture else ""
