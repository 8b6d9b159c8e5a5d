"""Fights with real dice, played by the forms' defaults, with a marker in everything private."""

from combat.challenges.services.duels import accept
from combat.challenges.services.places import Candidate
from combat.fights.services.posts import post_aside
from combat.refereeing.services.undo import undo
from tests.combat.duels import Duel

MARKER = "psst-marker"
# What a player keeps from his rivals, for the columns of his fighter.
SECRETS = {
    "preferences": {"marker": MARKER},
    "orders": [MARKER],
    "queued": {"text": MARKER},
    "queued_text": MARKER,
}


def begin_fight(**campaign):
    duel = Duel(**campaign).challenge(round_limit=2)
    duel.post(duel.ana, "fighters/0/phrase/", phrase="Íñigo")
    accept(user=duel.ben, fight=duel.fight, entry=Candidate(duel.blue), phrase="李慕白")
    post_aside(user=duel.ana, fight=duel.fight, text=MARKER, private_to=duel.ana)
    return duel


def step(duel):
    assert duel.decide(duel.now.waits_for or duel.referee).status_code == 302


def finish(duel):
    while duel.now.status != "closed":
        step(duel)
    return duel


def undone():
    """Closed, after the first dice that anyone chose to roll were voided."""
    duel = begin_fight()
    back_to, rolled = duel.now.thread_length, duel.fight.dice_rolled
    while duel.now.dice_rolled == rolled:
        step(duel)
    undo(user=duel.referee, fight=duel.fight, to=back_to, reason="A slip")
    return finish(duel)
