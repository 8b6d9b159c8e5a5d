"""Reading the open decision, and what a referee rules."""

import pytest
from django.utils import translation
from msgspec.structs import replace

from campaigns.rules.house_rules import HouseRules
from combat.engine.decide import perform
from combat.engine.decisions import Approval, Option, Proposal
from combat.engine.dice import CommittedDice
from combat.engine.effects import Effect
from combat.engine.evolve import evolve
from combat.engine.state import Entrant, Setup, State, Verdict
from combat.narration import (
    Participants,
    describe_approval,
    describe_effect,
    describe_option,
    describe_proposal,
    describe_verdict,
    question,
)
from combat.narration.chances import odds_of
from combat.scenario.command import read
from combat.scenario.playing import ScenarioRun
from tests.combat.narration.fights import SCENARIOS, played, scripted
from warriors.rules.body import CHARACTERISTICS, Injury
from warriors.rules.sheet import Sheet
from warriors.rules.skills import SKILLS

DUEL = "core/shield-full-block"


@pytest.fixture
def cast():
    return scripted(DUEL)[0]


def first_asked(kind):
    state = State()
    for event in ScenarioRun(read(SCENARIOS / f"{DUEL}.json")).events:
        state = evolve(state, event)
        if state.decision and state.decision.kind == kind:
            return state
    raise LookupError(kind)


def test_an_attack_shows_its_skill_and_dice(cast):
    state = first_asked("turn")
    assert question(cast, state) == "Ana's turn"
    label, hint = describe_option(cast, state, Option("attack", 1, "main"))
    assert (label, hint) == ("Attack with the axe", "Skill 60 · 1d8+2 damage")


def test_a_reaction_shows_its_odds(cast):
    state = first_asked("reaction")
    assert question(cast, state) == "A good blow comes at Bruno: how to react?"
    assert describe_option(cast, state, Option("dodge")) == ("Dodge", "Skill 50")
    # Only a good dodge, 25 or less, avoids it; the other 75 in 100 take 6.5 on average.
    figures = odds_of(state, Option("dodge"))
    assert (figures[0], figures[-1]) == (("75%", "hit"), ("4.9", "mean damage"))


@pytest.mark.parametrize("martial", [False, True])
@pytest.mark.parametrize("language", ["en", "es"])
def test_every_option_has_a_label_of_its_own_and_a_hint(language, martial):
    with translation.override(language):
        for seed in range(12):
            for cast, state, _ in played(seed, martial):
                legal = state.decision.options if state.decision else ()
                described = dict(describe_option(cast, state, option) for option in legal)
                assert len(described) == len(legal)
                assert all(described.values())
                assert bool(question(cast, state)) == bool(legal)


@pytest.mark.parametrize(
    ("effect", "expected"),
    [
        (Effect("modifier", 0, -20, applies="reactions"), "Ana gets −20 to the next reaction"),
        (Effect("modifier", 0, 10, lasts="rounds", rounds=2), "Ana gets +10 to attacks for 2 rounds"),
        (Effect("break_weapon", 1, hand="off"), "Bruno's shield breaks"),
        (Effect("fatigue", 1, -2), "Bruno regains 2 FP"),
        (Effect("reorder", order=(1, 0)), "Order of play: Bruno, Ana"),
        (
            Effect("injury", 1, injury=Injury("left_arm", "broken", "str", 2, 2)),
            "Bruno takes an injury: fracture (left arm), −2 STR, 2 weeks to mend",
        ),
    ],
)
def test_an_effect_in_words(cast, effect, expected):
    assert describe_effect(cast, effect) == expected


def test_a_proposal_and_its_terms_in_words(cast):
    proposal = Proposal(Option("attack", 1, "main"), aim="head", charge=True)
    assert describe_proposal(cast, proposal) == "Attack Bruno with the axe, aiming for the head, charging"
    assert describe_approval(cast, Approval(-40, "head")) == "−40 to the attack; it lands on the head"


def test_a_verdict_names_the_winners(cast):
    assert describe_verdict(cast, Verdict("blue", "last_standing")) == "Victory for Bruno"
    assert describe_verdict(cast, Verdict(None, "agreed")) == "The fighters agree to a draw"


@pytest.mark.parametrize(
    ("martial_arts", "do", "expected"),
    [
        (0, "brawl", "Skill 60 · 1d3 damage"),
        (40, "brawl", "Skill 60 · 1d3 damage, or 1d6 on a roll of 40 or less"),
        (60, "brawl", "Skill 60 · 1d6 damage"),
        (60, "mighty_blow", "Skill 80 · 1d3+2 damage, or 1d6+2 on a roll of 60 or less · no reactions"),
    ],
)
def test_a_brawl_shows_the_greater_die_of_a_martial_roll(martial_arts, do, expected):
    skills = dict.fromkeys(SKILLS, 60) | {"martial_arts": martial_arts}
    sheet = Sheet(dict.fromkeys(CHARACTERISTICS, 12), 60, 50, skills=skills)
    slower = replace(sheet, characteristics=sheet.characteristics | {"dex": 9})
    setup = Setup((Entrant("red", sheet), Entrant("blue", slower)), HouseRules(martial_arts=True))
    state, _ = perform(State(), setup, CommittedDice(b"seed", ()))
    hint = describe_option(Participants(setup, ("Ana", "Bruno"), "/rules/"), state, Option(do, 1))[1]
    assert hint.removesuffix(" until your next action") == expected


@pytest.mark.parametrize(
    ("language", "names", "said"),
    [
        ("en", ("Ana",), "Ana"),
        ("en", ("Ana", "Bruno", "Íñigo"), "Ana, Bruno and Íñigo"),
        ("es", ("Ana", "Bruno", "Íñigo"), "Ana, Bruno e Íñigo"),
        ("es", ("Ana", "Hierro"), "Ana y Hierro"),
    ],
)
def test_several_names_read_as_a_sentence(language, names, said):
    with translation.override(language):
        assert Participants(None, names, "").together(tuple(range(len(names)))) == said
