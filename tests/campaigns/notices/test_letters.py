"""Confirmations and password resets: the worker sends them, and the page says what became of them."""

import re

import pytest

from campaigns.accounts.models import Letter
from campaigns.notices.services.letter_delivery import forget_old_letters, send_letters_due
from tests.combat.duels import words
from tests.factories import PASSWORD, UserFactory

pytestmark = pytest.mark.django_db
DONE = "/accounts/password/reset/done/"
NEWCOMER = {"username": "Ana", "email": "ana@example.org", "password1": PASSWORD, "password2": PASSWORD}


def ask(client, address):
    return words(client.post("/accounts/password/reset/", {"email": address}, follow=True))


def test_signing_up_does_not_wait_for_the_mail_server(client, post_office):
    page = client.post("/accounts/signup/", NEWCOMER, follow=True)
    assert "We will send a link to ana@example.org" in words(page)
    assert "is waiting to be sent" in words(client.get("/accounts/email/"))
    assert post_office.greeted == 0

    send_letters_due()
    send_letters_due()

    (letter,) = post_office.letters
    assert "has been sent" in words(client.get("/accounts/email/"))
    link = re.search(r"/accounts/\S+", letter.get_content())[0]
    assert "You have confirmed" in words(client.post(link, follow=True))
    assert Letter.objects.get().body == ""


@pytest.mark.parametrize("known", [True, False])
def test_a_reset_says_sent_only_once_it_is_and_the_same_of_any_address(client, post_office, clock, known):
    address = UserFactory().email if known else "nobody@example.org"
    post_office.refusals[address] = "554 5.7.1 Relay access denied"
    assert "is waiting to be sent" in ask(client, address)

    send_letters_due()
    assert "has not left yet" in words(client.get(DONE))

    post_office.refusals.clear()
    clock.shift(60)
    send_letters_due()
    assert "has been sent" in words(page := client.get(DONE))
    assert 'hx-select="#letter"' not in page.text
    assert len(post_office.letters) == 1


@pytest.mark.parametrize(("reply", "seconds"), [("550 5.1.1 No such user", 0), ("451 Later", 24 * 3600)])
def test_a_reset_that_is_given_up_says_so_and_is_then_forgotten(client, post_office, clock, reply, seconds):
    post_office.refusals[address := UserFactory().email] = reply
    ask(client, address)
    send_letters_due()
    clock.shift(seconds)
    send_letters_due()
    assert "could not be sent" in words(client.get(DONE))

    clock.shift(48 * 3600 + 1)
    forget_old_letters()
    assert not Letter.objects.exists()


def test_asking_again_before_it_leaves_sends_one(client, post_office):
    address = UserFactory().email
    ask(client, address)
    ask(client, address)
    send_letters_due()
    assert len(post_office.letters) == 1


def test_a_deleted_account_gets_no_letter(client, post_office):
    ask(client, (user := UserFactory()).email)
    user.delete()
    send_letters_due()
    assert post_office.letters == []


def test_a_site_with_no_mail_says_so(client, settings, capsys):
    settings.EMAIL_BACKEND = "django.core.mail.backends.console.EmailBackend"
    assert "This site sends no mail" in words(client.get("/accounts/password/reset/"))
    assert "none will reach you" in ask(client, UserFactory().email)
    assert "/accounts/password/reset/key/" in capsys.readouterr().out
    assert "This site sends no mail" in words(client.post("/accounts/signup/", NEWCOMER, follow=True))
