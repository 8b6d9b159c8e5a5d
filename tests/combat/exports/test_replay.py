import pytest

from combat.challenges.services.melees import arrange
from combat.engine.state import Terms
from combat.exports import hp_chart
from combat.refereeing.services import undo as undo_services
from combat.selectors.sides import ALONE
from tests.combat.duels import HIT, Duel, script_dice, words


def test_each_step_shows_the_fighters_as_they_then_stood(db, monkeypatch):
    script_dice(monkeypatch)["attack"] = [HIT]
    duel = Duel().start()
    start = duel.now.thread_length
    while duel.state.fighters[1].hp == 12:
        duel.decide(duel.now.waits_for or duel.referee)
    hurt, hp = duel.now.thread_length, duel.state.fighters[1].hp
    undo = undo_services.undo(user=duel.referee, fight=duel.fight, to=start, reason="A slip")
    for post, due in ((start, 12), (hurt, hp), (undo.number, 12)):
        shown = duel.get(None, f"replay/?post={post}")
        assert [line.hp for line in shown.context["chart"].lines] == [12, due]
        assert f"<b>{due}</b>/12" in words(shown)
        assert f'id="post-{post}"' in words(shown)
    assert "Voided by" in words(duel.get(None, f"replay/?post={hurt}"))


@pytest.mark.parametrize("post", ["0", "-1", "x", "%00", "999", "9" * 40])
def test_a_post_that_is_not_there_gives_the_nearest(db, post):
    shown = Duel().start().get(None, f"replay/?post={post}").context
    assert shown["now"] == shown["last" if post == "999" else "first"]


def test_twelve_equal_lines_are_drawn_apart_and_a_fall_below_zero_fits():
    points = {1: [12] * 12, 2: [12] * 12, 3: [-8] + [12] * 11}
    chart = hp_chart.plot(list("abcdefghijkl"), points, 3)
    assert len({line.path for line in chart.lines}) == 12
    assert [line.y for line in chart.lines[:2]] == [hp_chart.BOTTOM, hp_chart.TOP]
    assert [post for post, _ in chart.changes] == [1, 3]


def test_a_melee_of_twelve(db):
    duel = Duel()
    picks = [(duel.warrior(f"Beast {n}", owner=None, house=True), ALONE) for n in range(12)]
    fight = arrange(user=duel.referee, campaign=duel.campaign, picks=picks, terms=Terms(2))
    shown = duel.get(None, f"{fight.get_absolute_url()}replay/?post=999")
    assert len(shown.context["fighters"]) == 12
    assert words(shown).count('<g class="hp-line') == 12
