import pytest
from django.test import Client

from combat.engine.effects import Effect
from tests.combat.duels import HIT, Duel
from warriors.rules.body import Injury

pytestmark = pytest.mark.django_db


def close(duel):
    form = duel.form(duel.referee)
    assert duel.post(duel.referee, "decide/", **form).status_code == 302
    trace = duel.trace
    # A resent answer leads to the post that it made.
    assert (duel.post(duel.referee, "decide/", **form).status_code, duel.trace) == (302, trace)
    duel.red.refresh_from_db()
    duel.blue.refresh_from_db()
    assert (duel.red.engaged, duel.blue.engaged) == (False, False)


def bloodbath(dice, **terms):
    duel = Duel().start(**terms)
    dice.update(attack=[HIT])
    duel.decide(duel.ana)
    duel.impose(Effect("injury", 0, injury=Injury("head", weeks=2)), names=["Split brow"])
    duel.impose(Effect("damage", 1, 100))
    close(duel)
    return duel.red, duel.blue


def test_closing_writes_records_experience_injuries_and_death_once(dice):
    red, blue = bloodbath(dice)
    assert (red.wins, red.weeks, blue.losses, blue.status) == (1, 1, 1, "dead")
    assert list(red.injuries.values_list("name", "weeks")) == [("Split brow", 2)]
    assert red.attack_training > 36
    assert red.history.filter(kind="experience").count() == 1


def test_a_friendly_writes_only_its_record(dice):
    red, blue = bloodbath(dice, friendly=True)
    assert (red.wins, red.weeks, red.attack_training, blue.losses, blue.status) == (1, 0, 36, 1, "active")
    assert list(red.history.values_list("kind", flat=True)) == ["fought"]


def test_a_draw_needs_both(duel):
    for _ in range(2):
        duel.post(duel.ana, "fighters/0/draw/")
    assert (duel.now.status, duel.fight.thread_length) == ("live", 2)
    duel.post(duel.ben, "fighters/1/draw/")
    close(duel)
    assert (duel.red.draws, duel.blue.draws) == (1, 1)


def test_the_referee_ends_a_fight_with_a_reason(duel):
    assert duel.post(duel.referee, "intervene/", end="1", winner="blue").status_code == 422
    duel.post(duel.referee, "intervene/", end="1", winner="blue", text="Foul play")
    close(duel)
    assert (duel.blue.wins, duel.red.losses) == (1, 1)


def test_a_sheet_links_each_change_to_the_post_that_caused_it(dice):
    red, blue = bloodbath(dice)
    # The opening, the attack, the injury, the killing effect, and the closing.
    injury, death, closing = (
        post.get_absolute_url() for post in red.combats.get().fight.posts.order_by("number")[2:]
    )
    assert {change.kind: change.cause_address for change in red.history.all()} == {
        "fought": death,
        "injured": injury,
        "experience": closing,
    }
    assert f'<a href="{injury}">Split brow (head)</a>' in Client().get(red.get_absolute_url()).text
    assert f'<a href="{death}">Died on the sand.</a>' in Client().get(blue.get_absolute_url()).text
