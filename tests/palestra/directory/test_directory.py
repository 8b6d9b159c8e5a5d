from datetime import timedelta

import pytest
from bs4 import BeautifulSoup
from django.utils import timezone

from campaigns.models import Campaign, Role
from campaigns.talk.services import post_remark
from combat.challenges.services.duels import challenge
from combat.challenges.services.places import Candidate
from combat.engine.state import Terms
from combat.models.deadlines import Deadlines
from tests.combat.duels import Duel
from tests.factories import CampaignFactory, member


@pytest.fixture
def campaigns(db):
    CampaignFactory(name="Private", public=False, wants_players=True)
    CampaignFactory(name="Wanting", wants_players=True, language="es", max_players=3, pitch="<b>Sal</b>")
    full = CampaignFactory(name="Full", wants_players=True, max_players=1, language="en")
    member(full, Role.PLAYER)
    Deadlines.objects.create(campaign=full, turn_hours=12)
    duel = Duel(name="Duelling", language="en")
    challenge(user=duel.ana, entry=Candidate(duel.red), rival=None, terms=Terms())
    challenge(user=duel.ben, entry=Candidate(duel.blue), rival=duel.red, terms=Terms())
    dead = CampaignFactory(name="Dead", wants_players=True)
    Campaign.objects.filter(pk=dead.pk).update(created=timezone.now() - timedelta(days=31))
    return dead


def cards(client, **filters):
    page = BeautifulSoup(client.get("/campaigns/", filters).text, "html.parser")
    return {card.h3.text: " ".join(card.text.split()) for card in page.select(".campaign-card")}


@pytest.mark.parametrize(
    ("filters", "names"),
    [
        ({}, ["Wanting", "Duelling", "Full", "Dead"]),
        ({"language": "es"}, ["Wanting", "Dead"]),
        ({"pace": "quick"}, ["Full"]),
        ({"places": "on", "alive": "on"}, ["Wanting"]),
        ({"challenges": "on"}, ["Duelling"]),
        ({"pace": "nonsense", "page": "x"}, ["Wanting", "Duelling", "Full", "Dead"]),
    ],
)
def test_the_order_and_the_filters(client, campaigns, filters, names):
    assert list(cards(client, **filters)) == names


def test_a_card_says_what_a_stranger_needs(client, campaigns):
    shown = cards(client)
    assert "<b>Sal</b> Wants players 3 free places Español · 0 players · 48 h a turn" in shown["Wanting"]
    assert "1 open challenge " in shown["Duelling"]
    assert "Full Full English · 1 player · 12 h a turn" in shown["Full"]


def test_a_post_brings_a_dead_campaign_back(client, campaigns):
    post_remark(user=member(campaigns, Role.PLAYER), campaign=campaigns, text="Anyone?")
    assert next(iter(cards(client))) == "Dead"
