"""The URLs of checks, and of what a scene does to a sheet."""

from typing import Any

from django.urls import URLPattern, path

from warriors.checks import forms, views
from warriors.checks.services import checks, effects


def _page(word: str, form_class: Any, service: Any, name: str) -> URLPattern:
    options = {"form_class": form_class, "service": service, "template": name}
    return path(f"scenes/<int:scene_id>/{word}/", views.narrate, options, name=name)


urlpatterns = [
    _page("check", forms.CheckForm, checks.ask_check, "ask_check"),
    _page("injury", forms.InjuryForm, effects.injure, "scene_injury"),
    _page("cure", forms.CureForm, effects.heal, "scene_cure"),
    _page("rest", forms.SceneRestForm, effects.rest, "scene_rest"),
    path("scenes/<int:scene_id>/attempts/<int:attempt_id>/roll/", views.answer, name="answer_check"),
    path("scenes/<int:scene_id>/posts/<int:post_id>/check/", views.settle, name="settle_check"),
]
