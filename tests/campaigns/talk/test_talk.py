import pytest
from django.urls import reverse

from campaigns.models import Remark, Role
from campaigns.notices.models import Notice
from campaigns.talk.selectors import latest_talk
from campaigns.talk.services import post_remark
from tests.factories import member

HTMX = {"HX-Request": "true"}


@pytest.fixture
def url(campaign):
    return reverse("talk", args=[campaign.pk])


def test_a_spectator_speaks_once_for_a_double_click(client, campaign, url):
    client.force_login(member(campaign, Role.SPECTATOR))
    for _click in range(2):
        response = client.post(url, {"text": "**Ave** <script>"}, follow=True)
    assert response.text.count("<strong>Ave</strong> &lt;script&gt;") == 1


def test_a_stranger_reads_but_does_not_write(client, url, stranger):
    client.force_login(stranger)
    assert "<textarea" not in client.get(url).text
    assert client.post(url, {"text": "Ave"}).status_code == 403


@pytest.mark.parametrize(
    ("archived", "text"), [(False, "x" * 20_001), (True, "One last word")], ids=["long", "late"]
)
def test_a_refused_text_is_kept(client, campaign, player, url, archived, text):
    campaign.archived = archived
    campaign.save()
    client.force_login(player)
    response = client.post(url, {"text": text})
    assert (response.status_code, Remark.objects.count()) == (422, 0)
    assert text in response.text


def test_a_page_that_polls_with_seen_still_gets_news(client, campaign, player, url):
    post_remark(user=player, campaign=campaign, text="Ave")
    news = client.get(url, {"seen": 0}, headers=HTMX).text
    assert "Ave" in news
    assert "<textarea" not in news


def test_a_link_to_a_numbered_page_opens_on_its_remarks(client, campaign, player, url):
    Remark.objects.bulk_create(Remark(campaign=campaign, author=player, text=f"n{n}") for n in range(32))

    def shown(page):
        return [post.text for post in client.get(url, {"page": page}).context["page"].posts]

    assert shown("nonsense")[-2:] == ["n30", "n31"]
    assert shown(2)[:2] == ["n0", "n1"]
    assert [remark.text for remark in latest_talk(campaign, 2)] == ["n31", "n30"]


def test_a_mentions_link_finds_it_after_talk_has_moved_on(client, campaign, player):
    named = member(campaign, Role.PLAYER)
    post_remark(user=player, campaign=campaign, text=f"Wait...@{named.username}, come")
    Remark.objects.bulk_create(Remark(campaign=campaign, author=player, text=f"n{n}") for n in range(50))
    client.force_login(named)
    assert ", come" in client.get(Notice.objects.get(user=named).path).text


def test_a_huge_text_is_refused_without_a_huge_page(client, player, url):
    client.force_login(player)
    response = client.post(url, {"text": '"' * 19_000_000})
    assert (response.status_code, Remark.objects.count()) == (413, 0)
    assert "far too long" in response.text
    assert len(response.content) < 1_300_000
