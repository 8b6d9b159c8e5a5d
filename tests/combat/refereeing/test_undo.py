"""A referee goes back to a post, or amends a ruling."""

import msgspec
import pytest
from bs4 import BeautifulSoup
from django.core.exceptions import PermissionDenied
from django.db import transaction
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from combat.challenges.services.duels import accept
from combat.challenges.services.places import Candidate
from combat.engine.decisions import Answer
from combat.engine.effects import Effect
from combat.engine.evolve import replay
from combat.fights.services.playing import answer
from combat.leaving.services import forfeit_all
from combat.models import Fight
from combat.orders.services import play_unattended
from combat.refereeing.selectors import FightHistory
from combat.refereeing.services import undo as undo_services
from combat.refereeing.services.interventions import end_fight
from combat.selectors.states import events_in_force, events_of
from combat.services.automatic import TURNS_AT_ONCE
from tests.combat.duels import FUMBLE, HIT, SPECIAL, Duel, words
from warriors.rules.body import Injury

pytestmark = pytest.mark.django_db


def page_of(duel, number):
    return f"posts/{duel.fight.posts.get(number=number).pk}/"


def undo(duel, to):
    return undo_services.undo(user=duel.referee, fight=duel.fight, to=to, reason="Wrong table")


def void(duel):
    return [post.number for post in duel.fight.posts.order_by("number") if post.is_void]


def dice_in(data):
    if isinstance(data, dict):
        if {"n", "sides", "face"} <= data.keys():
            return [data["n"]]
        data = list(data.values())
    return [n for item in data for n in dice_in(item)] if isinstance(data, list | tuple) else []


@settings(max_examples=12, phases=[Phase.generate], deadline=None, suppress_health_check=list(HealthCheck))
@given(
    st.binary(min_size=32, max_size=32),
    st.lists(st.tuples(st.integers(0, 3), st.integers(0, 999)), min_size=10, max_size=25),
)
def test_undoing_to_any_post_gives_its_fighters_back_and_repeats_no_die(seed, moves):
    with transaction.atomic():
        duel = Duel().challenge()
        Fight.objects.filter(pk=duel.fight.pk).update(seed=seed.hex())
        accept(user=duel.ben, fight=duel.fight, entry=Candidate(duel.blue))
        had = {duel.now.thread_length: duel.state}
        for kind, pick in moves:
            asked = duel.state.decision
            earlier = [number for number in had if had[number].seq < duel.state.seq]
            if earlier and (kind == 0 or asked.kind == "close"):
                target = earlier[pick % len(earlier)]
                undo(duel, target)
                assert duel.state.fighters == had[target].fighters
                assert duel.state.decision.options == had[target].decision.options
                assert duel.state.decision.who == had[target].decision.who
            else:
                options = [one for one in asked.options if one.do not in ("propose", "yield")]
                user = duel.referee if asked.who is None else (duel.ana, duel.ben)[asked.who]
                answer(user=user, fight=duel.fight, reply=Answer(asked.id, options[pick % len(options)]))
            had[duel.now.thread_length] = duel.state
        events = events_of(duel.fight)
        assert replay(events) == duel.state
        assert sorted(dice_in(msgspec.to_builtins(events))) == list(range(duel.now.dice_rolled))
        counted = duel.fight.events.filter(post__voided_by=None).values_list("sequence", flat=True)
        assert sorted(counted) == [number for number, _ in events_in_force(duel.fight)]
        transaction.set_rollback(True)


def test_an_undone_blow_stays_struck_through_and_its_player_is_asked_again(duel, dice):
    before = duel.state.fighters
    dice |= {"attack": [HIT], "damage": [6]}
    duel.decide(duel.ana, text="Have at you")
    struck = duel.now.thread_length
    assert duel.state.fighters[1].hp < before[1].hp
    path = page_of(duel, struck)
    form = duel.form(duel.referee, "undo", path) | {"text": "Wrong weapon"}
    assert duel.post(duel.referee, path, **form).status_code == 302
    assert (duel.state.fighters, duel.waiting, void(duel)) == (before, ("turn", duel.ana), [struck])
    page = words(duel.get(None))
    for shown in ("is-void", "Have at you", "die no. 0", f"Voided by {duel.referee}", "Wrong weapon"):
        assert shown in page
    trace = duel.trace
    assert duel.post(duel.referee, path, **form).status_code == 422
    assert duel.trace == trace


def test_undoing_a_killing_blow_restores_points_wounds_and_weapons(duel, dice):
    duel.campaign.automatic_rulings = []
    duel.campaign.save(update_fields=["automatic_rulings"])
    duel.impose(Effect("damage", 1, 9))
    before, start = duel.state.fighters, duel.now.thread_length
    dice |= {"attack": [SPECIAL], "damage": [6]}
    duel.decide(duel.ana)
    duel.decide(duel.referee, option="change", **{"effect0-effect": "disarm", "effect0-on": 1})
    slain = duel.state.fighters[1]
    assert (slain.status, slain.hp, slain.main.state) == ("dead", -4, "dropped")
    assert slain.wounds

    undo_services.undo(user=duel.referee, fight=duel.fight, to=start, reason="He had yielded")

    assert (duel.state.fighters, duel.now.status, duel.waiting) == (before, "live", ("turn", duel.ana))
    page = BeautifulSoup(duel.get(None).text, "html.parser")
    assert "die no. 0" in page.select_one(f"#post-{start + 1}.is-void").text
    assert "He had yielded" in page.text


def test_undoing_an_undo_brings_the_posts_back(duel):
    start = duel.now.thread_length
    duel.impose(Effect("damage", 1, amount=3))
    hurt = duel.state.fighters
    undo(duel, start)
    assert f"Brings back #{start + 1}." in words(duel.get(duel.referee, page_of(duel, start + 2)))
    undo(duel, start + 1)
    assert (duel.state.fighters, void(duel)) == (hurt, [start + 2])


def test_closing_ignores_a_voided_injury_and_death(duel):
    start = duel.now.thread_length
    duel.impose(
        Effect("injury", 1, injury=Injury("head", "broken", None, 0, None)), Effect("damage", 1, amount=50)
    )
    undo(duel, start)
    end_fight(user=duel.referee, fight=duel.fight, winner=None, reason="Dusk")
    duel.decide(duel.referee)
    duel.blue.refresh_from_db()
    assert (duel.now.status, duel.blue.injuries.count(), duel.state.fighters[1].status) == (
        "closed",
        0,
        duel.state.fighters[0].status,
    )
    assert (
        duel.post(
            duel.referee, page_of(duel, start), act="undo", to=start, seen=duel.state.seq, text="Late"
        ).status_code
        == 422
    )


@pytest.mark.parametrize("ended_first", [False, True])
def test_someone_who_has_left_forfeits_again(duel, ended_first):
    start = duel.now.thread_length
    if ended_first:
        end_fight(user=duel.referee, fight=duel.fight, winner=None, reason="Dusk")
    forfeit_all(campaign=duel.campaign, player=duel.ana)
    duel.campaign.members.filter(user=duel.ana).delete()
    undo(duel, start)
    assert duel.state.fighters[0].forfeited
    assert duel.waiting == ("close", None)


def test_only_the_referee_undoes(duel):
    duel.impose(Effect("damage", 1, amount=3))
    with pytest.raises(PermissionDenied):
        undo_services.undo(user=duel.ana, fight=duel.fight, to=duel.now.thread_length - 1, reason="Please")


def test_an_automatic_ruling_is_amended_without_rolling_again(duel, dice):
    dice["attack"] = [FUMBLE]
    duel.decide(duel.ana)
    fumbled, rolled = duel.now.thread_length, duel.now.dice_rolled
    made = duel.state.fighters
    [ruling] = FightHistory(duel.fight).rulings_in(duel.fight.posts.get(number=fumbled))
    path = f"rulings/{ruling.event}/"
    assert path in words(duel.get(duel.referee, page_of(duel, fumbled)))
    assert f"Voids what followed the ruling in #{fumbled}." in words(duel.get(duel.referee, path))
    form = duel.form(duel.referee, "stand-in", path) | {"option": "change", "text": "Too mild"}
    form |= {"effect0-effect": "damage", "effect0-on": "0", "effect0-amount": "2"}
    assert duel.post(duel.referee, "decide/", **form).status_code == 302
    assert (duel.now.dice_rolled, duel.state.fighters[0].hp, duel.waiting) == (rolled, 10, ("turn", duel.ben))
    assert "The rest was voided by" in words(duel.get(duel.ben))
    trace = duel.trace
    duel.post(duel.referee, "decide/", **form)
    assert duel.trace == trace
    undo(duel, fumbled)
    assert duel.state.fighters == made
    assert "The rest was voided by" not in words(duel.get(duel.ben))
    undo(duel, fumbled + 1)
    assert duel.fight.posts.get(number=fumbled).stands_to == ruling.event - 1


def test_the_house_alone_plays_to_the_end_after_an_undo(duel):
    """Every blow misses, so the fight outlasts what one request plays, and the worker plays the rest."""
    start = duel.now.thread_length
    duel.impose(Effect("fatigue", 1, amount=1))
    duel.fight.combatants.update(player=None, house=True)
    undo(duel, start)
    assert duel.fight.posts.filter(combatant__isnull=False, number__gt=start).count() == TURNS_AT_ONCE
    play_unattended()
    assert duel.waiting == ("close", None)
