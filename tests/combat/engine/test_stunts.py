from fractions import Fraction

import pytest

from combat.engine import events as ev
from combat.engine import prospects
from combat.engine.decisions import Option, Proposal, Refusal
from combat.engine.effects import Effect
from tests.combat.engine.bouts import ANA, BRUNO, CARLA, CHEST, MISS, SHIELD, Bout, fighter
from warriors.rules.stunts import Stunt
from warriors.rules.words import Words


def bout_with(*fighters, martial_arts=False, **terms):
    """The book has one stunt, "it"."""
    return Bout(*fighters, stunts=[Stunt("it", Words("It", "Eso"), **terms)], martial_arts=martial_arts)


def skills(bout):
    return [(check.who, check.skill) for check in bout.all(ev.Checked)]


def test_a_stunt_asks_nobody_and_changes_both_checks():
    bout = bout_with(fighter(), fighter(None), modifier=-15, reaction=-20)
    bout.attack(BRUNO, 45, 30, stunt="it")
    assert skills(bout) == [(ANA, 45), (BRUNO, 30)]
    assert bout.waiting == ("turn", BRUNO)


def test_a_guard_lasts_through_every_attack_until_his_next_action():
    bout = bout_with(fighter(None), fighter(), fighter(), guard=-20)
    bout.attack(BRUNO, MISS, stunt="it")
    bout.attack(ANA, 50, 30)
    bout.attack(ANA, 50, 30)
    assert [skill for who, skill in skills(bout)[1:] if who == ANA] == [30, 30]
    bout.answer("propose", proposal=Proposal(Option("move")))
    bout.answer("refuse")
    assert bout[ANA].guard == -20
    bout.idle(1)
    assert bout[ANA].guard == 0


def test_a_skipped_turn_closes_the_guard():
    bout = bout_with(guard=-20)
    bout.attack(BRUNO, MISS, stunt="it")
    bout.impose(Effect("lose_action", ANA))
    bout.idle(1)
    assert (bout.waiting, bout[ANA].guard) == (("turn", BRUNO), 0)


def test_the_floor_comes_after_every_modifier():
    """Dodge 10, less 20 for the feint, plus 15 for his own guard."""
    book = [Stunt("guard", Words("", ""), guard=15), Stunt("feint", Words("", ""), reaction=-20)]
    bout = Bout(fighter(None, defence=10), fighter(), stunts=book)
    bout.attack(BRUNO, MISS, stunt="guard")
    bout.attack(ANA, 50, 5, stunt="feint")
    assert skills(bout)[-1] == (ANA, 5)


def test_damage_is_added_before_armour_and_an_aimed_blow_rolls_no_location():
    bout = bout_with(fighter(), fighter(None, armour="hard_leather"), damage=2, aim="head")
    bout.attack(BRUNO, 50, MISS, 2, stunt="it")
    assert bout[BRUNO].wounds == {"head": (1,)}


def test_the_gap_leaves_out_armour_but_not_magic():
    bout = bout_with(fighter(), fighter(None, armour="plate"), ignore_armour=True)
    bout.impose(Effect("protect", BRUNO, 2))
    bout.attack(BRUNO, 50, MISS, CHEST, 5, stunt="it")
    assert bout[BRUNO].hp == 11


def test_what_follows_a_hit_needs_no_damage_and_comes_before_the_advantage():
    bout = bout_with(fighter(), fighter(armour="plate"), on_hit=("knock_down", "disarm"))
    bout.attack(BRUNO, 10, stunt="it")
    bout.answer("dodge", dice=[MISS, CHEST, 1, 3])
    assert bout.state.work.kind == "minor_advantage"
    assert (bout[BRUNO].prone, bout[BRUNO].main.state) == (True, "dropped")


def test_a_parry_stops_what_follows_a_hit_and_a_harmless_stunt_still_wears_it():
    bout = bout_with(fighter(), fighter(None, SHIELD), on_hit=("knock_down",), harmless=True)
    bout.attack(BRUNO, 20, stunt="it")
    bout.answer("parry_off", dice=[60])
    assert (bout[BRUNO].prone, bout[BRUNO].off.armour_points) == (False, 1)


@pytest.mark.parametrize(
    ("option", "code"),
    [
        (("attack", BRUNO, "main", (), "other"), "unknown_stunt"),
        (("attack", CARLA, "main", (), "it"), "illegal"),
        (("brawl", BRUNO, None, (), "it"), "illegal"),
        (("pass", None, None, (), "it"), "illegal"),
    ],
)
def test_only_a_legal_attack_takes_a_stunt_of_the_book(option, code):
    with pytest.raises(Refusal, match=code):
        bout_with(martial_arts=True).answer(*option)


def test_its_odds_are_exact():
    """At 40: 4 criticals, 4 specials, 12 good and 20 normal, dodged at 30 on 3, 6, 15 and 30."""
    bout = bout_with(
        fighter(),
        fighter(None, armour="plate", defence=80),
        modifier=-20,
        reaction=-20,
        ignore_armour=True,
        damage=1,
    )
    odds = prospects.of_action(bout.state, ANA, Option("attack", BRUNO, "main", "it"))
    hits = Fraction(4 * 97 + 4 * 94 + 12 * 85 + 20 * 70, 10_000)
    assert (odds.hits, odds.expected_damage) == (hits, hits * Fraction(11, 2))


def test_a_proposed_charge_is_suggested_at_minus_15():
    bout = Bout()
    bout.answer("propose", proposal=Proposal(Option("attack", BRUNO, "main"), charge=True))
    assert bout.state.work.approval.modifier == -15
