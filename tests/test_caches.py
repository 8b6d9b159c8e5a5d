"""What one test leaves in a cache is gone before the next."""

import sys
from functools import cache
from types import ModuleType

import pytest
from django.conf import settings
from django.core.cache import caches
from django.utils.safestring import SafeString

from campaigns.prose.rendering import to_html
from campaigns.web.fragments import cached
from tests.caches import empty_caches


@pytest.mark.parametrize("turn", ["first", "second", "third"])
def test_a_test_finds_nothing_that_another_left(turn):
    """Each of these checks the caches and then fills them for the next."""
    assert [alias for alias in settings.CACHES if caches[alias].get("left")] == []
    assert to_html.cache_info().currsize == 0
    assert cached("piece", lambda: SafeString(turn)) == turn

    for alias in settings.CACHES:
        caches[alias].set("left", turn)
    to_html(turn)
    assert cached("piece", lambda: SafeString("drawn again")) == turn


def test_the_caches_of_a_new_module_are_emptied_without_being_listed(monkeypatch):
    empty_caches()
    module = ModuleType("combat.new_feature")
    module.function = cache(str)
    members = {"__module__": module.__name__, "method": staticmethod(cache(str))}
    module.Kind = type("Kind", (), members)
    monkeypatch.setitem(sys.modules, module.__name__, module)
    module.function(1)
    module.Kind.method(1)

    empty_caches()

    assert module.function.cache_info().currsize == 0
    assert module.Kind.method.cache_info().currsize == 0
