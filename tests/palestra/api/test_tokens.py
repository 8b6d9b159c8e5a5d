"""A token's life, from its page to its end."""

import json
import re
from unittest import mock

import pytest
import time_machine
from bs4 import BeautifulSoup
from django.contrib.auth.hashers import make_password
from django.core import mail
from django.core.exceptions import PermissionDenied
from django.core.management import call_command
from django.test import Client

from campaigns.accounts.models import User
from palestra.accounts.personal_data import data_of
from palestra.accounts.services import delete_account
from palestra.api.models import MAX_TOKENS, Token
from palestra.hosting.logs import redact
from palestra.operator.bans import ban, unban
from tests.combat.duels import Duel, Forms
from tests.palestra.api.calling import Bot, refusal, token_for

pytestmark = pytest.mark.django_db

PAGE, OLD, NEW = "/accounts/tokens/", "old-and-long-1", "new-and-long-2"


@pytest.fixture
def ana():
    return User.objects.create_user("ana", "ana@example.org", OLD)


@pytest.fixture
def site(ana, client):
    client.force_login(ana)
    return client


def secret_on(response):
    field = BeautifulSoup(response.text, "html.parser").select_one("input[readonly]")
    return field and field["value"]


def test_a_token_is_shown_once_and_never_stored(site):
    made = site.post(PAGE, {"name": "Íñigo's bot", "may_play": "yes"}, follow=True)
    secret = secret_on(made)
    assert "no-store" in made["Cache-Control"]
    assert Bot(secret=secret).read("me") == {"name": "ana", "may_play": True}
    assert secret not in site.get(PAGE).text
    assert secret not in repr([*Token.objects.values(), dict(site.session)])
    assert "Last used" in site.get(PAGE).text


def test_a_double_click_makes_one_token_and_shows_it(site):
    sent = Forms(site.get(PAGE)).token | {"name": "Bot", "may_play": "no"}
    site.post(PAGE, sent)
    secret = secret_on(site.post(PAGE, sent, follow=True))
    assert (Bot(secret=secret).read("me")["may_play"], Token.objects.count()) == (False, 1)


def test_a_name_in_use_and_an_eleventh_token_are_refused(site):
    for number in range(MAX_TOKENS):
        site.post(PAGE, {"name": f"Bot {number}", "may_play": "no"})
    assert "with that name already" in site.post(PAGE, {"name": "Bot  1", "may_play": "no"}).text
    assert "Revoke one first" in site.post(PAGE, {"name": "More", "may_play": "no"}).text
    assert Token.objects.count() == MAX_TOKENS


def test_only_its_owner_revokes_a_token(ana, site):
    own, other = Bot(ana), Bot(User.objects.create_user("ben"))
    for token in Token.objects.all():
        site.post(f"{PAGE}revoke/", {"revoked": token.pk})
    assert (own.get("me").status_code, other.get("me").status_code) == (401, 200)


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer ", "Bearer wrong", "Basic YTpi", "Bearer ñ"])
def test_a_bad_token_gets_401(ana, header):
    Token.objects.create(user=ana, name="Not yet shown")
    reply = Client().get("/api/v1/waiting", headers={"authorization": header})
    assert (refusal(reply), reply["WWW-Authenticate"]) == ((401, "bad_token"), "Bearer")


def test_a_ban_ends_a_token_for_good(ana):
    bot = Bot(ana)
    ban(person=User.objects.get())
    with pytest.raises(PermissionDenied):
        token_for(ana)
    unban(person=User.objects.get())
    assert bot.get("me").status_code == 401


def test_a_password_reset_ends_it(ana, client):
    bot = Bot(ana)
    client.post("/accounts/password/reset/", {"email": ana.email})
    assert bot.get("me").status_code == 200
    form = client.get(re.search(r"/accounts/password/reset/key/\S+", mail.outbox[0].body)[0])["Location"]
    client.post(form, {"password1": NEW, "password2": NEW})
    assert bot.get("me").status_code == 401


def test_a_change_of_password_ends_it(ana, site):
    bot = Bot(ana)
    site.post("/accounts/password/change/", {"oldpassword": OLD, "password1": NEW, "password2": NEW})
    assert bot.get("me").status_code == 401


def test_the_operators_change_of_password_ends_it(ana):
    bot = Bot(ana)
    with mock.patch("getpass.getpass", return_value=NEW):
        call_command("changepassword", "ana")
    assert bot.get("me").status_code == 401


def test_an_upgraded_hash_does_not_end_it(ana):
    ana.password = weak = make_password(OLD, salt="short")
    ana.save()
    bot, again = Bot(ana), User.objects.get()
    assert again.check_password(OLD)
    assert (User.objects.get().password != weak, bot.get("me").status_code) == (True, 200)


def test_personal_data_lists_tokens_without_their_hashes_and_erasure_deletes_them(ana):
    bot = Bot(ana)
    token, data = Token.objects.get(), data_of(ana)
    assert [row["name"] for row in data["api_tokens"]] == [token.name]
    assert token.digest not in json.dumps(data, default=str)
    delete_account(user=ana, password=OLD)
    assert (Token.objects.count(), bot.get("me").status_code) == (0, 401)


def test_the_log_hides_a_token(ana):
    secret = token_for(ana)
    assert redact(f"GET /?t={secret} failed") == "GET /?t=palestra_[hidden] failed"
    assert redact("{'Authorization': 'Bearer mistyped'}") == "{'Authorization': 'Bearer [hidden]'}"


def test_each_token_has_its_limit_and_is_told_when_to_come_back(ana, settings):
    settings.LIMITS = settings.LIMITS | {"api": 3}
    bot, other = Bot(ana), Bot(ana)
    with time_machine.travel("2030-01-01", tick=False) as clock:
        assert [bot.get("me").status_code for _ in range(3)] == [200] * 3
        refused = bot.get("me")
        assert (refusal(refused), other.get("me").status_code) == ((429, "too_many_requests"), 200)
        clock.shift(int(refused["Retry-After"]))
        assert bot.get("me").status_code == 200


def test_tokens_and_forms_share_the_users_limit_on_posts(settings):
    settings.LIMITS = settings.LIMITS | {"posts": 2}
    duel = Duel().start()
    path = f"fights/{duel.fight.pk}/posts"
    with time_machine.travel("2030-01-01", tick=False):
        assert duel.post(duel.ana, "story/", text="One").status_code == 302
        assert [Bot(duel.ana).post(path, text=text).status_code for text in ("Two", "Three")] == [201, 429]
