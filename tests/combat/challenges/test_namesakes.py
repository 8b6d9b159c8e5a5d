"""Two fighters with one name."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from tests.combat.duels import Duel, words
from warriors.rules.limits import MAX_NAME
from warriors.rules.names import distinct_name


@pytest.mark.parametrize(
    ("name", "taken", "expected"),
    [
        ("Lobo", ["Oso"], "Lobo"),
        ("Águila", ["aguila"], "Águila (2)"),
        ("Lobo", ["Lobo", "Lobo (2)"], "Lobo (3)"),
        ("x" * MAX_NAME, ["x" * MAX_NAME], "x" * (MAX_NAME - 4) + " (2)"),
    ],
)
def test_a_name_that_is_taken_gets_a_number(name, taken, expected):
    assert distinct_name(name, taken) == expected


@pytest.mark.django_db
def test_the_thread_tells_them_apart_and_the_sheets_keep_their_names(dice):
    duel = Duel(fights_need_approval=False)
    duel.blue.name = "Aulus"
    duel.blue.save()
    duel.start()
    duel.decide(duel.ana)
    assert "Waiting for Aulus (2)" in words(duel.get(duel.ana))
    duel.blue.refresh_from_db()
    assert duel.blue.name == "Aulus"


@pytest.mark.django_db
def test_an_upgrade_numbers_those_of_earlier_fights():
    first, second = Duel().challenge(), Duel().challenge()
    first.fight.combatants.update(name="Aulus")
    migration = import_module("combat.migrations.0002_number_namesakes")
    migration.number_namesakes(apps, SimpleNamespace(connection=connection))
    assert [one.name for one in first.fight.combatants.all()] == ["Aulus", "Aulus (2)"]
    assert [one.name for one in second.fight.combatants.all()] == ["Aulus", "Brennus"]
