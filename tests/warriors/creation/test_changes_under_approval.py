"""A referee approves the warrior that he saw."""

import pytest
from django.core.exceptions import ValidationError
from django.urls import reverse

from tests.combat.duels import Duel, words
from warriors.creation.services.approval import send_back, submit
from warriors.creation.services.outfitting import equip
from warriors.sheets.selectors.numbers import Kit

pytestmark = pytest.mark.django_db


@pytest.fixture
def duel():
    duel = Duel()
    duel.red = duel.warrior("Cato", owner=duel.ana, status="submitted")
    return duel


def test_a_submitted_kit_is_fixed_and_the_description_is_not(duel):
    with pytest.raises(ValidationError, match="stays as it was submitted"):
        equip(user=duel.ana, warrior=duel.red, kit=Kit())
    path = reverse("outfit", args=[duel.red.pk])

    duel.post(duel.ana, path, **duel.form(duel.ana, "outfit", path) | {"description": "Tall"})

    duel.red.refresh_from_db()
    assert (duel.red.main.key, duel.red.description) == ("gladius", "Tall")


def test_an_old_desk_does_not_approve_a_warrior_who_was_submitted_anew(duel):
    name, path = f"verdict-{duel.red.pk}", reverse("review_warrior", args=[duel.red.pk])
    old = duel.form(duel.referee, name, "/desk/")
    send_back(user=duel.referee, warrior=duel.red, note="No shields")
    equip(user=duel.ana, warrior=duel.red, kit=Kit())
    submit(user=duel.ana, warrior=duel.red)

    assert "Look at him again" in words(duel.post(duel.referee, path, **old))
    assert duel.post(duel.referee, path, **duel.form(duel.referee, name, "/desk/")).status_code == 302
