from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.urls import reverse

from combat.challenges.services.duels import challenge
from combat.challenges.services.melees import answer_for_house
from combat.challenges.services.places import Candidate
from combat.engine.effects import Effect
from combat.engine.state import Terms
from tests.combat.duels import Duel, Forms, script_dice, words
from tests.combat.standings.finished_fights import finish
from warriors.house import services as house
from warriors.models import Weapon
from warriors.rules.body import Injury

pytestmark = pytest.mark.django_db


@pytest.fixture
def duel(monkeypatch):
    script_dice(monkeypatch)
    duel = Duel(fights_need_approval=False)
    duel.wolf = house.roll(user=duel.referee, campaign=duel.campaign, beast="wolf")
    return duel


def break_the_wolfs_right_foreleg(duel):
    duel.fight = challenge(user=duel.ana, entry=Candidate(duel.red), rival=duel.wolf, terms=Terms())
    answer_for_house(user=duel.referee, fight=duel.fight, by_hand=False)
    duel.impose(Effect("injury", on=1, injury=Injury("right_arm", "broken", weeks=6)))
    finish(duel)
    duel.wolf.refresh_from_db()


def test_a_beast_keeps_its_fang_whatever_is_broken(duel):
    break_the_wolfs_right_foreleg(duel)
    assert duel.state.setup.entrants[1].sheet.loadout.main.natural
    assert duel.wolf.main.name_en == "Fang"
    assert not duel.wolf.history.filter(kind="put_down").exists()


def test_the_armoury_marks_and_unmarks_a_weapon(duel):
    break_the_wolfs_right_foreleg(duel)
    assert "natural weapon" in words(duel.get(duel.ana, reverse("armoury", args=[duel.campaign.pk])))
    path = reverse("edit_weapon", args=[duel.campaign.pk, duel.wolf.main_id])
    fields = Forms(duel.get(duel.referee, path)).found["item"][1]
    assert fields.pop("natural")
    assert duel.post(duel.referee, path, **fields).status_code == 302
    duel.wolf.refresh_from_db()
    assert duel.wolf.main is None


def test_an_upgrade_marks_beasts_weapons_and_gives_back_those_put_down(duel):
    house.roll(user=duel.referee, campaign=duel.campaign, beast="bear")
    duel.blue.main = Weapon.objects.create(
        campaign=duel.campaign, name_en="Heirloom", damage="1d6", kind="edged", retired=True
    )
    duel.blue.save()
    Weapon.objects.update(natural=False)
    duel.wolf.refresh_from_db()
    break_the_wolfs_right_foreleg(duel)
    assert duel.wolf.main is None
    migration = import_module("combat.migrations.0004_natural_weapons")
    migration.mark_and_give_back(apps, SimpleNamespace(connection=connection))
    duel.wolf.refresh_from_db()
    assert duel.wolf.main.name_en == "Fang"
    assert [weapon.name_en for weapon in Weapon.objects.filter(natural=True)] == ["Fang", "Paw"]
    assert "Took up: Fang" in words(duel.get(duel.ana, duel.wolf.get_absolute_url()))
