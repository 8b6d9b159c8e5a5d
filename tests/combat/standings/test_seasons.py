from importlib import import_module

import pytest
from django.apps import apps

from combat.models.standings import Season, Standing
from combat.refereeing.services.annulment import annul
from combat.standings.careers import head_to_head
from combat.standings.selectors import leader, ranked_warriors, ratings
from combat.standings.services import close_season
from tests.combat.duels import Duel, script_dice, words
from tests.combat.standings import finished_fights
from tests.combat.standings.finished_fights import beat, kill
from warriors.models import Warrior

pytestmark = pytest.mark.django_db


@pytest.fixture
def duel(monkeypatch):
    duel = Duel()
    duel.faces = script_dice(monkeypatch)
    duel.home = duel.campaign.get_absolute_url()
    return duel


def table(duel, path="standings/"):
    lines = duel.get(None, duel.home + path).context["table"]
    return [(line.name, line.rating, line.wins, line.losses, line.kills) for line in lines]


def test_only_ranked_fights_move_a_rating(duel):
    beat(duel, duel.red, duel.blue, friendly=True)
    assert ratings(duel.campaign) == {duel.red.pk: 1500, duel.blue.pk: 1500}
    beat(duel, duel.red, duel.blue)
    assert ratings(duel.campaign) == {duel.red.pk: 1516, duel.blue.pk: 1484}
    assert "Elo 1516 (+16)" in words(duel.get(None))


def test_whoever_has_fought_is_placed_above_whoever_has_not(duel):
    duel.warrior("Cato")
    kill(duel, duel.red, duel.blue)
    assert table(duel) == [("Aulus", 1516, 1, 0, 1), ("Brennus", 1484, 0, 1, 0), ("Cato", 1500, 0, 0, 0)]


def test_a_sheet_has_its_chart_and_its_rivals(duel):
    cato = duel.warrior("Cato")
    beat(duel, duel.red, duel.blue)
    beat(duel, duel.blue, duel.red, friendly=True)
    beat(duel, duel.red, duel.blue, draw=True, friendly=True)
    beat(duel, cato, duel.blue)
    met = [(r["name"], r["fights"], r["wins"], r["losses"], r["draws"]) for r in head_to_head(duel.blue)]
    assert met == [("Aulus", 3, 1, 1, 1), ("Cato", 1, 0, 1, 0)]
    assert "from 1500 to 1469" in words(duel.get(None, duel.blue.get_absolute_url()))


def test_closing_crowns_archives_and_carries_over(duel):
    kill(duel, duel.red, duel.blue)
    assert duel.post(duel.referee, duel.home + "standings/close/", number=1, name="Spring").status_code == 302
    assert Season.objects.get().champion == duel.red
    assert table(duel) == [("Aulus", 1516, 0, 0, 0)]
    beat(duel, duel.warrior("Cato"), duel.red)
    assert table(duel) == [("Cato", 1517, 1, 0, 0), ("Aulus", 1499, 0, 1, 0)]
    assert table(duel, "standings/1/") == [("Aulus", 1516, 1, 0, 1), ("Brennus", 1484, 0, 1, 0)]
    assert "Spring: Aulus takes the crown" in words(duel.get(None, duel.home))


def test_a_form_sent_twice_closes_one_season(duel):
    for expected in (302, 422):
        beat(duel, duel.red, duel.blue)
        assert duel.post(duel.referee, duel.home + "standings/close/", number=1).status_code == expected
    assert Season.objects.count() == 1


def test_the_dead_are_not_crowned(duel):
    beat(duel, duel.red, duel.blue)
    Warrior.objects.filter(pk=duel.red.pk).update(status="dead")
    duel.post(duel.referee, duel.home + "standings/close/", number=1)
    assert Season.objects.get().champion == duel.blue


def test_closing_takes_a_referee_and_a_ranked_fight(duel):
    path = duel.home + "standings/close/"
    assert duel.post(duel.ana, path, number=1).status_code == 403
    assert "needs a ranked fight" in words(duel.post(duel.referee, path, number=1))
    assert duel.get(None, f"{duel.home}standings/{10**30}/").status_code == 404


def test_a_friendly_counts_on_the_sheet_and_not_in_the_season(dice):
    duel = Duel()
    finished_fights.beat(duel, duel.red, duel.blue, draw=True)
    friendly = finished_fights.beat(duel, duel.blue, duel.red, friendly=True)

    def table():
        return [(one.name, one.season_wins, one.season_losses) for one in ranked_warriors(duel.campaign)]

    assert (table(), leader(duel.campaign)) == ([("Aulus", 0, 0), ("Brennus", 0, 0)], duel.red)
    assert ranked_warriors(duel.campaign)[1].wins == 1
    annul(user=duel.referee, fight=friendly, reason="Loaded dice")
    finished_fights.beat(duel, duel.blue, duel.red)
    assert table() == [("Brennus", 1, 0), ("Aulus", 0, 1)]


def test_the_upgrade_takes_out_only_this_seasons_friendlies(dice):
    duel, upgrade = Duel(), import_module("combat.migrations.0007_friendlies_out_of_season")
    for friendly in (False, True):
        finished_fights.beat(duel, duel.red, duel.blue, friendly=friendly)
    close_season(user=duel.referee, campaign=duel.campaign, number=1)
    for friendly in (False, True, True):
        finished_fights.beat(duel, duel.red, duel.blue, friendly=friendly)
    # As the first release left it: only the closed season's two fights are set aside.
    Standing.objects.filter(warrior=duel.red).update(past_wins=2)
    upgrade.leave_out(apps, None)
    assert ranked_warriors(duel.campaign).get(pk=duel.red.pk).season_wins == 1
