"""Reading the engine's cards."""

import re
from html import unescape

import pytest
from django.utils import translation
from django.utils.html import strip_tags
from msgspec.structs import replace

from combat.engine import events as ev
from combat.engine.reinforcements import Reinforce
from combat.narration import Participants, card, card_html, gist, headline
from combat.scenario.command import read
from combat.scenario.playing import ScenarioRun
from tests.combat.engine.bouts import Bout, fighter
from tests.combat.narration.fights import NAMES, SCENARIOS, played, scripted


def words(html):
    return unescape(strip_tags(html))


def dice_of(events):
    for event in events:
        yield from getattr(event, "dice", ())
        if hasattr(event, "die"):
            yield event.die


def test_every_kind_of_event_is_told_or_deliberately_silent():
    only_in_the_fold = (ev.LocationRolled, ev.RoundEnded)
    # An attack is told by the sentence of its outcome.
    silent = (ev.Asked, ev.Answered, ev.Attacked)
    assert {*card.NARRATORS, *only_in_the_fold, *silent} == set(ev.Event.__subclasses__())


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("en", "Ana .*Bruno.* shield"),
        ("es", "Ana .*Bruno.* shield"),
    ],
)
def test_a_card_opens_with_the_main_result(language, expected):
    cast, _, events = scripted("core/shield-full-block")
    with translation.override(language):
        assert re.search(expected, headline(cast, events))
        assert words(card_html(cast, events)).startswith(headline(cast, events))


def test_a_d100_is_a_mark_on_its_grade_bands():
    cast, _, events = scripted("core/shield-full-block")
    bar = re.search(r"<svg.*?</svg>", card_html(cast, events))[0]
    assert re.findall(r'is-(\w+)" x="(\d+)" y="3" width="(\d+)"', bar) == [
        ("critical", "0", "6"),
        ("special", "6", "6"),
        ("good", "12", "18"),
        ("normal", "30", "30"),
        ("failure", "60", "37"),
        ("fumble", "97", "3"),
    ]
    assert 'd="M27.5 0v14"' in bar
    assert "Ana Attack 60 rolls 28 good" in words(card_html(cast, events))


def test_a_sum_names_the_weapon_in_that_hand():
    cast, _, events = scripted("core/shield-full-block")
    parry = [event for event in events if isinstance(event, ev.Checked)][1]
    parry = replace(parry, skill=58, sum=(("defence", 51), ("off", 15), ("armour", -5), ("fatigue", -3)))
    assert "Parry 58 = Defence 51 + shield 15 − armour 5 − fatigue 3" in words(card_html(cast, [parry]))


def test_a_post_that_begins_with_the_damage_still_names_the_weapon():
    cast, _, events = scripted("core/shield-parry-fails")
    dealt = next(event for event in events if isinstance(event, ev.DamageDealt))
    assert re.fullmatch(rf"Ana's axe .* Bruno's .* \({dealt.damage} damage: .*\)", gist(cast, [dealt]))


def test_a_style_may_rename_its_technique():
    cast, _, events = scripted("martial/crane-beak")
    ana, *others = cast.setup.entrants
    styles = tuple(replace(style, renamed={"crane_beak": "Heron's dart"}) for style in ana.sheet.styles)
    setup = replace(cast.setup, entrants=(replace(ana, sheet=replace(ana.sheet, styles=styles)), *others))
    told = words(card_html(Participants(setup, cast.names, cast.rulebook), events))
    assert "uses Heron's dart The blow does its die's maximum plus one roll" in told


def test_the_first_card_says_whether_there_were_phrases():
    cast, _, events = next(played(0))
    assert "It began with no phrases" in card_html(cast, events)
    began = replace(events[0], setup=replace(cast.setup, phrases=("<ave>",)))
    assert "“&lt;ave&gt;”" in card_html(cast, [began])


def test_a_post_with_nothing_to_tell_has_no_card():
    cast, _, events = next(played(0))
    silent = [event for event in events if isinstance(event, ev.Asked)]
    assert (card_html(cast, silent), headline(cast, silent)) == ("", "")


@pytest.mark.parametrize("language", ["en", "es"])
def test_every_scenario_shows_every_die(language):
    with translation.override(language):
        for path in SCENARIOS.glob("*/*.json"):
            cast, _, events = scripted(f"{path.parent.name}/{path.stem}")
            html = card_html(cast, events)
            assert html.count('"roll-die"') == len(list(dice_of(events))), path.stem
            assert "None" not in html, path.stem


@pytest.mark.parametrize("martial", [False, True])
@pytest.mark.parametrize("language", ["en", "es"])
def test_any_post_shows_its_dice_in_order_and_keeps_names_as_text(language, martial):
    with translation.override(language):
        for seed in range(12):
            for cast, _, events in played(seed, martial, names=("<x>%s", "{0}<x>", "<x>")):
                html = card_html(cast, events)
                assert re.findall(r"<i>\D+(\d+)</i>", html) == [str(die.n) for die in dice_of(events)]
                assert not re.search(r"<x>|None|%\(", html)
                assert words(html).startswith(headline(cast, events))


@pytest.mark.parametrize(
    ("language", "expected"),
    [("en", "3 = dice 4 + weapon 2 − DM 3"), ("es", "3 = dados 4 + arma 2 − MD 3")],
)
def test_a_sum_keeps_a_weapons_flat_bonus_apart_from_its_dice(language, expected):
    cast, _, events = scripted("core/damage-modifier")
    with translation.override(language):
        assert expected in words(card_html(cast, events))


@pytest.mark.parametrize("path", sorted(SCENARIOS.glob("*/*.json")), ids=lambda path: path.stem)
def test_the_dice_of_a_sum_are_the_faces_shown(path):
    for event in ScenarioRun(read(path)).events:
        if isinstance(event, ev.BlowLanded):
            parts = dict(event.blow.rolled)
            rolled = parts.get("dice", 0) + abs(parts.get("damage_modifier", 0))
            assert rolled == sum(die.face for die in event.dice)


def test_a_techniques_maximum_is_named_in_the_sum():
    cast, _, events = scripted("martial/crane-beak")
    assert "+ maximum roll 6" in words(card_html(cast, events))


def test_a_stunts_card_gives_its_terms_and_links_to_the_rulebook():
    cast, _, events = scripted("stunts/lunge_opens_the_guard")
    with translation.override("en"):
        assert '<a href="/rules/#stunts">lunge</a> → attack +20, your guard −20' in card_html(cast, events)


def test_an_ambush_and_a_reinforcement_link_to_the_rulebook():
    bout = Bout(fighter(), replace(fighter(), surprised=True))
    bout.do(Reinforce(2, replace(fighter(), side="b")))
    bout.idle(1)
    html = card_html(Participants(bout.state.setup, NAMES, "/rules/"), bout.events)
    assert {"encounters", "reinforcements"} <= set(re.findall(r'href="/rules/#(\w+)"', html))
