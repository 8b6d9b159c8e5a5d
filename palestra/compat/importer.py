"""An import hook that serves the old paths and names in `table`. It loads nothing until one is asked for."""

import inspect
from collections.abc import Callable, Sequence
from functools import cache, partial, wraps
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

from palestra.compat.table import ARGUMENTS, ATTRIBUTES, FIELDS, MODULES, NAMES

_WITH_OLD_ATTRIBUTES = {path.rpartition(".")[0] for path in (*ATTRIBUTES, *FIELDS)}
_UNPATCHED: dict[tuple[ModuleType, str], Any] = {}


class ReleasedPaths(MetaPathFinder):
    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if fullname in MODULES:
            return ModuleSpec(fullname, _MovedLoader(), is_package=True)
        if fullname not in NAMES and fullname not in _WITH_OLD_ATTRIBUTES:
            return None
        spec = PathFinder.find_spec(fullname, path)
        if spec and spec.origin:
            spec.loader = _ChangedLoader(fullname, spec.origin)
        return spec


class _MovedModule(ModuleType):
    """Stands at an old path. Setting an attribute sets it at the new place, so that patches still work."""

    def __getattr__(self, name: str) -> Any:
        if name == "__all__":
            return [public for public in dir(self) if not public.startswith("_")]
        return _released(self.__name__, name)

    def __setattr__(self, name: str, value: Any) -> None:
        if name.startswith("__") or f"{self.__name__}.{name}" in MODULES:
            super().__setattr__(name, value)
        else:
            place = _place_of(self.__name__, name)
            _UNPATCHED.setdefault(place, getattr(*place))
            setattr(*place, value)

    def __delattr__(self, name: str) -> None:
        """Test tools undo a patch by deleting it, since they did not find the name in `__dict__`."""
        place = _place_of(self.__name__, name)
        setattr(*place, _UNPATCHED.pop(place, getattr(*place)))

    def __dir__(self) -> list[str]:
        new = MODULES[self.__name__]
        return [*NAMES.get(self.__name__, ()), *(dir(import_module(new)) if new else ())]


class _MovedLoader(Loader):
    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _MovedModule(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        """There is no code to run: each name is looked up when it is asked for."""


class _ChangedLoader(SourceFileLoader):
    """Loads a module that still exists, and gives it back the names and attributes that it has lost."""

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        vars(module)["__getattr__"] = partial(_released, self.name)
        for path, attributes in ATTRIBUTES.items():
            home, _, name = path.rpartition(".")
            if home == self.name:
                for old, new in attributes.items():
                    setattr(getattr(module, name), old, _OldAttribute(new))
        for path, fields in FIELDS.items():
            home, _, name = path.rpartition(".")
            if home == self.name:
                for old, new in fields.items():
                    resolve_name(new)().contribute_to_class(getattr(module, name), old)


class _OldAttribute:
    """Forwards to another attribute of the same object, or to a function or property given by its path."""

    def __init__(self, new: str) -> None:
        self.home, _, self.name = new.rpartition(".")

    def __get__(self, instance: Any, owner: type) -> Any:
        if self.home:
            return getattr(import_module(self.home), self.name).__get__(instance, owner)
        return getattr(owner if instance is None else instance, self.name)

    def __set__(self, instance: Any, value: Any) -> None:
        if self.home:
            getattr(import_module(self.home), self.name).__set__(instance, value)
        else:
            setattr(instance, self.name, value)


def _place_of(old_module: str, name: str) -> tuple[ModuleType, str]:
    """The module that has an old name now, and what it calls it."""
    if new := NAMES.get(old_module, {}).get(name):
        module, _, name = new.rpartition(".")
        return import_module(module), name
    if (moved_to := MODULES.get(old_module)) and not name.startswith("__"):
        return import_module(moved_to), name
    raise AttributeError(f"module {old_module!r} has no attribute {name!r}")


def _released(old_module: str, name: str) -> Any:
    if name not in NAMES.get(old_module, {}) and f"{old_module}.{name}" in MODULES:
        return import_module(f"{old_module}.{name}")
    found = getattr(*_place_of(old_module, name))
    return _with_old_keywords(found) if inspect.isfunction(found) else found


@cache
def _with_old_keywords(function: Callable[..., Any]) -> Callable[..., Any]:
    signature = inspect.signature(function)
    old_names = {new: old for old, new in ARGUMENTS.items() if new in signature.parameters}
    if not old_names:
        return function

    @wraps(function)
    def translated(*arguments: Any, **keywords: Any) -> Any:
        return function(*arguments, **{ARGUMENTS.get(name, name): value for name, value in keywords.items()})

    parameters = [one.replace(name=old_names.get(name, name)) for name, one in signature.parameters.items()]
    vars(translated)["__signature__"] = signature.replace(parameters=parameters)
    return translated
