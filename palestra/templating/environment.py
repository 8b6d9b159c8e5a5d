"""The functions and filters of Jinja templates. Most are those that Django's templates have too."""

from collections.abc import Callable
from datetime import date, datetime
from functools import lru_cache
from typing import Any

from django.template import defaultfilters
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils.safestring import SafeString
from django.utils.timezone import localtime
from jinja2 import ChainableUndefined, Environment, pass_context
from jinja2.runtime import Context

from campaigns.templatetags import faces, pictures, prose
from campaigns.web.addresses import address_of
from campaigns.web.fragments import cached, fragment_key
from campaigns.web.html import fill_html
from campaigns.web.jinja import render_jinja
from campaigns.web.tabs import tabs_at
from combat.challenges.views.duels import blank_forms
from combat.encounters.selectors import calls_shown_in
from combat.templatetags import fighters, fights, scene_fights, standings
from palestra.templating import translating
from warriors.templatetags import sheet

_static = lru_cache(maxsize=64)(static)


def environment(**options: Any) -> Environment:
    # As in Django's templates, a value that is missing is empty, and so are its attributes.
    options.update(undefined=ChainableUndefined, keep_trailing_newline=True)
    made = Environment(**options)
    made.globals.update(
        _=translating.gettext,
        pgettext=translating.pgettext,
        ngettext=translating.ngettext,
        url=address_of,
        static=_static,
        csrf_input=csrf_input,
        cached=cached_block,
        django_template=django_template,
        banner=pictures.banner,
        body_figure=body_figure,
        bout_of=standings.bout_of,
        calls_shown_in=calls_shown_in,
        challenge_forms=challenge_forms,
        tabs_at=tabs_at,
    )
    for library in (faces, prose, fighters, fights, scene_fights, sheet):
        made.filters.update(library.register.filters)
    made.filters.update(date=local_date, iso=local_iso, capfirst=defaultfilters.capfirst)
    return made


@pass_context
def csrf_input(context: Context) -> SafeString:
    return fill_html(
        '<input type="hidden" name="csrfmiddlewaretoken" value="{}">', context.get("csrf_token", "")
    )


def cached_block(name: str, *values: object, caller: Callable[[], str]) -> str:
    """Cache a block, in `{% call cached(name, ...) %}`. The values must be all that the block shows."""
    return cached(fragment_key(name, *values), caller)


def _values_in(context: Context) -> dict[str, Any]:
    functions = context.environment.globals
    return {
        name: value
        for name, value in context.get_all().items()
        if name not in functions or value is not functions[name]
    }


@pass_context
def django_template(context: Context, name: str, /, **more: Any) -> SafeString:
    """Include one of Django's templates. The variables of a loop or a `with` must be passed by name."""
    return render_to_string(name, _values_in(context) | more)


@pass_context
def challenge_forms(context: Context) -> SafeString:
    """A fight's challenge. A refused form that the page was given takes the place of the blank one."""
    forms = blank_forms(context["request"], context["part"])
    return render_to_string("combat/challenges/proposal.html", forms | _values_in(context))


def body_figure(*arguments: Any) -> SafeString:
    return render_jinja("warriors/sheets/body_figure.jinja", sheet.body_figure(*arguments))


def local_date(value: date | None, layout: str | None = None) -> str:
    """Django's `date` filter, in the reader's time zone."""
    return defaultfilters.date(localtime(value) if isinstance(value, datetime) else value, layout)


def local_iso(moment: datetime) -> str:
    """The moment in the reader's time zone, for the `datetime` of a `<time>`."""
    return localtime(moment).isoformat()
