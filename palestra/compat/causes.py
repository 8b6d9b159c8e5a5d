"""The services that were given a fight and its posts by address. Today's take keys."""

from dataclasses import dataclass, fields
from typing import Any, Literal

from campaigns.accounts.models import User
from palestra.compat.addresses import fight_id_in, post_number_in
from warriors.downtime.services import rest
from warriors.fighting import annulment, services
from warriors.models import Change, Warrior
from warriors.rules.body import Injury
from warriors.rules.experience import Trial
from warriors.sheets.services import changes


@dataclass(frozen=True)
class Sources:
    result: str = ""
    death: str = ""
    closing: str = ""
    injuries: tuple[str, ...] = ()


@dataclass(frozen=True)
class Aftermath:
    result: Literal["win", "loss", "draw"] | None
    rivals: str
    kills: int = 0
    died: bool = False
    injuries: tuple[tuple[str, Injury], ...] = ()
    experience: tuple[tuple[Trial, int, int], ...] = ()
    week: bool = False
    friendly: bool = False
    sources: Sources = Sources()


def _fight_id(cause: str) -> int:
    if (fight_id := fight_id_in(cause)) is None:
        raise ValueError("cause must be the address of a fight, such as /fights/12/")
    return fight_id


def settle_fight(*, warrior: Warrior, aftermath: Aftermath, cause: str) -> None:
    values = {field.name: getattr(aftermath, field.name) for field in fields(Aftermath)}
    sources = values.pop("sources")
    posts = services.PostNumbers(
        result=post_number_in(sources.result),
        death=post_number_in(sources.death),
        closing=post_number_in(sources.closing),
        injuries=tuple(map(post_number_in, sources.injuries)),
    )
    with_keys = services.FightOutcome(**values, posts=posts)
    services.record_fight(warrior=warrior, aftermath=with_keys, fight_id=_fight_id(cause))


def check_reversible(*, warrior: Warrior, cause: str, memo: annulment.Memo) -> None:
    annulment.check_reversible(warrior=warrior, fight_id=_fight_id(cause), memo=memo)


def reverse_fight(
    *, user: User, warrior: Warrior, cause: str, memo: annulment.Memo, reason: str, source: str
) -> None:
    annulment.reverse_fight(
        user=user,
        warrior=warrior,
        fight_id=_fight_id(cause),
        memo=memo,
        reason=reason,
        post_number=post_number_in(source),
    )


def record(
    warrior: Warrior,
    change: Change.Kind,
    /,
    *,
    actor: User | None = None,
    cause: str = "",
    source: str = "",
    note: str = "",
    **data: Any,
) -> Change:
    return changes.record_change(
        warrior,
        change,
        actor=actor,
        fight_id=fight_id_in(cause),
        post_number=post_number_in(source),
        note=note,
        **data,
    )


def pass_weeks(warrior: Warrior, weeks: int, cause: str = "") -> None:
    rest.pass_weeks(warrior, weeks, fight_id_in(cause))
