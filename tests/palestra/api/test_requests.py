"""What the site does for browsers stays out of a bot's way, and every error is JSON."""

import json

import pytest
from bs4 import BeautifulSoup
from django.test import Client

from campaigns.prose.fields import MAX_PROSE
from tests.combat.duels import Duel, Forms
from tests.palestra.api.calling import Bot, refusal

pytestmark = pytest.mark.django_db


@pytest.fixture
def duel():
    duel = Duel().start()
    duel.bot, duel.posts = Bot(duel.ana), f"/api/v1/fights/{duel.fight.pk}/posts"
    return duel


def test_a_session_is_no_token(duel):
    browser, before = duel.client(duel.ana), duel.trace
    csrf = {"x-csrftoken": Forms(duel.get(duel.ana)).token["csrfmiddlewaretoken"]}
    reply = browser.post(duel.posts, {"text": "Hail"}, content_type="application/json", headers=csrf)
    assert (reply.status_code, browser.get("/api/v1/waiting").status_code, duel.trace) == (401, 401, before)
    assert browser.get("/accounts/preferences/").status_code == 200


def test_a_token_speaks_for_its_owner_whoever_is_signed_in(duel):
    duel.bot.client.force_login(duel.ben)
    reply = duel.bot.post(f"fights/{duel.fight.pk}/posts", text="Hail")
    assert (reply.json()["author"], reply.cookies) == (duel.ana.username, {})


@pytest.mark.parametrize("kind", ["application/x-www-form-urlencoded", "text/plain", "multipart/form-data"])
def test_the_longest_post_is_json_whatever_the_client_calls_it(duel, kind):
    text = "🗡" * MAX_PROSE
    reply = duel.bot.client.generic("POST", duel.posts, json.dumps({"text": text}), kind)
    assert (reply.status_code, reply.json()["text"]) == (201, text)


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b"", 422),
        (b"text=Hail", 400),
        (b"\xff", 400),
        (b"[" * 100_000, 400),
        (b"[]", 422),
        (b'{"text": "a\\u0000b"}', 422),
        (b'{"text": "\\ud83d"}', 422),
        (b'{"text": "a", "\\ud83d": 1}', 422),
        (b'{"text": " "}', 422),
        (b'{"text": "Psst", "thread": "side", "privat": true}', 422),
        (b'{"text": "Psst", "private": true}', 422),
        (b'{"text": "[private=nobody]Psst[/private]"}', 422),
        (b" " * 600_000, 413),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_bad_body_is_refused_in_json(duel, body, status):
    before = duel.trace
    reply = duel.bot.client.generic("POST", duel.posts, body, "application/json")
    assert (refusal(reply)[0], duel.trace) == (status, before)


def test_a_body_too_large_for_django_is_refused_in_json(duel, settings):
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = 10
    assert refusal(duel.bot.post(f"fights/{duel.fight.pk}/posts", text="Hail, all")) == (413, "too_large")


def test_an_error_names_its_field(duel):
    assert list(duel.bot.post(f"fights/{duel.fight.pk}/posts", text=1).json()["fields"]) == ["text"]
    assert list(duel.bot.get("campaigns", limit=0).json()["fields"]) == ["limit"]


def test_djangos_own_errors_are_json_too(duel, monkeypatch):
    for path in ("nothing", "waiting/", "fights/x", "fights/" + "9" * 30):
        assert refusal(duel.bot.get(path)) == (404, "not_found")
    wrong = duel.bot.post("waiting")
    assert (refusal(wrong), wrong["Allow"]) == ((405, "wrong_method"), "GET")
    monkeypatch.setattr("palestra.api.v1.waiting.queue_lengths", None)
    duel.bot.client.raise_request_exception = False
    assert refusal(duel.bot.get("waiting")) == (500, "server_error")


def test_replies_are_in_the_owners_language(duel):
    duel.ana.language = "es"
    duel.ana.save()
    assert duel.bot.get("fights/0").json()["detail"] == "No existe, o no puedes verlo."


def test_the_reference_has_every_call_and_loads_nothing_from_elsewhere():
    document = Client().get("/api/v1/openapi.json").json()
    page = BeautifulSoup(Client().get("/api/v1/docs").text, "html.parser")
    assert {one.text for one in page.select(".api-call .badge + code")} == set(document["paths"])
    assert {one["href"][1:] for one in page.select("main a[href^='#']")} <= {
        one["id"] for one in page.select("[id]")
    }
    assert all(one.get("src", one.get("href")).startswith("/") for one in page.select("[src], link[href]"))
    assert not page.select("main script, main style, main [style]")
