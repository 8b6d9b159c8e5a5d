"""The template tag for the picture that heads a campaign, a scene or a place."""

from django import template
from django.template.loader import render_to_string
from django.utils.html import format_html

from campaigns.models import Scene
from campaigns.pictures.selectors import banner_of

register = template.Library()


@register.simple_tag
def banner(campaign_id: int, scene: Scene | None = None, place: str = "", offline: bool = False) -> str:
    picture = banner_of(campaign_id, scene, place)
    if not picture:
        return ""
    links = (
        "" if offline else render_to_string("campaigns/pictures/report_links.html", {"pictures": [picture]})
    )
    return format_html('<div class="banner">{}</div>{}', picture.html, links)
