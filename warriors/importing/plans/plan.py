"""The plan of an import.

It is worked out for the preview and again under lock, and applies only if both agree.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Any, Generic, TypeVar

from warriors.models import Warrior, Weapon
from warriors.tables.reading import Row

Target = TypeVar("Target", Weapon, Warrior)


@dataclass(frozen=True)
class PlanStep(Generic[Target]):
    """What one row would do.

    With no `target` it adds one, and `before` is empty. `values` overrides `before`, and so do the
    `consequences`: values that the row does not give, and that follow from those that it does.
    """

    row: Row
    target: Target | None
    before: Mapping[str, Any]
    values: Mapping[str, Any]
    consequences: Mapping[str, Any] = field(default_factory=dict)

    @property
    def after(self) -> dict[str, Any]:
        return {**self.before, **self.consequences, **self.values}

    @property
    def changed(self) -> list[str]:
        return [key for key, value in self.values.items() if not self.target or self.before[key] != value]


@dataclass(frozen=True)
class Plan(Generic[Target]):
    """The steps of an import.

    `known` has the ids already there. Applying a plan alters them or its steps, so it never fits twice.
    """

    steps: list[PlanStep[Target]]
    ignored: list[str]
    known: list[int]
    skipped: list[str] = field(default_factory=list)

    @property
    def effective_steps(self) -> list[PlanStep[Target]]:
        """The steps that change something."""
        return [step for step in self.steps if step.changed]

    @property
    def fingerprint(self) -> str:
        facts = [
            (
                _stable(step.target),
                [(key, _stable(step.before.get(key)), _stable(step.values[key])) for key in step.changed],
            )
            for step in self.steps
        ]
        return sha256(ascii((self.known, facts)).encode()).hexdigest()


def _stable(value: Any) -> Any:
    """The value with ids for model instances, since their names depend on the reader's language."""
    return [_stable(each) for each in value] if isinstance(value, tuple) else getattr(value, "pk", value)
