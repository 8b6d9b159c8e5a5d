from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from django.urls import reverse

from campaigns.accounts.models import User
from campaigns.models import Invitation
from tests.combat.duels import Forms
from tests.factories import PASSWORD, WarriorFactory
from warriors.models import Claim

SIGN_UP = "/accounts/signup/"
DETAILS = {"username": "nuria", "email": "nuria@example.org", "password1": PASSWORD, "password2": PASSWORD}


@pytest.fixture(autouse=True)
def _by_invitation(db, settings):
    settings.OPEN_SIGNUP = False


@pytest.fixture(params=["invitation", "claim"])
def link(request, duel):
    if request.param == "invitation":
        row = Invitation.objects.create(campaign=duel.campaign, role="player")
    else:
        row = Claim.objects.create(warrior=WarriorFactory(campaign=duel.campaign, owner=None))
    return reverse(request.param, args=[row.token])


@pytest.mark.parametrize("next_page", ["", "/", "/invitations/made-up/", "/claim/made-up/", "nowhere", "/\0"])
def test_a_stranger_is_told_to_ask_for_a_link(client, next_page):
    assert "By invitation only" in client.get(SIGN_UP, {"next": next_page}).text
    assert "By invitation only" in client.post(SIGN_UP, DETAILS | {"next": next_page}).text
    assert not User.objects.exists()


def test_the_front_page_offers_to_sign_up_only_when_anyone_may(client, settings):
    assert SIGN_UP not in client.get("/").text
    settings.OPEN_SIGNUP = True
    assert client.get("/").text.count(SIGN_UP) == 3


def test_a_link_lets_a_newcomer_in_even_after_a_slip(client, link, duel):
    assert f"{SIGN_UP}?next={link}" in client.get(link).text
    _, fields = Forms(client.get(SIGN_UP, {"next": link})).found[SIGN_UP]
    _, fields = Forms(client.post(SIGN_UP, fields | DETAILS | {"password2": "a slip"})).found[SIGN_UP]

    assert client.post(SIGN_UP, fields | DETAILS).url == link
    client.post(link)
    assert duel.campaign.members.filter(user__username="nuria").exists()


def test_a_link_that_was_withdrawn_lets_nobody_in(client, link):
    Invitation.objects.update(revoked=True)
    Claim.objects.all().delete()

    assert "By invitation only" in client.post(SIGN_UP, DETAILS | {"next": link}).text
    assert not User.objects.filter(username="nuria").exists()


def add_user(monkeypatch, name, email, password=PASSWORD):
    monkeypatch.setattr("sys.stdin", StringIO(password + "\n"))
    call_command("add_user", name, email)


def test_the_operator_makes_the_first_account(monkeypatch):
    add_user(monkeypatch, "Íñigo", "Inigo@example.org")

    for login in ("íñigo", "inigo@example.org"):
        assert Client().post("/accounts/login/", {"login": login, "password": PASSWORD}).url == "/"


@pytest.mark.parametrize(
    ("details", "reason"),
    [
        (("ÍÑIGO", "b@example.org"), "already exists"),
        (("two words", "b@example.org"), "no spaces"),
        (("b", "A@example.org"), "already has that address"),
        (("b", "nowhere"), "valid email"),
        (("b", "b@example.org", ""), "too short"),
    ],
)
def test_a_bad_account_is_refused(monkeypatch, details, reason):
    add_user(monkeypatch, "Íñigo", "a@example.org")

    with pytest.raises(CommandError, match=reason):
        add_user(monkeypatch, *details)
    assert User.objects.count() == 1


def test_the_operator_chooses_the_language_of_an_account(monkeypatch):
    monkeypatch.setattr("sys.stdin", StringIO(PASSWORD + "\n"))

    call_command("add_user", "ana", "ana@example.org", "--language", "es")

    assert User.objects.get().language == "es"
