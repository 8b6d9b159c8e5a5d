"""Setting deadlines, and seeing them."""

import re
from datetime import datetime

import pytest
from django.urls import reverse

from combat.challenges.services.duels import accept, challenge
from combat.challenges.services.places import Candidate
from combat.deadlines.services.absences import start_absence
from combat.engine.effects import Effect
from combat.engine.state import Terms
from combat.models import Fight
from combat.refereeing.services.interventions import impose
from tests.combat.deadlines.fake_clock import answer, at, configure, notice_kinds
from tests.combat.duels import Duel, Forms, words


def send(duel, user, name, **changes):
    """The page's own form, as drawn but for `changes`."""
    path = reverse(name, args=[duel.campaign.pk])
    (fields,) = (one for _action, one in Forms(duel.get(user, path)).found.values() if "turn_hours" in one)
    return duel.post(user, path, **fields | changes)


def test_a_referee_changes_the_campaigns_hours_and_that_wait_starts_afresh(duel, clock):
    clock.runs_to(40)
    assert send(duel, duel.referee, "deadlines", referee_hours=10).status_code == 302
    assert (duel.now.due, notice_kinds(duel.ana)) == (at(48), ["reminder", "turn"])
    send(duel, duel.referee, "deadlines", turn_hours=10)
    assert (duel.now.due, notice_kinds(duel.ana)) == (at(50), ["turn"])
    clock.runs_to(48)
    assert notice_kinds(duel.ana) == ["reminder", "turn"]


@pytest.mark.parametrize(
    "bad", [{"turn_hours": 721}, {"turn_hours": ""}, {"misses": -1}, {"on_turn": "allow"}]
)
def test_bad_settings_are_refused(duel, bad):
    assert send(duel, duel.referee, "deadlines", **bad).status_code == 422
    assert duel.now.due == at(48)


def test_a_player_changes_no_deadline(duel):
    for path in (reverse("deadlines", args=[duel.campaign.pk]), "clock/"):
        assert duel.post(duel.ana, path, turn_hours=700).status_code == 403
    assert duel.now.due == at(48)


def test_a_referee_sets_one_fights_pace_in_the_open(duel, clock):
    clock.runs_to(5)
    duel.post(duel.referee, "clock/", turn_hours=12)
    configure(duel, turn_hours=100)
    assert duel.now.due == at(17)
    assert "From now on, players have 12 h for each choice." in words(duel.get(None))
    duel.post(duel.referee, "clock/", turn_hours=0)
    assert duel.now.due is None
    duel.post(duel.referee, "clock/", turn_hours="")
    assert duel.now.due == at(105)


def test_a_challenge_names_its_own_pace(clock, dice):
    duel = Duel()
    assert send(duel, duel.ana, "challenge", turn_hours=721).status_code == 422
    duel.url = send(duel, duel.ana, "challenge", turn_hours=24, rival=duel.blue.pk).url
    duel.fight = Fight.objects.get()
    assert "24 h a turn" in words(duel.get(duel.ben))
    accept(user=duel.ben, fight=duel.fight, entry=Candidate(duel.blue))
    assert duel.now.due == at(24)


def test_so_do_a_melee_and_a_fight_that_a_referee_arranges(clock):
    duel = Duel()
    send(duel, duel.ana, "new_melee", turn_hours=12)
    sides = {f"side-{duel.red.pk}": "red", f"side-{duel.blue.pk}": "blue"}
    send(duel, duel.referee, "arrange_fight", turn_hours=0, **sides)
    assert list(Fight.objects.order_by("pk").values_list("turn_hours", flat=True)) == [12, 0]


def another(duel, **pace):
    first, second = duel.warrior("Cato", 13, owner=duel.ana), duel.warrior("Drusa", owner=duel.ben)
    fight = challenge(user=duel.ana, entry=Candidate(first), rival=second, terms=Terms(), **pace)
    accept(user=duel.ben, fight=fight, entry=Candidate(second))
    return fight


def test_home_puts_the_nearest_deadline_first(duel, clock):
    clock.runs_to(1)
    endless, hurried = another(duel, turn_hours=0), another(duel, turn_hours=2)
    home = duel.get(duel.ana, "/")
    assert home.context["waiting"] == [hurried, duel.fight, endless]
    assert "due Fri 26 Mar, 15:00 UTC" in words(home)


def test_so_does_the_desk(duel, clock):
    other = another(duel)
    answer(duel, duel.ana, "propose")
    clock.runs_to(30)
    answer(duel, duel.referee, "refuse")
    impose(user=duel.referee, fight=other, effects=(Effect("remove", on=1),), reason="Fate")
    clock.runs_to(31)
    answer(duel, duel.ana, "propose")
    desk = duel.get(duel.referee, "/desk/")
    assert [matter["part"].fight for matter in desk.context["matters"]] == [duel.fight, other]
    assert "due Mon 29 Mar, 13:00 UTC" in words(desk)


def test_madrid_and_buenos_aires_see_one_deadline_across_a_clock_change(duel):
    zones = {
        duel.ana: ("Europe/Madrid", "28 Mar, 14:00"),
        duel.ben: ("America/Argentina/Buenos_Aires", "28 Mar, 09:00"),
    }
    for user, (zone, shown) in zones.items():
        user.time_zone = zone
        user.save()
        page = words(duel.get(user))
        ((moment, text),) = re.findall(r'<time datetime="([^"]+)">due ([^<]+)', page)
        assert (datetime.fromisoformat(moment), shown in text) == (at(48), True)
    assert "Deadline: Sun 28 Mar, 14:00 CEST" in words(duel.get(duel.ana, "/notices/"))


def test_showing_a_deadline_and_an_absence_costs_the_fight_page_no_query(duel, django_assert_max_num_queries):
    start_absence(user=duel.ana, days=5)
    duel.get(duel.ben)
    with django_assert_max_num_queries(10) as queries:
        assert "away until" in words(duel.get(duel.ben))
    assert not re.search("combat_(absence|deadlines)", " ".join(query["sql"] for query in queries))
