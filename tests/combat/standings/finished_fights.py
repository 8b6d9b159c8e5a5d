"""Fights that a referee brings to a chosen end."""

from django.forms.models import model_to_dict

from combat.challenges.services.duels import accept, challenge
from combat.challenges.services.places import Candidate
from combat.engine.decisions import Answer
from combat.engine.state import Terms
from combat.fights.services.playing import answer
from combat.refereeing.services.interventions import end_fight
from combat.selectors.states import state_of
from combat.standings.selectors import ratings
from tests.combat.duels import HIT


def begin(duel, first, second, **terms):
    entry = Candidate(first)
    duel.fight = challenge(user=first.owner, entry=entry, rival=second, terms=Terms(**terms))
    accept(user=second.owner, fight=duel.fight, entry=Candidate(second))
    duel.url = duel.fight.get_absolute_url()


def answer_by_default(duel):
    decision = duel.state.decision
    user = duel.referee if decision.who is None else duel.fight.waits_for
    answer(user=user, fight=duel.fight, reply=Answer(decision.id, decision.default))


def finish(duel, draw=False):
    if not duel.state.verdict:
        winner = None if draw else duel.state.fighters[0].side
        end_fight(user=duel.referee, fight=duel.fight, winner=winner, reason="Enough")
    while not state_of(duel.now).closed:
        answer_by_default(duel)
    return duel.fight


def beat(duel, winner, loser, draw=False, **terms):
    """The winner swings once, so that both earn their week."""
    begin(duel, winner, loser, **terms)
    while not (duel.state.attack_rolled and duel.state.decision.kind in ("turn", "close")):
        answer_by_default(duel)
    return finish(duel, draw)


def kill(duel, winner, loser):
    """It takes `duel.faces`, from `rig`."""
    duel.faces |= {"attack": [HIT], "damage": [100]}
    return beat(duel, winner, loser)


def sheets(duel):
    """Every stored fact about the campaign's warriors, bar their history."""
    rated = ratings(duel.campaign)
    return [
        (model_to_dict(warrior), list(warrior.injuries.values()), rated[warrior.pk])
        for warrior in duel.campaign.warriors.order_by("pk")
    ]
