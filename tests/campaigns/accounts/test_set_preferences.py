from datetime import UTC, datetime

import pytest
from django.urls import reverse

from campaigns.models import Remark


def test_the_chosen_language_wins_over_the_browser(client, player):
    client.force_login(player)
    client.post(reverse("preferences"), {"language": "es", "time_zone": ""})
    del client.cookies["django_language"]
    assert "Zona horaria" in client.get(reverse("preferences"), headers={"Accept-Language": "en"}).text


@pytest.mark.parametrize(
    ("chosen", "cookie", "shown"),
    [
        ("America/Argentina/Buenos_Aires", "Europe/Madrid", "09:00"),
        ("", "Europe/Madrid", "14:00"),
        ("", "../nowhere", "12:00"),
    ],
)
def test_times_are_in_the_chosen_zone_or_else_the_browsers(client, campaign, player, chosen, cookie, shown):
    Remark.objects.create(campaign=campaign, author=player, text="Ave")
    Remark.objects.update(created=datetime(2026, 7, 1, 12, tzinfo=UTC))
    client.force_login(player)
    client.cookies["time_zone"] = cookie
    client.post(reverse("preferences"), {"language": "es", "time_zone": chosen})
    assert f"1 Jul 2026, {shown}" in client.get(reverse("talk", args=[campaign.pk])).text


def test_an_unknown_zone_is_refused(client, player):
    client.force_login(player)
    assert client.post(reverse("preferences"), {"language": "en", "time_zone": "Mars"}).status_code == 422


def test_a_visitor_switches_language(client, db):
    response = client.post(reverse("set_language"), {"language": "es", "next": "/accounts/login/"})
    assert client.get(response.url)["Content-Language"] == "es"


@pytest.mark.parametrize(("language", "stored"), [("es", "es"), ("tlh", "")])
def test_the_switch_is_stored_for_a_user(client, player, language, stored):
    client.force_login(player)
    client.post(reverse("set_language"), {"language": language})
    player.refresh_from_db()
    assert player.language == stored


@pytest.mark.parametrize("target", ["https://example.org/", "//example.org", "/\\example.org", "home", ""])
def test_the_switch_never_leaves_the_site(client, db, target):
    assert client.post(reverse("set_language"), {"language": "es", "next": target}).url == "/"
