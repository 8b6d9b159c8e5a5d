import pytest
from django.core.exceptions import ValidationError
from django.urls import reverse

from combat.challenges.services.places import Candidate
from combat.engine.state import Terms
from combat.simulator.services import queue_simulation
from tests.combat.duels import Duel, words

pytestmark = pytest.mark.django_db


def test_only_its_player_can_simulate_an_unsent_draft():
    duel = Duel()
    draft = duel.warrior("Unsent", owner=duel.ben, status="draft")
    path = reverse("simulator", args=[duel.campaign.pk])
    assert "Unsent" in words(duel.get(duel.ben, path))
    assert "Unsent" not in words(duel.get(duel.ana, path))
    entries = [Candidate(duel.red), Candidate(draft)]
    with pytest.raises(ValidationError, match="cannot be simulated"):
        queue_simulation(user=duel.ana, campaign=duel.campaign, entries=entries, terms=Terms(), fights=200)
