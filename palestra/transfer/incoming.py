"""Turns a file's rows into unsaved models, checking each and giving it this site's ids."""

import secrets
from bisect import bisect_right
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache
from typing import Annotated, Any

import msgspec
from msgspec import UNSET, Meta

from campaigns.accounts.models import User
from campaigns.models import Campaign
from campaigns.prose.pictures import PICTURE
from combat.challenges.services.proposing import SEED_BYTES
from combat.engine.dice import commitment
from combat.models import Fight
from combat.selectors.states import SNAPSHOT_VERSION
from palestra.transfer import tables
from palestra.transfer.archive import ROWS_A_BLOCK, Block, inspecting, require
from palestra.transfer.checks import ROW_CHECKS
from palestra.transfer.columns import FILE, OWN_STYLE, PEOPLE, Id
from palestra.transfer.schema.fights import FIGHTS, OF_FIGHTS
from palestra.transfer.schema.table import Table
from palestra.transfer.secret_tags import TAGGED, names_person, on_import, retagged
from warriors.models import Warrior
from warriors.rules.folding import fold

# The columns whose prose may show pictures.
PROSE = ("text", "text_with_secrets", "queued_text")
_FIGHT_TABLES = {table.name for table in OF_FIGHTS}


@dataclass
class Incoming:
    """A row to store. `ahead` has the file's ids for columns to fill in later, and `files` its members."""

    row: Any
    key: int | None
    ahead: dict[str, int] = field(default_factory=dict)
    files: dict[str, str] = field(default_factory=dict)


def is_stamped(model_field: Any) -> bool:
    """Whether Django writes the present time in it, whatever it was given."""
    return bool(getattr(model_field, "auto_now", False) or getattr(model_field, "auto_now_add", False))


@cache
def _decoder(table: Table) -> msgspec.json.Decoder[Any]:
    """A column that has a default may be missing, as it is from the files of before it was added."""
    fields: list[Any] = [("id", Id)] if table.has_ids else []
    for name, column in table.columns.items():
        model_field = table.fields[name]
        shape = column.type | None if model_field.null and column.type is not Any else column.type
        is_optional = (
            model_field.has_default()
            or model_field.null
            or (model_field.blank and not is_stamped(model_field))
        )
        fields.append((name, shape, UNSET) if is_optional else (name, shape))
    row = msgspec.defstruct(table.name, fields, kw_only=True, forbid_unknown_fields=True)
    most = tables.FIGHTS_A_GROUP if table is FIGHTS else ROWS_A_BLOCK
    return msgspec.json.Decoder(Annotated[list[row], Meta(min_length=1, max_length=most)])  # type: ignore[valid-type]


class Translator:
    """Knows the new id of each row stored so far. Those of a fight's own rows last as long as its group."""

    def __init__(self) -> None:
        self.campaign = Campaign()
        # By the file's id, the fights of the present group.
        self.fights: dict[int, Fight] = {}
        self._ids: dict[str, dict[int, int]] = defaultdict(dict)
        self._in_order: dict[str, list[int]] = {}
        # By table and the file's id, the new id of the fight that a row of the present group belongs to.
        self._fight_of: dict[tuple[str, int], int] = {}
        self._picture_keys: dict[str, str] = {}
        self._unbegun: set[int] = set()
        # By its new id, each placeholder and whether it is a member.
        self._people: dict[int, tuple[User, bool]] = {}

    def of(self, table: str, key: int) -> int:
        require(key in self._ids[table], f"it points at {table} {key}, which is not in the file")
        return self._ids[table][key]

    def up_to(self, table: str, key: int) -> int:
        if table not in self._in_order:
            self._in_order[table] = list(self._ids[table])
        earlier = bisect_right(self._in_order[table], key)
        return self._ids[table][self._in_order[table][earlier - 1]] if earlier else 0

    def remember(self, table: str, key: int, row: Any) -> None:
        ids = self._ids[table]
        require(key > next(reversed(ids), 0), "its ids do not rise")
        ids[key] = row.pk
        if table == FIGHTS.name:
            self.fights[key], self._fight_of[table, key] = row, row.pk
            if row.status in Fight.UNBEGUN:
                self._unbegun.add(row.pk)
        elif table in _FIGHT_TABLES:
            self._fight_of[table, key] = row.fight_id

    def remember_person(self, number: int, user: User, *, is_member: bool) -> None:
        self.remember(PEOPLE, number, user)
        self._people[user.pk] = user, is_member

    def forget_group(self) -> None:
        self.fights, self._fight_of, self._unbegun = {}, {}, set()
        for table in _FIGHT_TABLES:
            self._ids.pop(table, None)

    def fight_of(self, table: str, key: int) -> int:
        require((table, key) in self._fight_of, f"it points at {table} {key}, which is not in its group")
        return self._fight_of[table, key]

    def read(self, table: Table, block: Block) -> list[Incoming]:
        with inspecting(table.name):
            found = _decoder(table).decode(block.rows)
        rows = []
        for place, given in enumerate(found, 1):
            with inspecting(f"{table.name} {getattr(given, 'id', f'#{place}')}"):
                rows.append(self._incoming(table, given))
        return rows

    def _incoming(self, table: Table, given: Any) -> Incoming:
        values: dict[str, Any] = dict(table.fixed)
        incoming, fights = Incoming(None, getattr(given, "id", None)), set()
        for name, column in table.columns.items():
            value, model_field = getattr(given, name), table.fields[name]
            if value is UNSET or (value is None and model_field.null):
                continue
            if column.is_ahead:
                incoming.ahead[name] = value
                continue
            if table.name in _FIGHT_TABLES and (column.target in _FIGHT_TABLES or column.target == "fights"):
                fights.add(self.fight_of(column.target, value))
            if column.clean:
                value = column.clean(value)
            if column.translate:
                value = column.translate(value, self)
            if name in PROSE:
                value = self._with_new_keys(value)
            if column is FILE and (value or not model_field.blank):
                incoming.files[name] = value
                value = f"{model_field.upload_to}/{secrets.token_hex(12)}.webp"
            values[model_field.attname] = value
        require(len(fights) <= 1, "it points into another fight")
        if hasattr(table.model, "campaign"):
            values["campaign"] = self.campaign
        incoming.row = table.model(**values)
        if table.name == "changes":
            # Its wording asks for the house rules through its warrior.
            incoming.row.warrior = Warrior(pk=incoming.row.warrior_id, campaign=self.campaign)
        if check := ROW_CHECKS.get(table.name):
            check(incoming.row)
        for readers, prose in TAGGED.items():
            if values.get(readers) and values.get(prose):
                setattr(incoming.row, prose, retagged(values[prose], values[readers], self._rename))
        self._adapt(table.name, incoming.row)
        return incoming

    def _rename(self, name: str, readers: list[int]) -> str:
        for user, is_member in map(self._people.__getitem__, readers):
            if names_person(name, user):
                return on_import(name, user, is_member=is_member)
        return name

    def _with_new_keys(self, prose: str) -> str:
        return PICTURE.sub(
            lambda found: f"![{found[1]}](picture:{self._picture_keys.get(found[2], found[2])})", prose
        )

    def _adapt(self, table: str, row: Any) -> None:
        """Change what cannot be the same on two sites, or twice on one."""
        if table == "pictures":
            require(row.key not in self._picture_keys, "its key is used twice")
            self._picture_keys[row.key] = f"{secrets.token_hex(8)}-{row.key.partition('-')[2]}"
            row.key, row.width, row.height, row.size = self._picture_keys[row.key], 0, 0, 0
        elif table == "warriors":
            row.search_name = fold(row.name)
        elif table == "fights":
            # Or the worker would make a snapshot of half its events.
            row.snapshot_version = (
                SNAPSHOT_VERSION if row.status in (*Fight.UNDER_WAY, *Fight.FINISHED) else ""
            )
            if row.status in Fight.OPEN:
                _commit_again(row)
        elif (
            table == "fighters" and row.fight_id in self._unbegun and (own := OWN_STYLE.fullmatch(row.style))
        ):
            # Once a fight has begun, the key is that of its own copy of the style, and stays.
            style = self._ids["styles"].get(int(own[1]))
            row.style = f"style_{style}" if style else ""


def _commit_again(fight: Fight) -> None:
    earlier = {"commitment": fight.commitment, "dice": fight.dice_rolled}
    fight.earlier_commitments = [*fight.earlier_commitments, earlier]
    seed = secrets.token_bytes(SEED_BYTES)
    fight.seed, fight.commitment = seed.hex(), commitment(seed)
