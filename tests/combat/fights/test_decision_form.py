"""The rows of the decision form, stunts, the hint and proposals. Unarmed, Attack 61 meets a dodge of 50."""

import pytest
from bs4 import BeautifulSoup

from combat.engine.effects import Effect
from combat.stunts.selectors import book_of
from tests.combat.duels import HIT, Forms, three_way, with_stunts, words
from warriors.rules.stunts import STARTING_STUNTS

pytestmark = pytest.mark.usefixtures("db", "dice")
ATTACK = "attack:1:main"


def soup(response):
    return BeautifulSoup(response.text, "html.parser")


def in_sight(response):
    return [radio["value"] for radio in soup(response).select(".menu > .options [name=option]")]


def row(response, key):
    return soup(response).select_one(f'label:has([value="{key}"])')


def test_four_rows_are_in_sight_and_every_stunt_is_offered_once():
    duel = with_stunts().start()
    page = duel.get(duel.ana)
    assert len(in_sight(page)) == 4
    assert in_sight(page)[0] == duel.form(duel.ana)["option"] == ATTACK
    offered = [radio["value"] for radio in soup(page).select("[name=option]")]
    assert [offered.count(f"{ATTACK}:{key}") for key in STARTING_STUNTS] == [1] * 14
    assert len(soup(page).select(".aiming [data-aim]")) == 7
    assert not soup(page).select("#decision details[open]")
    assert not soup(page).select_one("#decision [type=submit]").has_attr("name")


def test_a_stunt_shows_its_cost_and_its_exact_odds():
    duel = with_stunts(armed=False).start()
    page = duel.get(duel.ana)
    # At 46: 4, 5, 14 and 23 faces get past 95, 90, 75 and 50 dodges, or after a feint 97, 94, 85 and 70.
    # At 81: 8, 8, 24 and 41 faces.
    for key, hits in (("heavy_blow", "30%"), ("feint", "37%"), ("lunge", "53%")):
        assert row(page, f"{ATTACK}:{key}").select_one(".odds b").text == hits
    assert "your guard −20 until your next turn" in row(page, f"{ATTACK}:lunge").text


def test_a_stunt_is_one_post_and_no_wait(dice):
    duel = with_stunts().start()
    posts, dice["attack"] = duel.now.posts.count(), [HIT]
    duel.decide(duel.ana, option=f"{ATTACK}:sweep", text="Low and fast.")
    assert duel.now.posts.count() == posts + 1
    assert duel.waiting == ("turn", duel.ben)
    # The one who fell is offered getting up, first, and attacking from the ground.
    assert in_sight(duel.get(duel.ben))[:2] == ["stand_up", "attack:0:main"]


def test_a_dropped_weapon_is_in_sight():
    duel = with_stunts().start()
    duel.impose(Effect("disarm", 0, hand="main"))
    rows = in_sight(duel.get(duel.ana))
    assert len(rows) == 4
    assert rows[0].startswith("pick_up")


@pytest.mark.parametrize("stunt", ["feint", "somersault", "", "lunge:lunge"])
def test_a_retired_or_unknown_stunt_rolls_nothing_and_loses_no_text(stunt):
    duel = with_stunts()
    duel.campaign.stunts.filter(key="feint").update(retired=True)
    before = duel.start().trace
    refused = duel.decide(duel.ana, option=f"{ATTACK}:{stunt}", text="My best words")
    assert refused.status_code == 422
    assert "stunt" in soup(refused).select_one("#decision .field-error").text
    again = Forms(refused).found["decision"][1]
    assert (again["text"], again["option"], duel.trace) == ("My best words", ATTACK, before)


def test_a_hint_is_given_only_on_request_and_plays_nothing():
    duel = with_stunts().start()
    duel.impose(Effect("knock_down", 0))
    assert not soup(duel.get(duel.ana)).select(".advice, .is-best")
    before = duel.trace
    hinted = duel.decide(duel.ana, hint="1", option="yield", text="Hmm")
    assert soup(hinted).select_one(".is-best input")["value"] == "stand_up"
    assert "On the ground" in soup(hinted).select_one(".advice").text
    again = Forms(hinted).found["decision"][1]
    assert (again["text"], again["option"], duel.trace) == ("Hmm", "yield", before)


def test_the_options_are_drawn_only_for_whoever_must_answer_the_open_question():
    duel = with_stunts().start()
    asked = {"decision": duel.state.decision.id, "hint": 1}
    assert soup(duel.get(duel.ana, "options/", data=asked)).select(".advice")
    for user, query in ((duel.ben, asked), (duel.ana, asked | {"decision": "x"})):
        assert soup(duel.get(user, "options/", data=query)).text == "You have nothing to decide just now."


def test_without_a_script_the_stunts_can_be_turned_on_another_foe(dice):
    duel = three_way(with_stunts())
    other = 3 - int(duel.form(duel.ana)["option"].split(":")[1])
    before = duel.trace
    turned = duel.decide(duel.ana, option=f"attack:{other}:main", show="1", text="You!")
    assert duel.trace == before
    assert {key.split(":")[1] for key in in_sight(turned)} == {str(other)}
    dice["attack"] = [HIT]
    duel.post(
        duel.ana, "decide/", **Forms(turned).found["decision"][1] | {"option": f"attack:{other}:main:sweep"}
    )
    assert [fighter.id for fighter in duel.state.fighters if fighter.prone] == [other]


def test_a_proposal_shows_its_odds_before_it_is_sent():
    duel = with_stunts(armed=False).start()
    charge, before = {"option": "propose", "proposal-charge": "on"}, duel.trace
    live = soup(duel.get(duel.ana, "odds/", data=duel.form(duel.ana) | charge))
    redrawn = soup(duel.decide(duel.ana, show="1", **charge)).select_one(".outlook")
    for outlook in (live, redrawn):
        assert "−15" in outlook.text
        assert outlook.select_one(".odds b").text == "30%"
    assert duel.trace == before


def proposed():
    duel = with_stunts().start()
    duel.decide(duel.ana, **{"option": "propose", "proposal-charge": "on"})
    return duel


@pytest.mark.parametrize("at_desk", [False, True])
def test_one_tick_keeps_the_referees_terms_as_a_stunt(at_desk):
    duel = proposed()
    name, path = (f"decision-{duel.fight.pk}", "/desk/") if at_desk else ("decision", "")
    address, fields = Forms(duel.get(duel.referee, path)).found[name]
    terms = {"approval-modifier": -5, "approval-reaction": -10, "approval-guard": -25}
    for _ in range(2):
        duel.post(duel.referee, address, **fields | terms | {"option": "change", "keep": "on"})
    (kept,) = book_of(duel.campaign)[14:]
    assert (kept.name.en, kept.modifier, kept.reaction, kept.guard, kept.damage) == (
        "Charge",
        -5,
        -10,
        -25,
        2,
    )
    approval = duel.state.work.approval
    assert (approval.reaction, approval.guard, duel.waiting) == (-10, -25, ("go_ahead", duel.ana))
    assert len(duel.state.setup.stunts) == 14


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"keep": "on"}, "The book has these terms already, as Heavy blow."),
        ({"option": "change", "approval-harmless": "on"}, "deals no blow cannot add damage"),
        ({"option": "change", "approval-guard": 5000}, "less than or equal to"),
    ],
)
def test_terms_that_cannot_stand_change_nothing_and_lose_no_text(changes, said):
    duel = proposed()
    before = duel.trace
    refused = duel.decide(duel.referee, text="So be it", **changes)
    assert said in words(refused)
    assert Forms(refused).found["decision"][1]["text"] == "So be it"
    assert (duel.trace, len(book_of(duel.campaign))) == (before, 14)


def test_a_refused_proposal_is_not_kept():
    duel = proposed()
    duel.decide(duel.referee, option="refuse", keep="on", keep_name="Rush")
    assert (duel.waiting, len(book_of(duel.campaign))) == (("turn", duel.ana), 14)
