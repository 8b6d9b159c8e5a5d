"""Loads, when a web process starts, what its first visitors would otherwise wait for."""

from django.conf import settings
from django.template.loader import get_template
from django.urls import reverse
from django.utils import translation

from campaigns.accounts.time_zones import known_zones

# Besides all of Jinja's. Other templates are compiled when they are first asked for.
BUSIEST_TEMPLATES = ("base.html", "components/*.html", "combat/fights/*.html", "campaigns/scenes/scene.html")


def warm_up() -> None:
    known_zones()
    for language, _name in settings.LANGUAGES:
        # Django reads a catalogue, and builds a table of addresses, for each language.
        with translation.override(language):
            reverse("home")
    folder = settings.ASSETS / "templates"
    for pattern in BUSIEST_TEMPLATES:
        for path in folder.glob(pattern):
            get_template(path.relative_to(folder).as_posix())
    for path in folder.rglob("*.jinja"):
        get_template(path.relative_to(folder).as_posix(), using="jinja2")
