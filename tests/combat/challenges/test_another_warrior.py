"""Sending another warrior instead changes him and his loadout, and nothing else."""

import pytest
from django.urls import reverse

from combat.models import Fight
from tests.combat.duels import Duel, Forms

pytestmark = pytest.mark.django_db


def test_a_challenge_keeps_its_rival_its_terms_and_its_words():
    duel = Duel()
    spare, path = (
        duel.warrior("Cato", armed=False, owner=duel.ana),
        reverse("challenge", args=[duel.campaign.pk]),
    )
    chosen = {
        "rival": duel.blue.pk,
        "friendly": "yes",
        "first_blood": "yes",
        "round_limit": 7,
        "text": "Come",
    }

    swapped = duel.post(duel.ana, path, **duel.form(duel.ana, "challenge", path) | chosen, instead=spare.pk)
    assert not Fight.objects.exists()
    duel.post(duel.ana, path, **Forms(swapped).found["challenge"][1])

    fight = Fight.objects.get()
    assert (fight.friendly, fight.first_blood, fight.round_limit) == (True, True, 7)
    assert [(one.warrior, one.main) for one in fight.combatants.all()] == [
        (spare, None),
        (duel.blue, duel.blue.main),
    ]
    assert fight.posts.get(number=1).text == "Come"


def test_an_acceptance_keeps_its_phrase_and_its_words():
    duel = Duel().challenge(anyone=True)
    spare = duel.warrior("Cato", owner=duel.ben)
    form = duel.form(duel.ben, "accept") | {"phrase": "alea", "text": "Here"}

    swapped = Forms(duel.post(duel.ben, "accept/", **form, instead=spare.pk)).found["accept"][1]

    assert (swapped["warrior"], swapped["phrase"], swapped["text"]) == (str(spare.pk), "alea", "Here")
    assert duel.fight.combatants.count() == 1
