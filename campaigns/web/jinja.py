"""Draws the busiest parts of pages with Jinja, which is several times as quick as Django's own templates.

A Django template draws one with `{% jinja "name.jinja" key=value %}`, which works as `{% include %}` does.
What Jinja templates can call is in `palestra/templating/environment.py`.
"""

from typing import Any

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

register = template.Library()


def render_jinja(name: str, values: dict[Any, Any]) -> SafeString:
    return mark_safe(render_to_string(name, values, using="jinja2"))


@register.simple_tag(takes_context=True)
def jinja(context: template.Context, template_name: str, **more: Any) -> SafeString:
    return render_jinja(template_name, context.flatten() | more)
