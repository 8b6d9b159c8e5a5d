"""The columns of a table of warriors. Its numbers are those without injuries, which are subtracted later."""

import re
from collections.abc import Iterator

from warriors.rules.folding import fold
from warriors.rules.limits import MAX_EPITAPH, MAX_NAME, limits_of
from warriors.tables import cells, injuries
from warriors.tables.problems import Problem
from warriors.tables.reading import Column, Row, TableSchema

MAX_TALLY = 9999
MAX_TEXT = 20_000
# A martial skill that the table leaves to its starting value.
UNSTATED = ""
STATUSES = {
    "active": "active,activo,activa,alive,living,vivo,viva,en activo",
    "retired": "retired,retirado,retirada",
    "dead": "dead,muerto,muerta,fallen,deceased,caído,caída,fallecido,fallecida",
}
_SUMS = ("total", "totals", "totales", "subtotal", "suma", "promedio", "average")
_TRAITS = {
    **{str(key): spelt for key, spelt in injuries.TRAITS.items()},
    "attack": "Attack,Ataque,Att,Atk,Ata,Atq",
    "defence": "Defence,Defensa,Defense,Def",
}
_SKILLS = {
    "brawl_attack": "Brawl (attack),Pelea (ataque)",
    "brawl_parry": "Brawl (parry),Pelea (detención),Pelea (parada)",
    "grapple": "Grapple,Lucha,Presa",
    "martial_arts": "Martial Arts,Artes Marciales",
    "manoeuvre": "Manoeuvre,Maniobra,Maneuver,Maniobrar",
    "acrobatics": "Acrobatics,Acrobacia,Acrobacias",
}
TALLIES = {
    "wins": "Wins,Victorias,Won,Ganados,Ganadas",
    "losses": "Losses,Derrotas,Lost,Perdidos,Perdidas",
    "draws": "Draws,Empates,Drawn,Empatados",
    "kills": "Kills,Muertes,Muertes causadas,Bajas,Víctimas",
}
_SLOTS = {
    "main": "Main hand,Mano principal,Main,Main weapon,Weapon,Arma,Arma principal,Mano derecha",
    "off": "Off hand,Mano secundaria,Off,Second weapon,Shield,Escudo,Arma secundaria,Mano izquierda",
    "armour": "Armour,Armadura,Armor",
}


def _text(spelt: str, longest: int = MAX_TEXT) -> Column:
    return Column(spelt, cells.prose(longest), "")


def _trait(key: str) -> Column:
    or_else = "Parry,Parada,Detención,Detener" if key == "defence" else ""
    return Column(_TRAITS[key], cells.number(*limits_of(key)), or_else=or_else)


def _styles(text: str) -> tuple[str, ...]:
    return tuple(name.strip() for name in re.split(r"[;|\n]", cells.prose(MAX_TEXT)(text)) if name.strip())


def _check(rows: list[Row]) -> Iterator[Problem]:
    """Namesakes must differ in their ID, or one may be the other typed twice."""
    seen: dict[tuple[str, str], int] = {}
    for row in rows:
        values = row.values
        if (first := seen.setdefault((fold(values["name"]), values.get("id", "")), row.number)) != row.number:
            yield row.problem("name_twice", "name", other=first)
        if cells.compact(values["name"]) in _SUMS and not values.get("id"):
            yield row.problem("sum_row", "name")
        dead, status = values.get("dead", ""), values.get("status", "")
        if status and dead != "" and dead != (status == "dead"):
            yield row.problem("dead_or_alive", "dead")
        if values.get("house") and values.get("owner"):
            yield row.problem("house_owned", "owner")


WARRIORS = TableSchema(
    {
        "id": Column("ID,ID", cells.line(MAX_NAME), ""),
        "name": Column(
            "Name,Nombre,Warrior,Guerrero,Guerrera,Luchador,Gladiador,Character,Personaje",
            cells.line(MAX_NAME),
            literal=True,
        ),
        "owner": Column("Player,Jugador,Jugadora,Owner,Dueño,Usuario", cells.line(150), ""),
        **{key: _trait(key) for key in _TRAITS},
        **{key: Column(spelt, cells.line(MAX_NAME), "") for key, spelt in _SLOTS.items()},
        **{key: Column(spelt, cells.number(0, MAX_TALLY), 0) for key, spelt in TALLIES.items()},
        "status": Column("Status,Estado,State", cells.choice("status", STATUSES), ""),
        "dead": Column("Dead,Muerto,Muerta,Fallen,Caído", cells.yes_or_no, ""),
        "injuries": Column("Injuries,Lesiones,Injury,Lesión,Wounds,Heridas,Secuelas", injuries.read, ()),
        **{key: Column(spelt, cells.number(*limits_of(key)), UNSTATED) for key, spelt in _SKILLS.items()},
        "styles": Column("Styles,Estilos,Style,Estilo", _styles, ()),
        "house": Column("Non-player,No jugador,NPC,PNJ", cells.yes_or_no, False),
        "description": _text("Description,Descripción,Notes,Notas,Story,Historia"),
        "epitaph": _text("Epitaph,Epitafio", MAX_EPITAPH),
    },
    (("name",), *((key,) for key in _TRAITS)),
    _check,
)
