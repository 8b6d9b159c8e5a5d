import pytest
from django.template.loader import render_to_string
from django.urls import reverse

from campaigns.models import Role
from tests.factories import WarriorFactory, member
from warriors.downtime.selectors import study_requests_for
from warriors.models import Study, Style, Warrior
from warriors.sheets.selectors.numbers import sheet_of


def act(client, warrior, do, **sent):
    page = client.post(reverse("downtime", args=[warrior.pk]), {"do": do, **sent}, follow=True)
    warrior.refresh_from_db()
    return page.text


def answer(client, user, **sent):
    client.force_login(user)
    return client.post(reverse("answer_study", args=[Study.objects.get().pk]), sent)


@pytest.fixture
def tiger(monk):
    return Style.objects.get(key="tiger")


def test_a_week_of_training_is_spent_once(client, monk, faces):
    assert "65 in 100 to gain 1d8" in client.get(reverse("downtime", args=[monk.pk])).text
    faces += [36, 7, 20]
    assert "for a week: +7" in act(client, monk, "train", skill="brawl_attack", week=1)
    assert "already spent" in act(client, monk, "train", skill="brawl_attack", week=1)
    assert "gained nothing" in act(client, monk, "train", skill="grapple", week=2)
    assert (sheet_of(monk).skills["brawl_attack"], monk.weeks_left) == (42, 10)


@pytest.mark.parametrize(
    ("state", "sent", "reason"),
    [
        ({}, {"do": "train", "skill": "attack"}, "not one of the martial skills"),
        ({}, {"do": "ask", "style": 10**30}, "not taught"),
        ({}, {"do": "ask", "style": "\x00"}, "Null characters"),
        ({}, {"do": "nap"}, "not a way"),
        ({"weeks": 0}, {"do": "train", "skill": "grapple"}, "not enough unspent weeks"),
        ({"engaged": True}, {"do": "train", "skill": "grapple"}, "is in a fight"),
        ({"weeks": 7}, {"do": "season"}, "not enough unspent weeks"),
        ({"skill_gains": {"martial_arts": 89}}, {"do": "season"}, "needs Martial Arts 90"),
        ({}, {"do": "attempt"}, "not studying"),
    ],
)
def test_a_refusal_changes_nothing(client, monk, tiger, state, sent, reason):
    Warrior.objects.update(**state)
    assert reason in act(client, monk, **{"week": 1, "style": tiger.pk} | sent)
    assert (monk.weeks_spent, monk.history.count()) == (0, 0)


def test_three_weeks_with_a_master_then_a_free_try_each_week(client, monk, tiger, faces):
    master, referee = WarriorFactory(campaign=monk.campaign), member(monk.campaign, Role.REFEREE)
    assert "who knows the style" in act(client, monk, "ask", style=tiger.pk, master=master.pk)
    master.styles.add(tiger)
    act(client, monk, "ask", style=tiger.pk, master=master.pk)
    assert "No living master" in act(client, monk, "attempt", style=tiger.pk, week=1)
    assert [study_requests_for(user).count() for user in (master.owner, referee)] == [1, 0]
    card = render_to_string(
        "warriors/downtime/study_request.html", {"study": Study.objects.get(), "next": "/"}
    )
    assert f"Asks {master} to teach the Tiger style" in card
    assert answer(client, referee).status_code == 403
    answer(client, master.owner)
    client.force_login(monk.owner)
    faces += [19, 55, 91, 91, 90]
    for week in (1, 2, 3, 4):
        act(client, monk, "attempt", style=tiger.pk, week=week)
    assert "already spent" in act(client, monk, "attempt", style=tiger.pk, week=4)
    assert "Learnt the Tiger style" in act(client, monk, "attempt", style=tiger.pk, week=5)
    assert [roll.data["target"] for roll in monk.history.filter(kind="studied")] == [18, 54, 90, 90, 90]
    assert ([style.key for style in sheet_of(monk).styles], monk.weeks_spent) == (["tiger"], 3)


def test_the_referee_provides_a_master_or_refuses(client, monk, tiger):
    act(client, monk, "ask", style=tiger.pk)
    assert "already asked" in act(client, monk, "ask", style=tiger.pk)
    assert answer(client, monk.owner).status_code == 403
    answer(client, member(monk.campaign, Role.REFEREE), refuse="1")
    assert Study.objects.get().status == "refused"


def test_a_season_alone_and_its_retries_need_later_weeks(client, monk, tiger, faces):
    Warrior.objects.update(weeks=9)
    faces += [19, 19]
    assert "18 in 100 to learn it" in act(client, monk, "season", style=tiger.pk, week=1)
    act(client, monk, "attempt", style=tiger.pk, alone="True", week=9)
    assert "has not come yet" in act(client, monk, "attempt", style=tiger.pk, alone="True", week=10)
    assert (monk.weeks_left, faces) == (1, [])
