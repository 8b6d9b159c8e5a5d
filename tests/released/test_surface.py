"""Whatever a release let a program import, call, link to, run or set still works."""

import pytest
from django.conf import settings
from django.template import engines
from django.urls import NoReverseMatch, resolve, reverse

from tests.released import surface
from tests.released.surface import RELEASES, frozen

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")
every_release = pytest.mark.parametrize("release", RELEASES)

WITHOUT_DJANGO = """
import json, sys
from tests.released.surface import frozen, module_differences
modules = frozen(sys.argv[1], "modules")
paths = frozen(sys.argv[1], "pure_modules")
found = [line for path in paths for line in module_differences(path, modules[path])]
from django.conf import settings
print(json.dumps(found + ["Django's settings were loaded"] * settings.configured))
"""


def each_entry(name):
    cases = [
        pytest.param(key, entry, id=f"{release}-{key}")
        for release in RELEASES
        for key, entry in frozen(release, name).items()
    ]
    return pytest.mark.parametrize(("name", "old"), cases)


@each_entry("modules")
def test_a_module_keeps_its_names_and_their_arguments(name, old):
    found = surface.module_differences(name, old)
    assert not found, "\n".join(found)


@every_release
def test_the_pure_modules_work_without_django(release):
    found = surface.python(WITHOUT_DJANGO, release)
    assert not found, "\n".join(found)


@pytest.mark.parametrize(
    ("now", "kept"),
    [
        (lambda a, b=1, *, c, d=1: None, True),
        (lambda a, b=1, e=1, *, c=1, d=1, f=1: None, True),
        (lambda *args, **kwargs: None, True),
        (lambda a, b, *, c, d=1: None, False),
        (lambda a, *, b=1, c, d=1: None, False),
        (lambda a, /, b=1, *, c, d=1: None, False),
        (lambda b=1, a=1, *, c, d=1: None, False),
        (lambda a, e=1, b=1, *, c, d=1: None, False),
        (lambda z, b=1, *, c, d=1: None, False),
        (lambda a, b=1, *, c: None, False),
        (lambda a, b=1, *, c, d=1, e: None, False),
    ],
)
def test_the_comparison_notices_a_call_that_would_break(now, kept):
    assert (not surface.signature_differences("f", now, "(a, b=..., *, c, d=...)")) == kept


@every_release
def test_every_route_keeps_its_name_and_address(release):
    found = []
    for route in frozen(release, "routes"):
        try:
            address = reverse(route["name"], kwargs=route["arguments"])
        except NoReverseMatch:
            found.append(f"{route} no longer reverses")
            continue
        # The site's own sign-in and sign-up have no names, and answer at the addresses of allauth's.
        unnamed = route["name"] in ("account_login", "account_signup")
        name = resolve(address).url_name or (route["name"] if unnamed else None)
        if (now := (address, name)) != (route["address"], route["name"]):
            found.append(f"{route} is now {now}")
    assert not found, "\n".join(found)


@each_entry("template_tags")
def test_a_template_library_keeps_its_tags_and_filters(name, old):
    library = engines["django"].engine.template_libraries[name]
    assert set(old["tags"]) <= set(library.tags)
    assert set(old["filters"]) <= set(library.filters)


def still_accepts(old, new):
    wider = (old["values"], new["values"]) in ((1, "?"), (1, "+"), (1, "*"), ("+", "*"), ("?", "*"))
    return (
        (wider or new["values"] == old["values"])
        and (old["required"] or not new["required"])
        and ("choices" not in new or ("choices" in old and set(old["choices"]) <= set(new["choices"])))
    )


@each_entry("commands")
def test_a_command_keeps_its_flags_and_positionals(name, old):
    def by_place(command):
        return command["flags"] | dict(enumerate(command["positionals"]))

    before = by_place(old)
    now = by_place(surface.describe_parser(surface.command_parser(name, pure=old["pure"])))
    assert [key for key in before if key not in now or not still_accepts(before[key], now[key])] == []
    assert [key for key in now if key not in before and now[key]["required"]] == []


@every_release
def test_the_settings_keep_their_names(release):
    assert [name for name in frozen(release, "settings")["names"] if not hasattr(settings, name)] == []


@pytest.mark.parametrize("case", [case for each in RELEASES for case in frozen(each, "settings")["cases"]])
def test_the_variables_keep_their_effect(case, tmp_path):
    data = tmp_path / "data"
    expected = case["settings"] | {"DATA": str(data), "MEDIA_ROOT": str(data / "uploads")}
    if "DATABASE_URL" not in case["variables"]:
        expected["DATABASES['default']['NAME']"] = str(data / "palestra.sqlite3")
    found = surface.settings_under(case["variables"], [*expected, "SECRET_KEY"], data)
    assert found == expected | {"SECRET_KEY": (data / "secret_key").read_text().strip()}
