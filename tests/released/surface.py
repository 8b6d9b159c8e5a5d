"""Describes the modules, routes, template tags, commands and settings, and compares them with a release's."""

import argparse
import ast
import enum
import inspect
import json
import os
import subprocess
import sys
from importlib import import_module
from inspect import Parameter
from pathlib import Path
from unittest import mock

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
PACKAGES = ("palestra", "combat", "warriors", "campaigns")
RELEASES = sorted(folder.name for folder in HERE.glob("v[0-9]*"))
POSITIONAL = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)
VARIABLE = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)


def frozen(release, name):
    return json.loads((HERE / release / f"{name}.json").read_text())


def is_ours(thing):
    return (getattr(thing, "__module__", None) or "").partition(".")[0] in PACKAGES


def arguments(function):
    """Such as `(user, *, text=...)`: no annotations, and only whether there is a default."""
    bare = [
        Parameter(each.name, each.kind, default=each.empty if each.default is each.empty else ...)
        for each in inspect.signature(function).parameters.values()
    ]
    return str(inspect.Signature(bare)).replace("=Ellipsis", "=...")


def declared_fields(cls):
    """The fields that need not be attributes of the class."""
    return [*getattr(cls, "__dataclass_fields__", ()), *getattr(cls, "declared_fields", ())]


def describe(thing):
    """A function is its arguments, a class is a dictionary, and anything else is an empty string."""
    if not is_ours(thing):
        return ""
    if inspect.isclass(thing):
        return _describe_class(thing)
    return arguments(thing) if inspect.isroutine(thing) else ""


def _describe_class(cls):
    bases = [base for base in cls.__mro__ if is_ours(base)]
    found = {}
    builds = hasattr(cls, "__struct_fields__") or any({"__init__", "__new__"} & vars(b).keys() for b in bases)
    if builds and not issubclass(cls, enum.Enum) and not getattr(cls, "_is_protocol", False):
        found["()"] = arguments(cls)
    attributes = []
    for name in sorted({*declared_fields(cls), *(name for base in bases for name in vars(base))}):
        if name.startswith("_") or name == "Meta":
            continue
        member = getattr(cls, name, None)
        nested = inspect.isclass(member) and issubclass(member, enum.Enum)
        if (nested or inspect.isroutine(member)) and is_ours(member):
            found[name] = describe(member)
        else:
            attributes.append(name)
    return found | ({".": " ".join(attributes)} if attributes else {})


def differences(label, thing, old):
    """What `thing` no longer offers of the description `old`."""
    if isinstance(old, str):
        return signature_differences(label, thing, old) if old else []
    if not inspect.isclass(thing):
        return [f"{label} is no longer a class"]
    found = signature_differences(label, thing, old["()"]) if "()" in old else []
    present = {*dir(thing), *vars(thing), *declared_fields(thing)}
    for name in old.get(".", "").split():
        if name not in present and not hasattr(thing, name):
            found.append(f"{label}.{name} is missing")
    return found + member_differences(label, thing, {k: v for k, v in old.items() if k not in ("()", ".")})


def member_differences(label, owner, members):
    found = []
    for name, old in members.items():
        if hasattr(owner, name):
            found += differences(f"{label}.{name}", getattr(owner, name), old)
        else:
            found.append(f"{label}.{name} is missing")
    return found


def module_differences(path, names):
    return member_differences(path, import_module(path), names)


def signature_differences(label, function, old):
    if not callable(function):
        return [f"{label} can no longer be called"]
    before = inspect.signature(eval(f"lambda {old[1:-1]}: None"))
    if _accepts_every_call(before, inspect.signature(function)):
        return []
    return [f"{label} took {old}, and now takes {arguments(function)}"]


def _accepts_every_call(old, new):
    kinds = {each.kind for each in new.parameters.values()}
    if any(each.kind in VARIABLE and each.kind not in kinds for each in old.parameters.values()):
        return False
    named = [each for each in old.parameters.values() if each.kind not in VARIABLE]
    fewest = sum(each.kind is each.POSITIONAL_ONLY and each.default is each.empty for each in named)
    for count in range(fewest, sum(each.kind in POSITIONAL for each in named) + 1):
        rest = [each for each in named[count:] if each.kind is not each.POSITIONAL_ONLY]
        for by_name in (rest, [each for each in rest if each.default is each.empty]):
            try:
                bound = new.bind(*(each.name for each in named[:count]), **{e.name: e.name for e in by_name})
            except TypeError:
                return False
            # Each value is its old name, so this finds arguments that have changed places.
            for name, value in bound.arguments.items():
                moved = new.parameters[name].kind not in VARIABLE and value != name
                if moved and old.parameters[value].kind is not Parameter.POSITIONAL_ONLY:
                    return False
    return True


def defined_names(source):
    """The public names that a module's own statements bind, its imports aside."""
    names, pending = set(), list(ast.parse(source).body)
    while pending:
        node = pending.pop()
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            names.add(node.name)
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                parts = [part for part in ast.walk(target) if isinstance(part, ast.Name)]
                names |= {part.id for part in parts if isinstance(part.ctx, ast.Store)}
        elif isinstance(node, ast.If):
            pending += node.body + node.orelse
    return {name for name in names if not name.startswith("_")}


def command_parser(name, *, pure):
    """The parser that `palestra NAME` uses."""
    if not pure:
        management = import_module("django.core.management")
        command = management.load_command_class(management.get_commands()[name], name)
        return command.create_parser("palestra", name)
    with (
        mock.patch.object(sys, "argv", ["palestra", name]),
        mock.patch.object(argparse.ArgumentParser, "parse_args", autospec=True) as parse,
    ):
        parse.side_effect = InterruptedError
        try:
            import_module("palestra.cli").main()
        except InterruptedError:
            return parse.call_args.args[0]
    raise AssertionError(f"{name} parsed no arguments")


def describe_parser(parser):
    found = {"positionals": [], "flags": {}}
    for action in parser._actions:
        described = {"values": 1 if action.nargs is None else action.nargs, "required": action.required}
        if action.choices:
            described["choices"] = list(action.choices)
        if action.option_strings:
            found["flags"] |= dict.fromkeys(action.option_strings, described)
        else:
            found["positionals"].append(described | {"name": action.dest})
    return found


def clean_environment():
    ours = ("PALESTRA_", "DJANGO_", "DATABASE_URL")
    return {name: value for name, value in os.environ.items() if not name.startswith(ours)}


def python(script, *arguments, variables=None):
    """Run a script in a new interpreter, with none of this process's settings. It prints JSON."""
    done = subprocess.run(
        [sys.executable, "-c", script, *arguments],
        env=clean_environment() | (variables or {}),
        cwd=ROOT,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


READ_SETTINGS = """
import json, sys
from django.conf import settings
print(json.dumps({name: eval(f"settings.{name}") for name in sys.argv[1:]}, default=str))
"""


def settings_under(variables, names, data):
    """Each name may go on into its setting, as `SITE.host` does."""
    chosen = {"DJANGO_SETTINGS_MODULE": "palestra.settings", "PALESTRA_DATA": str(data), **variables}
    return python(READ_SETTINGS, *names, variables=chosen)
