import hashlib
import hmac
import json

import pytest

from combat.challenges.services.duels import accept
from combat.challenges.services.places import Candidate
from tests.combat.duels import Duel, words

pytestmark = pytest.mark.django_db


def dice_in(value):
    if isinstance(value, dict) and value.keys() == {"n", "sides", "face"}:
        yield value["n"], value["sides"], value["face"]
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from dice_in(inner)


def test_every_die_follows_from_a_seed_that_is_secret_until_the_close():
    duel = Duel().challenge(round_limit=2)
    seed = duel.fight.seed
    assert hashlib.sha256(bytes.fromhex(seed)).hexdigest() in words(duel.get(None))
    duel.post(duel.ana, "fighters/0/phrase/", phrase=" I\u0301n\u0303igo ")
    accept(user=duel.ben, fight=duel.fight, entry=Candidate(duel.blue), phrase="李慕白")
    while duel.now.status != "closed":
        assert all(seed not in words(duel.get(duel.referee, path)) for path in ("", "/desk/", "intervene/"))
        assert duel.decide(duel.fight.waits_for or duel.referee).status_code == 302
    assert seed in words(duel.get(None))
    salt = hashlib.sha256("Íñigo\n李慕白".encode()).hexdigest()
    rolled = sorted(set(dice_in([json.loads(event.data) for event in duel.fight.events.all()])))
    assert [n for n, _, _ in rolled] == list(range(duel.fight.dice_rolled))
    for n, sides, face in rolled:
        digest = hmac.digest(bytes.fromhex(seed), f"{salt}:{n}".encode(), "sha256")
        assert face == 1 + int.from_bytes(digest, "big") % sides


@pytest.mark.parametrize("phrase", ["x" * 101, "two\nlines", "nul\0"])
def test_a_bad_phrase_is_refused(phrase):
    duel = Duel().challenge()
    assert duel.post(duel.ana, "fighters/0/phrase/", phrase=phrase).status_code == 422
    assert duel.fight.combatants.first().phrase == ""


def test_phrases_are_fixed_once_the_fight_begins(duel):
    assert "phrases are fixed" in words(duel.post(duel.ana, "fighters/0/phrase/", phrase="late"))
    assert "This fight began with none." in words(duel.get(None))
