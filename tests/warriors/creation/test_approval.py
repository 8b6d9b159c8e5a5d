import pytest
from django.urls import reverse

from campaigns.models import Role
from tests.factories import WarriorFactory, member
from warriors.sheets.selectors.rosters import awaiting_approval, free_warriors

pytestmark = pytest.mark.django_db


@pytest.fixture
def submitted(client):
    warrior = WarriorFactory(status="submitted")
    client.force_login(member(warrior.campaign, Role.REFEREE))
    return warrior


def review(client, warrior, **data):
    return client.post(reverse("review_warrior", args=[warrior.pk]), data)


def test_a_draft_needs_a_name_to_be_submitted(client):
    warrior = WarriorFactory(status="draft", name="")
    client.force_login(warrior.owner)
    url = reverse("outfit", args=[warrior.pk])
    refused = client.post(url, {"submit_warrior": 1, "description": "Tall."})
    assert "name" in refused.context["form"].errors
    assert "Tall." in refused.text
    client.post(url, {"submit_warrior": 1, "name": "李慕白"})
    assert [each.name for each in awaiting_approval([warrior.campaign])] == ["李慕白"]


def test_approval_happens_once_and_returns_to_where_it_was_given(submitted, client):
    assert review(client, submitted, next="/desk/").url == "/desk/"
    assert list(free_warriors(submitted.campaign)) == [submitted]
    assert review(client, submitted).status_code == 422
    assert submitted.history.count() == 1


@pytest.mark.parametrize("address", ["//example.org/", "nowhere", "/a\nb"])
def test_it_never_returns_to_another_site(submitted, client, address):
    assert review(client, submitted, next=address).url == submitted.get_absolute_url()


def test_sending_back_needs_a_note_which_the_player_then_reads(submitted, client):
    assert review(client, submitted, send_back=1).status_code == 422
    review(client, submitted, send_back=1, note="No <b>plate</b>, please.")
    client.force_login(submitted.owner)
    page = client.get(reverse("outfit", args=[submitted.pk])).text
    assert "No &lt;b&gt;plate&lt;/b&gt;, please." in page
    assert "Submit to the referee" in page
