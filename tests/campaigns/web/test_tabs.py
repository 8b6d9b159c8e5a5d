import pytest
from bs4 import BeautifulSoup
from django.urls import reverse


@pytest.mark.parametrize(
    ("name", "tab", "page"),
    [
        ("campaign", "Overview", None),
        ("talk", "Story", "Talk"),
        ("chronicle", "Fights", "Chronicle"),
        ("members", "Warriors", "Members"),
        ("armoury", "Rules", "Armoury"),
        ("house_rules", "Settings", "House rules"),
    ],
)
def test_a_referee_has_six_tabs_and_each_page_is_in_one(client, campaign, referee, name, tab, page):
    client.force_login(referee)
    shown = BeautifulSoup(client.get(reverse(name, args=[campaign.pk])).text, "html.parser")
    assert len(shown.select(".tabs a")) == 6
    assert [one.text for one in shown.select(".tabs [aria-current]")] == [tab]
    assert [one.text for one in shown.select(".tab-pages [aria-current]")] == [page] * bool(page)
