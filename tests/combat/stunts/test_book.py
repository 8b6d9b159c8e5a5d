import pytest

from combat.selectors.states import state_of
from combat.stunts.selectors import book_of, places_of
from combat.stunts.services import MAX_IN_USE, seed_book
from palestra.founding.services import found_campaign
from palestra.practice.services import practise
from tests.combat.duels import Duel, words
from tests.factories import UserFactory
from warriors.rules.places import STARTING_PLACES
from warriors.rules.stunts import STARTING_STUNTS

pytestmark = pytest.mark.django_db
STARTING = tuple(STARTING_STUNTS.values())


def send(duel, path, **data):
    return duel.post(duel.referee, f"/campaigns/{duel.campaign.pk}/stunts/{path}", **data)


def test_a_new_campaign_and_a_practice_duel_have_the_starting_book():
    campaign = found_campaign(user=UserFactory(), name="New")
    assert book_of(campaign) == STARTING
    assert [place.pinned() for place in places_of(campaign)] == list(STARTING_PLACES.values())
    assert state_of(practise(user=UserFactory(), school="swordsman")).setup.stunts == STARTING


def test_adopting_the_book_leaves_running_fights_and_own_names_alone():
    duel = Duel().start()
    send(duel, "new/", name_es="FINTA", modifier="−5")
    for _ in range(2):
        send(duel, "adopt/")
    book = book_of(duel.campaign)
    assert (book[0].modifier, book[1:]) == (-5, tuple(one for one in STARTING if one.key != "feint"))
    assert duel.state.setup.stunts == ()


def test_a_fight_keeps_the_book_that_it_began_with():
    duel = Duel()
    seed_book(campaign=duel.campaign)
    feint, lunge = (duel.campaign.stunts.get(key=key) for key in ("feint", "lunge"))
    send(duel, f"{feint.pk}/retire/")
    duel.start()
    send(duel, f"{lunge.pk}/", name_en="Lunge", modifier=90)
    assert duel.state.setup.stunts == tuple(one for one in STARTING if one.key != "feint")


def test_the_terms_can_forbid_stunts():
    duel = Duel()
    seed_book(campaign=duel.campaign)
    assert duel.start(stunts=False).state.setup.stunts == ()


@pytest.mark.parametrize(
    ("sent", "said"),
    [
        ({"harmless": "on", "damage": 2}, "deals no blow cannot add damage"),
        ({"modifier": 101}, "100"),
        ({"guard": "much"}, "whole number"),
        ({"on_hit": "behead"}, "valid choice"),
        ({}, "plain attack"),
        ({"modifier": 5, "name_en": "finta"}, "That name is taken"),
    ],
)
def test_bad_terms_are_refused_and_the_words_kept(sent, said):
    duel = Duel()
    seed_book(campaign=duel.campaign)
    refused = send(duel, "new/", **{"name_en": "Mine", "description_en": "My own words"} | sent)
    assert (refused.status_code, book_of(duel.campaign)) == (422, STARTING)
    assert said in words(refused)
    assert "My own words" in words(refused)


def test_the_book_has_a_limit():
    duel = Duel()
    for number in range(MAX_IN_USE):
        duel.campaign.stunts.create(key=f"k{number}", name_en=f"n{number}", modifier=1)
    assert "Retire one first" in words(send(duel, "new/", name_en="One more", modifier=5))
    send(duel, "adopt/")
    assert len(book_of(duel.campaign)) == MAX_IN_USE


def test_the_desk_offers_the_book_once_and_a_running_fight_plays_on_without_it():
    duel = Duel().start()
    address, before = f"/campaigns/{duel.campaign.pk}/stunts/adopt/", duel.state
    assert address not in words(duel.get(duel.ana, "/desk/"))
    assert duel.post(duel.referee, address, **duel.form(duel.referee, address, "/desk/")).url == "/desk/"
    assert (book_of(duel.campaign), duel.state) == (STARTING, before)
    assert address not in words(duel.get(duel.referee, "/desk/"))
    assert "Lunge" not in words(duel.get(duel.ana))


def test_the_practice_opponent_is_reckless():
    fight = practise(user=UserFactory(), school="swordsman")
    assert fight.combatants.get(player=None).standing_orders[0].then == "reckless"
