"""Stunts in queued turns and standing orders, and the order to fight sensibly."""

import pytest
from django.core.exceptions import ValidationError

from combat.engine import events as ev
from combat.engine.decisions import Option
from combat.engine.effects import Effect
from combat.orders.services import give_orders, queue_action
from combat.policies.standing_orders import MAX_ORDERS, Order
from combat.selectors.states import events_of
from combat.stunts.services import seed_book
from tests.combat.duels import Duel, words

pytestmark = pytest.mark.django_db
PAGE, TAP = "fighters/1/orders/", "fighters/1/sensibly/"


@pytest.fixture
def duel(dice):
    duel = Duel()
    seed_book(campaign=duel.campaign)
    return duel.start()


def save(duel, **changes):
    return duel.post(duel.ben, PAGE, **duel.form(duel.ben, "orders", PAGE) | changes)


def played(duel):
    return [e.action for e in events_of(duel.fight) if isinstance(e, ev.Acted) and e.who == 1]


def orders(duel):
    return duel.fight.combatants.get(number=1).standing_orders


def test_a_queued_stunt_is_shown_again_and_played_with_its_words(duel):
    assert "Lunge: attack +20, your guard −20" in words(duel.get(duel.ben, PAGE))
    save(duel, option="attack:0:main", stunt="lunge", text="All or nothing")
    drawn = duel.form(duel.ben, "orders", PAGE)
    assert (drawn["option"], drawn["stunt"]) == ("attack:0:main", "lunge")
    duel.decide(duel.ana, option="pass")
    assert (played(duel), duel.state.fighters[1].guard) == ([Option("attack", 0, "main", "lunge")], -20)
    assert duel.fight.posts.get(text="All or nothing").author == duel.ben


def test_a_queued_stunt_whose_weapon_is_lost_comes_back_with_the_reason(duel):
    save(duel, option="attack:0:main", stunt="feint", text="Left, then right")
    duel.impose(Effect("disarm", 1))
    duel.decide(duel.ana, option="pass")
    assert (duel.waiting, duel.form(duel.ben)["text"]) == (("turn", duel.ben), "Left, then right")
    assert "no longer possible. That weapon is not free" in words(duel.get(duel.ben))


def test_an_order_keeps_its_stunt_though_the_campaign_retires_it(duel):
    duel.campaign.stunts.update(retired=True)
    save(duel, **{"order0-when": "always", "order0-then": "attack_weakest", "order0-stunt": "sweep"})
    save(duel)
    for _ in range(2):
        duel.decide(duel.ana, option="pass")
    assert played(duel) == [Option("attack", 0, "main", "sweep")] * 2


def test_a_stunt_left_beside_something_else_is_dropped(duel):
    row = {"order0-when": "prone", "order0-then": "stand_up", "order0-stunt": "sweep"}
    save(duel, option="pass", stunt="lunge", **row)
    duel.decide(duel.ana, option="pass")
    assert (played(duel), orders(duel)) == ([Option("pass")], (Order("prone", "stand_up"),))


@pytest.mark.parametrize("with_book", [True, False])
def test_an_unknown_stunt_is_refused_and_the_words_kept(duel, with_book):
    duel = duel if with_book else Duel().start()
    before = duel.trace
    refused = save(duel, option="attack:0:main", stunt="somersault", text="My words")
    assert (refused.status_code, duel.trace) == (422, before)
    assert "not in this fight's book" in words(refused)
    assert "My words" in words(refused)


def test_the_services_take_a_stunt_only_from_the_book_and_only_for_an_attack(duel):
    his = {"user": duel.ben, "fight": duel.fight, "fighter": 1}
    for option in (Option("attack", 0, "main", "somersault"), Option("pass", stunt="lunge")):
        with pytest.raises(ValidationError):
            queue_action(**his, option=option)
    for order in (Order("always", "attack_first", 0, "somersault"), Order("always", "pass", 0, "lunge")):
        with pytest.raises(ValidationError):
            give_orders(**his, orders=[order])


def test_one_tap_fights_sensibly_and_keeps_the_conditions_and_reactions(duel):
    kept = (Order("hp_at_most", "ask_turn", 4), Order("always", "dodge"))
    give_orders(user=duel.ben, fight=duel.fight, fighter=1, orders=[Order("always", "pass"), *kept])
    for _ in range(2):
        duel.post(duel.ben, TAP)
    assert orders(duel) == (*kept, Order("always", "best"))
    duel.decide(duel.ana, option="pass")
    assert ([one.do for one in played(duel)], duel.waiting) == (["attack"], ("turn", duel.ana))
    assert "Take my turns back" in words(duel.get(duel.ben, PAGE))
    duel.post(duel.ben, TAP, stop=1)
    assert orders(duel) == kept


def test_the_tap_needs_room_among_the_orders(duel):
    full = tuple(Order("hp_at_most", "pass", n) for n in range(MAX_ORDERS))
    give_orders(user=duel.ben, fight=duel.fight, fighter=1, orders=full)
    duel.post(duel.ben, TAP)
    assert ("no room" in words(duel.get(duel.ben)), orders(duel)) == (True, full)


def test_going_away_offers_the_tap_and_it_plays_the_open_turn(duel):
    duel.decide(duel.ana, option="pass")
    duel.post(duel.ben, "/absence/", days=5)
    form = duel.form(duel.ben, duel.url + TAP, "/absence/")
    assert duel.post(duel.ben, TAP, **form).url == "/absence/"
    assert (len(played(duel)), duel.waiting) == (1, ("turn", duel.ana))
