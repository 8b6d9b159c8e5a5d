import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaigns.models import Role
from tests.factories import CampaignFactory, WarriorFactory, member
from warriors.house.services import roll

pytestmark = pytest.mark.django_db


def test_a_private_campaigns_pages_open_only_to_its_members(client):
    warrior = WarriorFactory(campaign=CampaignFactory(public=False))
    urls = [reverse(name, args=[warrior.campaign_id]) for name in ("roster", "armoury")]
    urls += [reverse(name, args=[warrior.pk]) for name in ("warrior", "try_on")]
    assert {client.get(url).status_code for url in urls} == {404}
    client.force_login(warrior.owner)
    assert {client.get(url).status_code for url in urls} == {200}


def test_an_absurd_id_is_not_found(client):
    assert client.get(reverse("warrior", args=[10**30])).status_code == 404


def test_a_longer_roster_costs_no_more_queries(client, django_assert_max_num_queries):
    campaign = WarriorFactory().campaign
    url = reverse("roster", args=[campaign.pk])
    with CaptureQueriesContext(connection) as short:
        client.get(url)
    WarriorFactory.create_batch(5, campaign=campaign, main=campaign.weapons.first())
    with django_assert_max_num_queries(len(short)):
        assert client.get(url).text.count("warrior-card") == 6


def test_a_long_history_is_paged_newest_first(client):
    warrior = WarriorFactory()
    for n in range(31):
        warrior.history.create(kind="submitted", note=f"note-{n}.")
    client.force_login(warrior.owner)

    first, second = (client.get(warrior.get_absolute_url(), {"page": n}).text for n in (1, 2))

    assert [n for n in range(31) if f"note-{n}." not in first] == [0]
    assert [n for n in range(31) if f"note-{n}." in second] == [0]
    assert "?page=2#history" in first


@pytest.mark.parametrize(
    ("kind", "shown"),
    [
        ("broken", "Bear bite (fracture, left arm)"),
        ("severed", "Bear bite (amputation, left arm)"),
        ("other", "Bear bite (left arm)"),
    ],
)
def test_a_named_injury_says_whether_the_part_is_broken_or_severed(client, kind, shown):
    warrior = WarriorFactory()
    warrior.injuries.create(name="Bear bite", location="left_arm", kind=kind)
    client.force_login(warrior.owner)
    assert shown in client.get(warrior.get_absolute_url(), headers={"accept-language": "en"}).text


def test_a_beast_has_no_hands(client):
    campaign = CampaignFactory()
    bear = roll(user=member(campaign, Role.REFEREE), campaign=campaign, beast="bear")
    page = client.get(bear.get_absolute_url()).text
    assert "<strong>Paw</strong>" in page
    assert [words for words in ("Bare fist", "main hand", "off hand") if words in page] == []
