"""Writes a release's modules, routes, template tags, commands and settings. `freeze.py` runs it."""

import json
import tempfile
import tomllib
from importlib import import_module

from django.conf import global_settings, settings
from django.core.management import BaseCommand, get_commands
from django.template.backends.django import get_installed_libraries
from django.urls import URLResolver, get_resolver, reverse

from tests.released import surface
from tests.released.surface import PACKAGES, ROOT

SAMPLES = {"IntConverter": 7, "UUIDConverter": "12345678-1234-5678-1234-567812345678"}
LIBRARIES_SETTINGS = ("ACCOUNT_", "ALLAUTH_", "WHITENOISE_", "CONTENT_SECURITY_", "ROOT_URLCONF", "SETTINGS_")
# The variables to set, and the settings that they decide.
CASES = [
    (
        {},
        "PORT ORIGIN SITE MAIL_SERVER OPEN_SIGNUP WEBHOOK_HOSTS WEBHOOK_SCHEMES WEBHOOK_TIMEOUT UPLOAD_LIMIT"
        " DEFAULT_FROM_EMAIL EMAIL_BACKEND ALLOWED_HOSTS DEBUG DATABASES['default']['ENGINE']",
    ),
    (
        {
            "PALESTRA_PORT": "8123",
            "PALESTRA_PROCESSES": "5",
            "PALESTRA_URL": "https://arena.example.org:8443",
            "PALESTRA_EMAIL_URL": "smtp+tls://club:p%40ss@mail.example.org:2525",
            "PALESTRA_EMAIL_FROM": "The Club <club@example.org>",
            "PALESTRA_WEBHOOK_HOSTS": "discord.com,chat.example.org:8443",
            "PALESTRA_SIGNUP": "invitation",
            "PALESTRA_LIMITS": "posts=61,sign-ups=11,sign-ins=12,turns=13,invitations=14",
            "DATABASE_URL": "postgres://keeper:p%40ss@db.example.org:5433/arena",
        },
        "PORT PROCESSES ORIGIN SITE.host SITE.origin SITE.secure ALLOWED_HOSTS CSRF_TRUSTED_ORIGINS"
        " SESSION_COOKIE_SECURE SECURE_SSL_REDIRECT SECURE_PROXY_SSL_HEADER MAIL_SERVER.host EMAIL_BACKEND"
        " EMAIL_HOST EMAIL_PORT EMAIL_HOST_USER EMAIL_HOST_PASSWORD EMAIL_USE_TLS EMAIL_USE_SSL"
        " DEFAULT_FROM_EMAIL WEBHOOK_HOSTS OPEN_SIGNUP"
        " ACCOUNT_RATE_LIMITS['signup'] ACCOUNT_RATE_LIMITS['login']"
        + "".join(f" LIMITS['{name}']" for name in ("posts", "sign-ups", "sign-ins", "turns", "invitations"))
        + "".join(
            f" DATABASES['default']['{key}']"
            for key in ("ENGINE", "NAME", "USER", "PASSWORD", "HOST", "PORT")
        ),
    ),
]


def modules():
    found = {}
    for file in sorted(file for package in PACKAGES for file in (ROOT / package).rglob("*.py")):
        parts = file.relative_to(ROOT).with_suffix("").parts
        if "migrations" not in parts:
            path = ".".join(parts).removesuffix(".__init__")
            module = import_module(path)
            names = surface.defined_names(file.read_text()) | set(getattr(module, "__all__", ()))
            found[path] = {
                n: surface.describe(getattr(module, n)) for n in sorted(names) if hasattr(module, n)
            }
    return found


def pure_modules(paths):
    contracts = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]["contracts"]
    roots = [*import_module("palestra.cli").PURE.values()]
    for contract in contracts:
        if "django" in contract.get("forbidden_modules", ()):
            roots += contract["source_modules"]
    return [path for path in paths if any(f"{path}.".startswith(f"{root}.") for root in roots)]


def routes(patterns, inherited):
    for each in patterns:
        converters = each.pattern.converters
        given = inherited | {
            name: SAMPLES.get(type(converters.get(name)).__name__, "abc")
            for name in each.pattern.regex.groupindex
        }
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, given)
        elif each.name:
            yield {"name": each.name, "arguments": given, "address": reverse(each.name, kwargs=given)}


def template_tags():
    found = {}
    for name, path in sorted(get_installed_libraries().items()):
        if path.partition(".")[0] in PACKAGES:
            library = import_module(path).register
            found[name] = {"tags": sorted(library.tags), "filters": sorted(library.filters)}
    return found


def commands():
    everyones = surface.describe_parser(BaseCommand().create_parser("palestra", "any"))["flags"]
    found = {}
    for name in sorted(name for name, app in get_commands().items() if app.partition(".")[0] in PACKAGES):
        pure = name in import_module("palestra.cli").PURE
        described = surface.describe_parser(surface.command_parser(name, pure=pure))
        flags = {flag: kind for flag, kind in described["flags"].items() if flag not in everyones}
        found[name] = described | {"flags": flags, "pure": pure}
    return found


def own_settings():
    names = [name for name in dir(settings) if name.isupper() and not hasattr(global_settings, name)]
    with tempfile.TemporaryDirectory() as data:
        cases = [
            {"variables": variables, "settings": surface.settings_under(variables, wanted.split(), data)}
            for variables, wanted in CASES
        ]
    return {"names": [name for name in names if not name.startswith(LIBRARIES_SETTINGS)], "cases": cases}


def write(folder, name, content, depth=2):
    (folder / f"{name}.json").write_text(_layout(content, depth) + "\n")


def _layout(value, depth, indent=""):
    """JSON in which whatever is deeper than `depth` stays on one line."""
    if not (depth and value and isinstance(value, dict | list)):
        return json.dumps(value, ensure_ascii=False)
    inner = indent + " "
    if isinstance(value, list):
        return "[\n" + ",\n".join(inner + _layout(item, depth - 1, inner) for item in value) + f"\n{indent}]"
    lines = [f"{inner}{json.dumps(key)}: {_layout(item, depth - 1, inner)}" for key, item in value.items()]
    return "{\n" + ",\n".join(lines) + f"\n{indent}}}"


def freeze(release):
    folder = surface.HERE / release
    described = modules()
    write(folder, "modules", described, depth=3)
    write(folder, "pure_modules", pure_modules(described))
    write(folder, "routes", list(routes(get_resolver().url_patterns, {})), depth=1)
    write(folder, "template_tags", template_tags())
    write(folder, "commands", commands(), depth=3)
    write(folder, "settings", own_settings(), depth=4)
