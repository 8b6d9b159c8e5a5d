"""The odds on the decision form. Unarmed, Attack 61 meets a dodge of 50, and a punch does 1d3."""

from bs4 import BeautifulSoup

from combat.orders.services import give_orders
from combat.policies.standing_orders import Order
from tests.combat.duels import HIT, Duel


def figures(response, selector=".odds"):
    odds = BeautifulSoup(response.text, "html.parser").select_one(selector)
    return [figure.text for figure in odds.select("b")]


def test_an_attack_shows_its_odds_whatever_the_rivals_orders(db, dice):
    duel = Duel(armed=False).start()
    give_orders(user=duel.ben, fight=duel.fight, fighter=1, orders=[Order("always", "parry_main")])
    # 6 criticals, 6 specials, 18 good and 31 normal get past 95, 90, 75 and 50 dodges: 40.1 in 100.
    assert figures(duel.get(duel.ana)) == ["40%", "40%", "0%", "0.8"]


def test_a_reaction_shows_the_odds_against_the_blow_rolled(duel, dice):
    duel.prefer(1, reaction="ask")
    dice["attack"] = [HIT]
    duel.decide(duel.ana)
    # A dodge of 50 against a normal blow of 1d6+1, at 12 HP.
    assert figures(duel.get(duel.ben), "[value=dodge] ~ .odds")[:3] == ["50%", "50%", "0%"]


def test_the_referee_sees_them_move_with_his_modifier(db, dice):
    duel = Duel(armed=False).start()
    duel.decide(duel.ana, option="propose")
    assert "They leave out rulings" in duel.get(duel.referee).text
    form = duel.form(duel.referee) | {"option": "change"}
    # At 20: 2, 2, 6 and 10 faces get past 95, 90, 75 and 50 dodges.
    assert figures(duel.get(duel.referee, "odds/", data=form | {"approval-modifier": -41}))[0] == "13%"
    assert figures(duel.get(duel.referee, "odds/", data=form | {"approval-modifier": -61}))[0] == "0%"
    assert "%" not in duel.get(duel.ben, "odds/", data=form).text
