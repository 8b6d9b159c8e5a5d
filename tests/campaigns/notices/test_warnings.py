"""What a player must hear in time: the clock, and orders that failed."""

import pytest

from campaigns.notices.services.subscriptions import set_mail
from combat.orders.services import give_orders
from combat.policies.standing_orders import Order
from combat.services.notices import notify_referees
from tests.combat.deadlines.fake_clock import FakeClock, answer, configure
from tests.combat.duels import HIT
from tests.notices import told

LAST_CHANCE = "If you miss this deadline too, you forfeit the fight."


@pytest.fixture
def clock(db, time_machine):
    """It starts at noon, UTC."""
    return FakeClock(time_machine)


def test_the_clock_says_that_it_played_and_when_the_next_miss_forfeits(duel, clock):
    configure(duel, misses=3)
    duel.start()
    clock.runs_to(48)
    assert told(duel.ana) == [
        "You missed a deadline: Aulus against Brennus"
        " | Time ran out, so the clock made this choice for Aulus."
        " | Missing 2 more deadlines running forfeits the fight."
    ]
    answer(duel, duel.ben)
    assert LAST_CHANCE not in told(duel.ana, "turn")[0]
    clock.runs_to(96)
    (warning,) = told(duel.ana)
    assert warning.endswith("Missing the next deadline too forfeits the fight.")
    answer(duel, duel.ben)
    clock.runs_to(140)
    assert [one.endswith(LAST_CHANCE) for one in told(duel.ana, "turn", "reminder")] == [True, True]
    answer(duel, duel.ana)
    assert told(duel.ana) == []


def test_a_reminder_and_a_miss_do_not_wait_for_the_digest(duel, clock, post_office):
    set_mail(user=duel.ana, mail="digest")
    duel.start()
    for hours in (1, 21, 39, 40):
        clock.runs_to(hours)
        assert len(post_office.subjects(duel.ana)) == {1: 0, 21: 1, 39: 2, 40: 2}[hours]
    clock.runs_to(48)
    titles = ["Your turn", "Time is running out", "You missed a deadline"]
    assert post_office.subjects(duel.ana) == [f"{title}: Aulus against Brennus" for title in titles]


def test_nor_does_a_turn_that_is_due_before_it(duel, clock, post_office):
    configure(duel, turn_hours=4)
    duel.start()
    set_mail(user=duel.ana, mail="digest")
    clock.runs_to(1)
    assert post_office.subjects(duel.ana) == ["Your turn: Aulus against Brennus"]


def test_nor_does_a_turn_whose_time_is_cut_short(duel, clock, post_office):
    duel.start()
    set_mail(user=duel.ana, mail="digest")
    configure(duel, turn_hours=4)
    clock.runs_to(1)
    assert post_office.subjects(duel.ana) == ["Your turn: Aulus against Brennus"]


def test_only_its_player_hears_why_an_order_failed(duel):
    give_orders(user=duel.ben, fight=duel.start().fight, fighter=1, orders=[Order("always", "stand_up")])
    duel.decide(duel.ana)
    notify_referees(duel.now)
    why = "Your order “In any case, stand up” cannot be followed now. You are not prone, or cannot rise."
    assert told(duel.ben)[0].endswith(why)
    assert ["stand up" in notice for notice in told(duel.referee)] == [False]


def test_he_hears_why_his_parry_failed(duel, faces):
    duel.start()
    duel.fight.combatants.filter(number=1).update(preferences={"reaction": "parry_brawl"})
    faces.update(attack=[HIT])
    duel.decide(duel.ana)
    assert told(duel.ben)[0].endswith("reacted by reflex. You had no hand free.")
