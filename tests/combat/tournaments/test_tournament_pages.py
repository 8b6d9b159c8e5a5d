import re

import pytest

from campaigns.models import Member, Role
from combat.models import Fight
from combat.models.tournaments import Tournament
from tests.combat.duels import Forms, words
from tests.combat.tournaments.driver import TournamentDriver

pytestmark = pytest.mark.django_db


def test_a_referee_announces_one_once():
    games = TournamentDriver(2)
    address = f"/campaigns/{games.campaign.pk}/tournaments/new/"
    form = games.form(games.referee, "announce", address) | {"name": "Cup", "first_blood": "yes"}
    sent = [
        games.post(user, address, **form).status_code for user in (games.ana, games.referee, games.referee)
    ]
    assert sent == [403, 302, 422]
    assert Tournament.objects.get(name="Cup").first_blood
    assert "Cup" in games.get(None, address.removesuffix("new/")).text


def test_a_player_enters_one_warrior_of_his_own():
    games = TournamentDriver(2)
    second, beast = games.warrior("Second", owner=games.ana), games.warrior("Lion", house=True, owner=None)
    games.post(games.ana, "enter/", warrior=second.pk)
    assert "Each player enters one warrior" in games.get(games.ana).text
    for path, warrior in (("enter/", games.blue), ("enter/", beast), ("withdraw/", games.blue)):
        assert games.post(games.ana, path, warrior=warrior.pk).status_code == 403
    assert games.post(games.ana, "enter/", warrior="9" * 30).status_code == 404
    games.post(games.ana, "withdraw/", warrior=games.red.pk)
    games.post(games.ana, "enter/", warrior=second.pk)
    games.post(games.referee, "enter/", **games.form(games.referee, "enter"))
    assert [str(one) for one in games.bracket.contenders] == ["Brennus", "Second", "Lion"]


def test_seeding_by_hand():
    games = TournamentDriver(3)
    form, first = games.form(games.referee, "start"), f"seed_{games.red.pk}"
    assert "a different number" in games.post(games.referee, "start/", **form | {first: 2}).text
    games.post(games.referee, "start/", **form | {first: 9})
    games.post(games.referee, "start/", **form)
    assert [str(one) for one in games.bracket.contenders] == ["Brennus", "Cato", "Aulus"]


def test_seeding_by_rating():
    games = TournamentDriver(3, seeding="rating").start()
    games.close(games.fight, "blue")
    assert [str(one) for one in games.open().bracket.contenders] == ["Brennus", "Cato", "Aulus"]


def test_one_warrior_is_too_few():
    games = TournamentDriver(2, seeding="lot")
    games.post(games.ana, "withdraw/", warrior=games.red.pk)
    assert "at least two" in games.post(games.referee, "start/").text


def test_nobody_is_withdrawn_until_he_is_chosen():
    games = TournamentDriver().open()
    assert games.form(games.referee, "withdraw") == {"warrior": ""}


def test_conceding_and_awarding():
    games = TournamentDriver().open()
    assert games.post(games.ana, "concede/", match=games.match(2, 3).pk).status_code == 403
    games.post(games.ana, "concede/", **games.form(games.ana, "concede"))
    ruling = {"result": f"{games.match(2, 3).pk}:3", "reason": "Brennus never came"}
    sent = [
        games.post(user, "award/", **ruling).status_code for user in (games.ana, games.referee, games.referee)
    ]
    assert (sent, games.called) == ([403, 302, 422], [(4, 3)])
    assert "Awarded: Brennus never came" in games.get(None).text


def test_a_referee_does_not_award_his_own_match():
    games = TournamentDriver(2).open()
    Member.objects.filter(user=games.ana).update(role=Role.REFEREE)
    assert (
        games.post(games.ana, "award/", result=f"{games.match(1, 2).pk}:1", reason="Mine").status_code == 422
    )
    assert games.called == [(1, 2)]


def test_cancelling_lets_a_begun_fight_go_on():
    games = TournamentDriver().open()
    games.begin(1, 4)
    games.post(games.referee, "cancel/", reason="Rain")
    assert sorted(Fight.objects.values_list("status", flat=True)) == ["cancelled", "live"]
    assert "cancelled this tournament: Rain" in games.get(games.ana).text


def test_the_table_states_its_tie_breaks_and_a_fight_names_its_tournament():
    games = TournamentDriver(3, "round_robin", public=False).open()
    assert "Ties are broken by" in words(games.get(games.ana))
    assert games.url in games.get(games.ben, games.match(2, 3).fight.get_absolute_url()).text
    assert games.get(None).status_code == 404


def test_an_open_bracket_picks_up_results_until_there_is_a_champion():
    games = TournamentDriver(2).open()

    def poll(page):
        [address] = re.findall(r'id="draw"\s+hx-get="(.*?)"', page.text)
        return games.get(games.referee, address, headers={"HX-Request": "true"})

    page = games.get(games.referee)
    assert poll(page).status_code == 204
    fight = games.begin(1, 2)
    news = poll(page)
    assert ("Under way</a>" in news.text, "<form" in news.text, poll(news).status_code) == (True, False, 204)
    games.close(fight, "red")
    assert ("Champion" in poll(news).text, "hx-get" in poll(news).text) == (True, False)


def test_a_match_that_has_begun_is_not_offered_for_conceding():
    games = TournamentDriver(2).open()
    assert "concede" in Forms(games.get(games.ana)).found
    games.begin(1, 2)
    assert "concede" not in Forms(games.get(games.ana)).found


@pytest.mark.parametrize(("format", "name"), [("knockout", "Semi-finals"), ("round_robin", "Round 1")])
def test_a_fight_names_its_round_as_the_tournament_does(format, name):
    games = TournamentDriver(4, format)
    games.open()
    page = games.get(None, games.match(1, 4).fight.get_absolute_url())
    assert re.search(rf"</a> ·\s+{name}\b", page.text)


def test_starting_is_not_offered_to_a_lone_entrant():
    games = TournamentDriver(2)
    assert "Start the tournament" in games.get(games.referee).text
    games.post(games.ana, "withdraw/", warrior=games.red.pk)
    assert "Start the tournament" not in games.get(games.referee).text
