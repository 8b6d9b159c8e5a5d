import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from combat.chronicle.selectors import chronicle
from combat.standings.services import close_season
from tests.combat.duels import Duel, script_dice, words
from tests.combat.standings.finished_fights import beat, begin, kill
from warriors.models import Warrior

pytestmark = pytest.mark.django_db
LISTS = ("", "fights/", "warriors/", "standings/", "chronicle/", "fallen/")


@pytest.fixture
def duel(monkeypatch):
    duel = Duel()
    duel.faces = script_dice(monkeypatch)
    duel.home = duel.campaign.get_absolute_url()
    return duel


def test_the_hall_names_the_slayer_and_the_fight(duel):
    kill(duel, duel.red, duel.blue)
    duel.warrior("Old Cato", status="dead")
    hall = words(duel.get(None, duel.home + "fallen/"))
    assert all(text in hall for text in ("Slain by Aulus", duel.url, "Old Cato", "not recorded here"))


def test_his_player_or_a_referee_writes_the_epitaph(duel):
    path = f"/warriors/{duel.blue.pk}/epitaph/"
    assert duel.post(duel.ben, path, text="Not yet").status_code == 422
    kill(duel, duel.red, duel.blue)
    assert duel.post(duel.ana, path, text="Ha").status_code == 403
    assert duel.post(duel.ben, path, text="a" * 201).status_code == 422
    for user in (duel.ben, duel.referee):
        duel.post(user, path, text=f"<b>Missed</b>\nby {user.pk}")
        assert f"&lt;b&gt;Missed&lt;/b&gt; by {user.pk}" in duel.get(None, duel.home + "fallen/").text


def test_the_chronicle_runs_backwards_and_loses_nothing_between_pages(duel, monkeypatch):
    kill(duel, duel.red, duel.blue)
    close_season(user=duel.referee, campaign=duel.campaign, number=1)
    whole = chronicle(duel.campaign, 0, 30)
    assert [line.kind for line in whole] == ["season", "death", "fight", "arrival", "arrival"]
    monkeypatch.setattr("combat.chronicle.views.CHRONICLE_PAGE_SIZE", 2)
    pages = [duel.get(None, f"{duel.home}chronicle/?page={n}").context for n in (1, 2, 3)]
    assert [line for page in pages for line in page["lines"]] == whole
    assert [page["older"] for page in pages] == [2, 3, None]


@pytest.mark.parametrize(
    ("name", "typed"),
    [("Íñigo", "inigo"), ("Inigo Montoya", "montoya ÍÑI"), ("李慕白", "慕"), ("¡¡!!", "¡¡!!"), ("100%", "%")],
)
def test_a_search_finds_a_warrior_and_his_fights(duel, name, typed):
    beat(duel, duel.red, duel.blue)
    his = beat(duel, duel.warrior(name), duel.blue)
    roster = duel.get(None, duel.home + "warriors/", data={"q": typed}).context["page"]
    assert [warrior.name for warrior in roster] == [name]
    assert list(duel.get(None, duel.home + "fights/", data={"q": typed}).context["fights"]) == [his]


def test_lists_are_filtered(duel):
    cato = duel.warrior("Cato")
    closed = kill(duel, duel.red, duel.blue)
    begin(duel, duel.red, cato)
    for show, found in (("closed", [closed]), ("live", [duel.fight]), ("", [duel.fight, closed])):
        assert list(duel.get(None, f"{duel.home}fights/?show={show}").context["fights"]) == found
    for show, warrior in (("fallen", duel.blue), ("mine", duel.red)):
        assert list(duel.get(duel.ana, f"{duel.home}warriors/?show={show}").context["page"]) == [warrior]


@pytest.mark.parametrize(
    "query", ["q=%00", "page=-1&show=x", "page=" + "9" * 5000, "page=²", "q=" + "a+" * 5000]
)
def test_a_mangled_address_still_opens(duel, query):
    assert {duel.get(None, f"{duel.home}{path}?{query}").status_code for path in LISTS} == {200}


def test_a_private_campaign_keeps_its_history():
    duel = Duel(public=False)
    assert {duel.get(None, duel.campaign.get_absolute_url() + path).status_code for path in LISTS} == {404}


def test_more_fights_cost_no_more_queries(duel):
    def cost():
        counts = []
        for path in (*(duel.home + path for path in LISTS), duel.red.get_absolute_url()):
            with CaptureQueriesContext(connection) as queries:
                duel.get(None, path)
            counts.append(len(queries))
        return counts

    kill(duel, duel.red, duel.blue)
    few = cost()
    for n in range(4):
        kill(duel, duel.red, duel.warrior(f"Victim {n}"))
    assert Warrior.objects.filter(status="dead").count() == 5
    assert cost() == few
