"""Everybody plays at random, and then everybody goes silent. All of it follows from the seed."""

import random
from collections import Counter
from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns.models import default_house_rules
from campaigns.notices.models import NEEDING_ACTION, Notice
from combat.challenges.services import duels, melees, proposing
from combat.challenges.services.places import Candidate
from combat.deadlines.services.absences import start_absence
from combat.engine.state import Terms
from combat.fights.services.playing import answer, set_preferences
from combat.models import Fight
from combat.models.fights import today
from combat.orders import services as orders
from combat.policies.preferences import ASK, DEFAULTS
from combat.policies.standing_orders import Order
from combat.refereeing.services.disputes import dispute
from combat.refereeing.services.pauses import pause
from combat.selectors import sides
from tests.combat.deadlines.fake_clock import at
from tests.combat.duels import Duel
from tests.combat.engine import random_play
from warriors.rules.skills import SKILLS
from warriors.sheets.selectors.numbers import taught_styles

SHAPES = ("duel", "martial", "teams", "free_for_all")
HOLDS = ("none", "paused", "disputed", "paused_and_disputed", "away", "orders")
# A silent fight of four needs two deadlines for each, the longest hold, and its rulings.
MOST_DAYS = 90


def begin(rng, shape):
    martial = shape == "martial"
    rules = default_house_rules() | {"martial_arts": martial}
    game = Duel(armed=not martial, house_rules=rules, **rng.choice([{}, {"automatic_rulings": []}]))
    picks = [(game.red, sides.RED), (game.blue, sides.BLUE)]
    if shape in ("teams", "free_for_all"):
        picks += [(game.warrior("Cato"), sides.RED), (game.warrior("Drusa"), sides.BLUE)]
    if shape == "free_for_all":
        picks = [(warrior, sides.ALONE) for warrior, _side in picks]
    game.fight = melees.arrange(user=game.referee, campaign=game.campaign, picks=picks, terms=Terms())
    for warrior, _side in picks:
        style = master(rng, warrior) if martial else ""
        duels.accept(user=warrior.owner, fight=game.fight, entry=Candidate(warrior, style=style))
    return game


def master(rng, warrior):
    style = rng.choice(sorted(taught_styles(warrior.campaign), key=lambda style: style.key))
    warrior.styles.add(style)
    warrior.skill_gains = dict.fromkeys(SKILLS, 60)
    warrior.save()
    return style.key


def play(rng, game):
    fighters = list(game.fight.combatants.all())
    for one in fighters:
        asked = {kind: ASK for kind in DEFAULTS if rng.random() < 0.5}
        set_preferences(user=one.player, fight=game.fight, fighter=one.number, wanted=asked)
    for _ in range(rng.randrange(25)):
        state = game.state
        if state.verdict:
            return
        who = state.decision.who
        reply = random_play.answer(
            rng, state, rng.choice([o for o in state.decision.options if o.do != "yield"])
        )
        answer(user=game.referee if who is None else fighters[who].player, fight=game.fight, reply=reply)


def hold(rng, game, how):
    if "paused" in how:
        until = today() + timedelta(days=rng.randint(1, 20))
        pause(user=game.referee, fight=game.fight, until=until, reason="Holidays")
    if "disputed" in how:
        post = rng.choice(game.fight.posts.filter(last_event__gt=0).order_by("number"))
        dispute(user=game.ben, post=post, reason="No")
    if how == "away":
        start_absence(user=rng.choice([game.ana, game.ben]), days=rng.randint(1, 21))
    if how == "orders" and not game.state.verdict and game.state.fighters[0].standing:
        orders.give_orders(user=game.ana, fight=game.fight, fighter=0, orders=[Order("always", "pass")])


@pytest.mark.parametrize("seed", [0, pytest.param(1, marks=pytest.mark.any_database)])
@pytest.mark.parametrize("how", HOLDS)
@pytest.mark.parametrize("shape", SHAPES)
def test_a_fight_closes_whenever_everyone_goes_silent(clock, monkeypatch, shape, how, seed):
    rng = random.Random(f"{shape}:{how}:{seed}")
    monkeypatch.setattr(proposing.secrets, "token_bytes", random.Random(rng.random()).randbytes)
    game = begin(rng, shape)
    play(rng, game)
    hold(rng, game, how)

    while game.now.status != Fight.Status.CLOSED and timezone.now() < at(24 * MOST_DAYS):
        assert game.fight.due or game.fight.is_paused or game.fight.unattended
        clock.moves_fights_until(game.fight.due or timezone.now() + timedelta(days=3))
    clock.sweep()

    assert (game.fight.status, game.fight.due) == ("closed", None)
    assert not game.campaign.warriors.filter(engaged=True).exists()
    assert not Notice.objects.filter(kind__in=NEEDING_ACTION, superseded=False).exists()
    played_for = game.fight.posts.filter(act="clock", combatant__orders=[])
    assert set(Counter(played_for.values_list("combatant", flat=True)).values()) <= {1}
