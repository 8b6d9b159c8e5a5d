"""Fights that a referee brings to a chosen end."""

from django.forms.models import model_to_dict

from combat import services
from combat.engine.decisions import Answer
from combat.engine.state import Terms
from combat.selectors.standings import ratings
from combat.selectors.states import state_of
from tests.combat.fights import HIT


def begin(duel, first, second, **terms):
    entry = services.Entry(first)
    duel.fight = services.challenge(user=first.owner, entry=entry, rival=second, terms=Terms(**terms))
    services.accept(user=second.owner, fight=duel.fight, entry=services.Entry(second))
    duel.url = duel.fight.get_absolute_url()


def answer_by_default(duel):
    decision = duel.state.decision
    user = duel.referee if decision.who is None else duel.fight.waits_for
    services.answer(user=user, fight=duel.fight, reply=Answer(decision.id, decision.default))


def finish(duel, draw=False):
    if not duel.state.verdict:
        winner = None if draw else duel.state.fighters[0].side
        services.end_fight(user=duel.referee, fight=duel.fight, winner=winner, reason="Enough")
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
