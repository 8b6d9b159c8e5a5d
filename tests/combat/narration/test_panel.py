"""Looking at the fighters' panel."""

import pytest

from campaigns.web.jinja import render_jinja
from combat.narration import panel
from tests.combat.narration.fights import played, scripted


def render(cast, state):
    links = {fighter.id: f"/warriors/{fighter.id}/" for fighter in state.fighters}
    return render_jinja("combat/fights/panel.jinja", {"fighters": panel(cast, state), "links": links})


def test_the_panel_shows_points_weapons_skills_and_whose_turn_it_is():
    cast, state, _ = scripted("core/shield-full-block")
    ana, bruno = panel(cast, state)
    assert (ana.waited_for, bruno.waited_for) == ("", "to act")
    assert (bruno.gauges[0].now, bruno.gauges[0].share) == ("13", 100)
    assert bruno.gear == [("shield", 3, "")]
    assert ("Parry (shield)", 50, "Defence 50") in bruno.skills
    assert 'href="/warriors/1/">Bruno<' in render(cast, state)


def test_a_hold_shows_on_both_fighters():
    cast, state, _ = scripted("martial/grapple-holds-a-shield")
    ana, bruno, *_others = sorted(panel(cast, state), key=lambda view: view.id)
    assert "holds Bruno (shield)" in [badge.text for badge in ana.badges]
    assert "held by Ana (shield)" in [badge.text for badge in bruno.badges]
    assert bruno.marks == {"left_arm": ["held"]}


@pytest.mark.parametrize("martial", [False, True])
def test_martial_skills_show_only_under_their_house_rule_and_names_stay_text(martial):
    for seed in range(4):
        for cast, state, _ in played(seed, martial, names=("<x>", "B", "C")):
            html = render(cast, state)
            assert ("Grapple" in html) == martial
            assert "<x>" not in html
