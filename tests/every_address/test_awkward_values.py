"""What one database takes and the other fails on: NUL, long strings and huge numbers."""

import re

import pytest
from bs4 import BeautifulSoup
from django.db import transaction
from django.test import Client

from campaigns.accounts.models import User
from palestra.demo.campaign import play
from tests.caches import forget_limits
from tests.combat.duels import Duel, Forms
from tests.databases import SERVER

HUGE = "9" * 30
AWKWARD = ["a\0b", "x" * 600, HUGE, "40000"]
# SQLite stores the others as they are. What they do before they reach a database shows on PostgreSQL too.
AWKWARD_TO_STORE = AWKWARD if SERVER else [HUGE]


def crash_of(send, *arguments):
    with transaction.atomic():
        try:
            send(*arguments)
        except Exception as error:
            return repr(error)[:200]
        finally:
            transaction.set_rollback(True)
            forget_limits()
    return None


@pytest.mark.django_db
def test_no_query_or_cookie_crashes():
    duel = Duel().start()
    client, campaign = duel.client(duel.ana), duel.campaign.get_absolute_url()
    names = ["q", "show", "page", "post", "rival", "warrior", "seen", "next", "side"]
    pages = ["/", duel.url, *(f"{campaign}{page}/" for page in ("fights", "warriors", "challenge", "talk"))]
    for page in pages:
        for value in AWKWARD:
            assert client.get(page, dict.fromkeys(names, value)).status_code in (200, 404), page
    assert Client(headers={"cookie": r'sessionid="abcdefgh\000ijk"'}).get("/").status_code == 200


def forms_for(client, tried):
    """One form of each kind that the client can reach, with its empty fields that are required filled."""
    queue, kinds = ["/"], []
    for path in queue:
        response = client.get(path)
        if response.status_code != 200 or "html" not in response["Content-Type"]:
            continue
        page = BeautifulSoup(response.content, "html.parser")
        needed = {field["name"] for field in page.select("[name][required]")}
        posting = {form.get("id") or form.get("action") for form in page.select("form[method=post]")}
        for form, (action, fields) in Forms(response).found.items():
            action = (action or path).partition("#")[0]
            fields = {name: value or "Abc" * (name in needed) for name, value in fields.items()}
            if form in posting and "logout" not in action:
                for name in fields:
                    if (key := re.sub(r"\d+", "0", f"{action} {name}")) not in tried:
                        tried.add(key)
                        yield action, fields, name
        for link in page.select("a[href^='/']"):
            address = link["href"].partition("#")[0]
            if address not in queue and kinds.count(kind := re.sub(r"\d+", "0", address)) < 2:
                queue.append(address)
                kinds.append(kind)


@pytest.mark.django_db
@pytest.mark.slow
def test_no_field_of_the_demo_crashes():
    demo, tried, crashes = play(), set(), {}
    for username in (demo["referee"], "carla"):
        client = Client()
        client.force_login(User.objects.get(username=username))
        for action, fields, name in forms_for(client, tried):
            for value in AWKWARD_TO_STORE:
                if crash := crash_of(client.post, action, fields | {name: value}):
                    crashes[action, name, value[:8]] = crash
    assert len(tried) > 100
    assert crashes == {}
