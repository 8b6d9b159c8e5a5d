import pytest
from bs4 import BeautifulSoup

from combat.engine.effects import Effect
from tests.combat.duels import CRITICAL, HIT, SPECIAL, Duel, monks, words

pytestmark = pytest.mark.django_db


def test_a_free_follow_up_is_answered_in_the_same_post(dice):
    duel = monks()
    dice.update(attack=[SPECIAL])
    duel.decide(duel.ana, option="grapple:1", text="I seize him")
    assert duel.waiting == ("follow_up", duel.ana)
    duel.decide(duel.ana, text="and twist")
    assert duel.now.thread_length == 2
    assert duel.fight.posts.get(number=2).text == "I seize him\n\nand twist"


def test_each_follow_up_has_its_odds_and_the_form_says_what_they_leave_out(dice):
    duel = monks()
    dice.update(attack=[SPECIAL])
    duel.decide(duel.ana, option="grapple:1")
    form = BeautifulSoup(duel.get(duel.ana).text, "html.parser").select_one("#decision")
    shown = [choice.input["value"] for choice in form.select(".choice:has(.odds)")]
    assert shown == ["immobilise", "hurt", "throw"]
    assert all(omitted in form.select_one(".odds-note").text for omitted in ("rulings", "asphyxia"))


def test_the_rival_cannot_take_an_open_choice_away_by_offering_a_draw(dice):
    duel = monks()
    dice.update(attack=[SPECIAL])
    duel.decide(duel.ana, option="grapple:1")
    duel.post(duel.ben, "fighters/1/draw/")
    assert duel.waiting == ("follow_up", duel.ana)


def test_a_technique_is_chosen_at_once_and_a_forged_one_refused(dice):
    duel = monks(style="tiger")
    dice.update(attack=[SPECIAL])
    duel.decide(duel.ana, option="brawl:1")
    assert duel.waiting == ("technique", duel.ana)
    assert "no such technique" in words(duel.decide(duel.ana, option="dragon_tail"))
    assert duel.decide(duel.ana).status_code == 302
    assert duel.now.thread_length == 2


@pytest.mark.parametrize(("wanted", "asked"), [("arm", False), ("ask", True)])
def test_the_other_players_choice_follows_his_preference(dice, wanted, asked):
    duel = monks(armed=True)
    duel.prefer(1, reaction="parry_brawl", excess=wanted)
    dice.update(attack=[HIT], reaction=[SPECIAL], location=[1])
    duel.decide(duel.ana)
    assert (duel.waiting == ("excess", duel.ben)) == asked
    assert duel.decide(duel.ben).status_code == 302


@pytest.mark.parametrize(
    ("option", "reason"), [("grapple:1", "needs an empty hand"), ("throw", "needs a hold")]
)
def test_a_forged_option_is_refused_with_its_reason(option, reason):
    duel = monks(armed=True)
    before = duel.trace
    assert reason in words(duel.decide(duel.ana, option=option))
    assert duel.trace == before


def test_only_a_known_style_can_be_declared():
    duel = monks()
    duel.post(duel.ana, "fighters/0/style/", style="dragon")
    assert "does not know that style" in words(duel.get(duel.ana))
    duel.post(duel.ana, "fighters/0/style/", style="tiger")
    assert duel.state.fighters[0].next_style == "tiger"


def test_a_spell_of_absurd_dice_is_refused():
    duel = monks()
    duel.decide(duel.ana, option="propose", **{"proposal-action": "spell:1"})
    before = duel.trace
    response = duel.decide(duel.referee, option="change", **{"approval-spell": "999999d6"})
    assert (response.status_code, duel.trace) == (422, before)
    assert "999999d6" in words(response)
    assert duel.decide(duel.referee, option="change").status_code == 302


def test_a_campaign_without_the_module_shows_none_of_it(duel):
    page = words(duel.get(duel.ana)).lower()
    assert [word for word in ("grapple", "brawl", "technique", "martial", "follow-up") if word in page] == []
    assert "not one of the choices" in words(duel.decide(duel.ana, option="grapple:1"))


def test_catching_a_blade_lets_go_by_default(dice):
    duel = monks(armed=True)
    duel.impose(Effect("disarm", 0, hand="off"))
    duel.prefer(1, reaction="parry_main")
    dice.update(attack=[HIT], reaction=[HIT])
    duel.decide(duel.ana, option="grapple:1")
    assert duel.waiting == ("keep_hold", duel.ana)
    duel.decide(duel.ana)
    assert (duel.state.fighters[0].hold, duel.state.fighters[0].hp) == (None, 12)


def test_a_critical_grapple_parry_takes_the_head_by_default(dice):
    duel = monks()
    duel.prefer(1, reaction="ask")
    dice.update(attack=[HIT], reaction=[CRITICAL])
    duel.decide(duel.ana)
    duel.decide(duel.ben, option="parry_grapple")
    while duel.waiting != ("turn", duel.ben):
        assert duel.decide(duel.ben).status_code == 302
    assert (duel.state.fighters[1].hold.part, duel.fight.thread_length) == ("head", 3)


def test_preferences_use_the_styles_own_name_for_a_technique():
    duel = Duel(armed=False, house_rules={"martial_arts": True}, fights_need_approval=False)
    style = duel.campaign.styles.create(
        name_en="Heron", techniques=["crane_beak", "crane_wing"], renamed={"crane_beak": "Heron dart"}
    )
    duel.red.skill_gains = {"martial_arts": 50}
    duel.red.save()
    duel.red.styles.add(style)
    page = words(duel.start().get(duel.ana))
    assert '<option value="crane_beak">Heron dart</option>' in page
