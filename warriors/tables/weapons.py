"""The columns of a table of weapons. Only a name and damage are required."""

import re
from collections.abc import Iterator
from typing import Any

from warriors.rules.folding import fold
from warriors.rules.limits import ITEM_LIMITS, MAX_NAME, MAX_NOTES
from warriors.tables import cells
from warriors.tables.problems import Problem
from warriors.tables.reading import Column, Row, TableSchema

NAMES = ("name", "name_es", "name_en")
DEFAULTS = {"attack": 0, "defence": 0, "initiative": 0, "armour_points": 0, "hands": 1}
KINDS = {
    "edged": "edged,cortante,corte,filo,de filo,cutting,slashing,blade",
    "piercing": "piercing,perforante,punzante,punta,de punta,penetrante,empalante,impaling,thrusting",
    "blunt": "blunt,contundente,aplastante,golpe,crushing,bludgeoning",
    "shield": "shield,escudo",
}
_HANDS = {
    1: "1,1H,1M,one,una,uno,1 hand,one hand,one-handed,1 mano,una mano,a una mano",
    2: "2,2H,2M,two,dos,both,ambas,2 hands,two hands,two-handed,2 manos,dos manos,a dos manos",
}
# What a column of kinds often has instead: a family, which tells the kind, or a class, which does not.
_FAMILIES = {
    "edged": "sword,swords,espada,espadas,axe,axes,hacha,hachas,blades,hoja,hojas",
    "piercing": "spear,spears,lanza,lanzas",
    "blunt": "mace,maces,maza,mazas,club,clubs,hammer,hammers,martillo,martillos",
    "shield": "shields,escudos",
}
_CLASSES = re.compile(
    r"\b(?:melee|mele|cuerpo a cuerpo|cac|hand.to.hand|close combat|ranged|missile|thrown"
    r"|(?:a )?distancia|proyectil|arrojadiza|simple|sencilla|martial|marcial|light|ligera|heavy|pesada"
    r"|polearms?|(?:de )?astas?|daggers?|dagas?|knife|knives|cuchillos?|weapons?|armas?)\b"
)
_named_kind = cells.choice("kind", {kind: f"{KINDS[kind]},{_FAMILIES[kind]}" for kind in KINDS})
_SHIELDS = {"shield", "buckler", "escudo", "rodela", "broquel"}


def _bonus(key: str, spelt: str) -> Column:
    return Column(spelt, cells.number(*ITEM_LIMITS[key]), DEFAULTS[key], bonus=True)


def _name(spelt: str) -> Column:
    return Column(spelt, cells.line(MAX_NAME), "", literal=True)


def _kind(text: str) -> str:
    """The kind that a cell names, or none if it says only `melee` or the like."""
    rest = _CLASSES.sub("", cells.normalise(text))
    return _named_kind(rest) if cells.compact(rest) or rest == cells.normalise(text) else ""


def names_in(row: Row) -> dict[str, str]:
    return {key: row.values[key] for key in NAMES if row.values.get(key)}


def _check(rows: list[Row]) -> Iterator[Problem]:
    seen: dict[str, int] = {}
    for row in rows:
        if not names_in(row):
            yield row.problem("required", next(key for key in NAMES if key in row.places))
        for key, name in names_in(row).items():
            if (first := seen.setdefault(fold(name), row.number)) != row.number:
                yield row.problem("name_twice", key, other=first)
                break


WEAPONS = TableSchema(
    {
        "name": _name("Name,Nombre,Weapon,Arma,Weapon name,Nombre del arma"),
        "name_es": _name("Name (es),Nombre (es),Spanish name,Name in Spanish,Nombre en español"),
        "name_en": _name("Name (en),Nombre (en),English name,Name in English,Nombre en inglés"),
        "attack": _bonus(
            "attack", "Attack,Ataque,Att,Atk,Ata,Atq,At,Attack bonus,Bono de ataque,Bono ataque"
        ),
        "defence": _bonus(
            "defence",
            "Defence,Defensa,Defense,Def,Parry,Parada,Detención,Detener,"
            "Defence bonus,Defense bonus,Parry bonus,Bono de defensa,Bono defensa",
        ),
        "damage": Column("Damage,Daño,Daños,Dmg,Damage dice,Dados de daño", cells.damage),
        "initiative": _bonus(
            "initiative", "Initiative,Iniciativa,INI,Init,Inic,Initiative bonus,Bono de iniciativa"
        ),
        "armour_points": _bonus(
            "armour_points",
            "Armour points,Puntos de armadura,Armor points,Puntos armadura,Ptos de armadura,Pts de armadura,"
            "Ptos armadura,Pts armadura,P armadura,AP,PA,Armour,Armor,Armadura",
        ),
        "hands": Column(
            "Hands,Manos,Hand,Mano,Nº de manos,Número de manos", cells.choice("hands", _HANDS), 1
        ),
        "kind": Column("Kind,Tipo,Type,Clase", _kind, ""),
        "notes": Column(
            "Notes,Notas,Note,Nota,Comments,Comentarios,Observaciones", cells.prose(MAX_NOTES), ""
        ),
        "retired": Column("Retired,Retirada,Retirado", cells.yes_or_no, False),
        "natural": Column("Natural,Natural,Natural weapon,Arma natural", cells.yes_or_no, False),
    },
    (NAMES, ("damage",)),
    _check,
)


def likely_kind(row: Row) -> str:
    """Guess from its name the kind of a new weapon whose row gives none."""
    words = fold(" ".join(names_in(row).values())).split()
    return "shield" if _SHIELDS.intersection(words) else "edged"


def summary(row: Row) -> dict[str, Any]:
    """A row as `palestra check_armoury` prints it."""
    values = DEFAULTS | row.values | {"name": next(iter(names_in(row).values()))}
    keys = ("name", "attack", "defence", "damage", "initiative", "armour_points", "hands")
    return {key: values[key] for key in keys}
