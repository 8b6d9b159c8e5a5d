"""Who is credited when something other than a blow fells a fighter."""

from combat.engine.decisions import Approval, Option, Proposal
from combat.engine.effects import Effect
from tests.combat.engine.bouts import ANA, BRUNO, CARLA, CHEST, MISS, Bout, fighter


def melee():
    return Bout(fighter(), fighter(None), fighter())


def attack_with(bout, *effects):
    bout.answer("propose", proposal=Proposal(Option("attack", BRUNO, "main")))
    bout.answer("change", approval=Approval(harmless=True, effects=effects))
    bout.answer("go_ahead", dice=[50, MISS])


def test_a_complex_actions_effect_is_its_attackers_kill():
    bout = melee()
    attack_with(bout, Effect("damage", BRUNO, 20))
    assert (bout[BRUNO].status, bout[BRUNO].felled_by) == ("dead", ANA)


def test_a_rulings_effect_is_the_kill_of_whoever_earned_it():
    bout = Bout()
    bout.attack(BRUNO, 50)
    bout.answer("dodge", dice=[10])
    bout.answer("change", effects=(Effect("damage", ANA, 20),))
    assert (bout[ANA].status, bout[ANA].felled_by) == ("dead", BRUNO)


def test_bleeding_is_the_kill_of_whoever_opened_the_wound():
    bout = melee()
    attack_with(bout, Effect("bleed", BRUNO, location="chest"), Effect("damage", BRUNO, 10))
    bout.idle(1)
    bout.attack(BRUNO, 50, MISS, CHEST, 1)
    assert (bout[BRUNO].hp, bout[BRUNO].struck_by, bout[BRUNO].felled_by) == (2, CARLA, ANA)


def test_an_imposed_effect_goes_to_whoever_last_struck_and_otherwise_to_nobody():
    bout = melee()
    bout.attack(BRUNO, 50, MISS, CHEST, 1)
    bout.impose(Effect("damage", BRUNO, 20), Effect("damage", CARLA, 20))
    assert (bout[BRUNO].felled_by, bout[CARLA].felled_by) == (ANA, None)
