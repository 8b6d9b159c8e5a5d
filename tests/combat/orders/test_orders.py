"""Standing orders and queued actions."""

import re

import pytest
from django.core.exceptions import PermissionDenied

from combat.engine import events as ev
from combat.engine.decisions import Option
from combat.engine.effects import Effect
from combat.orders.services import give_orders, play_unattended, queue_action
from combat.policies.standing_orders import Order
from combat.refereeing.services.undo import undo
from combat.selectors.states import events_of
from tests.combat.duels import HIT, words

ATTACK = Order("always", "attack_weakest")
CAREFUL = [Order("prone", "stand_up"), Order("hp_at_most", "ask_turn", 4), ATTACK]
MARKER = "zq-marker-7"


def order(duel, fighter, *orders):
    give_orders(user=(duel.ana, duel.ben)[fighter], fight=duel.fight, fighter=fighter, orders=orders)


def queue(duel, option, text=MARKER):
    return duel.post(duel.ben, "fighters/1/orders/", option=option, text=text, seen=duel.state.seq)


def actions(duel, who):
    return [e.action.do for e in events_of(duel.fight) if isinstance(e, ev.Acted) and e.who == who]


def reactions(duel):
    return [e.reaction for e in events_of(duel.fight) if isinstance(e, ev.Resolved)]


def test_the_first_order_that_applies_is_followed_until_one_asks(duel):
    order(duel, 1, *CAREFUL)
    duel.impose(Effect("knock_down", 1))
    duel.decide(duel.ana, option="pass")
    duel.decide(duel.ana, option="pass")
    assert (actions(duel, 1), duel.waiting) == (["stand_up", "attack"], ("turn", duel.ana))
    assert "By standing orders" in words(duel.get(duel.ana))

    duel.impose(Effect("damage", 1, 8))
    duel.decide(duel.ana, option="pass")
    assert duel.waiting == ("turn", duel.ben)
    assert "cannot be followed" not in words(duel.get(duel.ben))


def test_a_turn_taken_by_orders_sends_no_notice(duel, dice):
    duel.prefer(1, reaction="ask")
    order(duel, 1, Order("always", "dodge"), ATTACK)
    dice.update(attack=[HIT], reaction=[HIT])
    duel.decide(duel.ana)
    assert (reactions(duel), actions(duel, 1)) == (["dodge"], ["attack"])
    assert not duel.ben.notices.filter(kind="turn").exists()


def test_an_impossible_order_hands_back_and_tells_only_its_player(duel):
    order(duel, 1, Order("round_at_least", "bind_wounds", 1), ATTACK)
    duel.decide(duel.ana)
    assert duel.waiting == ("turn", duel.ben)
    assert "“If the round is at least 1, bind my wounds” cannot be followed" in words(duel.get(duel.ben))
    assert "You are not bleeding" in words(duel.get(duel.ben))
    for user, path in ((duel.ana, ""), (duel.referee, ""), (duel.referee, "export.json")):
        assert not re.search("bind.(my )?wounds|round.(is )?at.least", words(duel.get(user, path)))


def test_an_ordered_parry_falls_back_when_the_shield_breaks(duel, dice):
    order(duel, 1, Order("always", "parry_off"), Order("always", "pass"))
    dice["attack"], dice["reaction"] = [HIT, HIT], [HIT, HIT]
    duel.decide(duel.ana)
    duel.impose(Effect("break_weapon", 1, hand="off"))
    duel.decide(duel.ana)
    assert reactions(duel) == ["parry_off", "parry_main"]
    assert words(duel.get(duel.ben)).count("reacted by reflex. Its weapon or shield was broken.") == 1
    assert "reacted by reflex" not in words(duel.get(duel.ana))


def test_two_fighters_on_orders_finish_in_the_worker(duel):
    order(duel, 1, ATTACK)
    order(duel, 0, ATTACK)
    assert (duel.waiting, duel.now.unattended, duel.now.round) == (("turn", None), True, 2)
    play_unattended()
    assert (duel.state.verdict.ending, duel.waiting) == ("round_limit", ("close", None))
    assert actions(duel, 0) == actions(duel, 1) == ["attack"] * 30


def test_taking_the_orders_back_makes_the_fight_wait_for_him_again(duel):
    order(duel, 1, ATTACK)
    order(duel, 0, ATTACK)
    order(duel, 0)
    play_unattended()
    assert (duel.waiting, len(actions(duel, 0))) == (("turn", duel.ana), 1)


def test_a_queued_action_is_private_until_it_is_posted_once(duel):
    assert queue(duel, "attack:0:off").status_code == 302
    for user in (duel.ana, duel.referee):
        assert MARKER not in words(duel.get(user)) + words(duel.get(user, "export.json"))
        assert duel.get(user, "fighters/1/orders/").status_code == 403
    duel.decide(duel.ana)
    post = duel.fight.posts.get(text=MARKER)
    assert (post.author, duel.waiting) == (duel.ben, ("turn", duel.ana))
    duel.decide(duel.ana)
    assert (actions(duel, 1), duel.waiting) == (["attack"], ("turn", duel.ben))


@pytest.mark.parametrize("mishap", ["disarm", "break_weapon"])
def test_a_queued_blow_whose_weapon_is_lost_is_no_punch_and_keeps_its_prose(duel, mishap):
    queue(duel, "attack:0:off")
    duel.impose(Effect(mishap, 1, hand="off"))
    duel.decide(duel.ana)
    assert "no longer possible" in words(duel.get(duel.ben))
    assert duel.form(duel.ben)["text"] == MARKER


def test_a_punch_can_be_queued_for_an_empty_hand(duel):
    duel.impose(Effect("break_weapon", 1, hand="off"))
    queue(duel, "attack:0:off")
    duel.decide(duel.ana)
    assert (actions(duel, 1), duel.waiting) == (["attack"], ("turn", duel.ana))


def test_a_turn_taken_by_orders_meanwhile_does_not_make_the_queue_stale(duel):
    order(duel, 1, ATTACK)
    seen = duel.state.seq
    duel.decide(duel.ana)
    assert duel.post(duel.ben, "fighters/1/orders/", option="pass", seen=seen).status_code == 302


def test_undo_cancels_a_queued_action(duel):
    start = duel.now.thread_length
    duel.decide(duel.ana)
    duel.decide(duel.ben)
    queue(duel, "yield")
    undo(user=duel.referee, fight=duel.fight, to=start, reason="Again")
    duel.decide(duel.ana)
    assert duel.waiting == ("turn", duel.ben)


def test_orders_come_from_the_menus_and_only_for_ones_own_warrior(duel):
    path, row = "fighters/1/orders/", {"order0-when": "hp_at_most", "order0-then": "yield"}
    assert duel.post(duel.ben, path, **row | {"order0-when": ""}).status_code == 422
    assert "needs a number" in words(duel.post(duel.ben, path, **row))
    assert duel.post(duel.ben, path, **row | {"order0-amount": 4, "order0-then": "throw"}).status_code == 422
    assert duel.post(duel.ben, path, **row | {"order0-amount": 4}).status_code == 302
    assert duel.fight.combatants.get(number=1).standing_orders == (Order("hp_at_most", "yield", 4),)
    assert duel.post(duel.ben, path, **row | {"order0-when": ""}).status_code == 302
    assert duel.fight.combatants.get(number=1).standing_orders == ()
    with pytest.raises(PermissionDenied):
        queue_action(user=duel.ana, fight=duel.fight, fighter=1, option=Option("yield"))


def test_the_page_queues_only_what_is_chosen_and_says_so(duel):
    path = "fighters/1/orders/"

    def save(**changes):
        duel.post(duel.ben, path, **duel.form(duel.ben, "orders", path) | changes)
        return words(duel.get(duel.ben))

    assert "Another effect" not in words(duel.get(duel.ben, path))
    assert "No turn is queued. No orders stand." in save()
    assert "your words are kept" in save(text="I wait")
    assert "Your turn is queued" in save(option="attack:0:main")
    assert duel.fight.combatants.get(number=1).queued_action.option.do == "attack"
    assert "No turn is queued" in save(option="", text="")


def test_one_save_takes_both_halves_and_the_queued_turn_comes_first(duel):
    duel.decide(duel.ana)
    path, both = "fighters/1/orders/", {"order0-when": "always", "order0-then": "attack_weakest"}
    form = duel.form(duel.ben, "orders", path) | both | {"option": "pass", "text": MARKER}

    refused = duel.post(duel.ben, path, **form | {"order1-when": "always"})
    assert (MARKER in words(refused), actions(duel, 1)) == (True, [])

    duel.post(duel.ben, path, **form)
    duel.decide(duel.ana)
    assert actions(duel, 1) == ["pass", "attack"]


def test_a_turn_queued_after_the_fight_ended_is_told_so_and_keeps_its_words(duel):
    duel.decide(duel.ana, option="yield")
    response = queue(duel, "pass")
    assert response.status_code == 422
    assert "is not fighting now" in words(response)
    assert MARKER in words(response)
