import re

import pytest

from campaigns.accounts.models import User
from tests.factories import PASSWORD, UserFactory

pytestmark = pytest.mark.django_db


def sign_up(client, name, **options):
    form = {"username": name, "email": "new@example.org", "password1": PASSWORD, "password2": PASSWORD}
    return client.post("/accounts/signup/", form, **options)


@pytest.mark.parametrize("name", ["Íñigo", "李慕白", "ana.m-2"])
def test_a_name_in_any_alphabet_is_signed_in_at_once(client, name):
    sign_up(client, name)
    assert name in client.get("/accounts/preferences/").text


@pytest.mark.parametrize(
    "name", ["íñigo", "I\u0301n\u0303igo", "a@example.org", "two words", "x" * 31, "a\0"]
)
def test_a_taken_or_confusing_name_is_refused(client, name):
    UserFactory(username="Íñigo")
    assert "username" in sign_up(client, name).context["form"].errors
    assert User.objects.count() == 1


def test_language_and_zone_start_from_the_browser(client, mailoutbox):
    client.cookies["time_zone"] = "Europe/Madrid"
    sign_up(client, "Ana", headers={"Accept-Language": "es-AR"})
    assert User.objects.values_list("language", "time_zone").get() == ("es", "Europe/Madrid")
    assert mailoutbox[0].subject.startswith("[Palestra] ")
    assert "La cuenta Ana" in mailoutbox[0].body


@pytest.mark.parametrize(("length", "accounts"), [(256, 1), (257, 0), (1_000_000, 0)])
def test_a_password_has_a_longest_length(client, length, accounts):
    password = ("sand-" * length)[:length]
    form = {"username": "Ana", "email": "new@example.org", "password1": password, "password2": password}
    page = client.post("/accounts/signup/", form)
    assert User.objects.count() == accounts
    assert ('id="id_password1_error"' in page.text) == (length == 257)
    assert len(page.content) < 50_000


def test_a_changed_password_has_the_same_limit(client):
    client.force_login(UserFactory())
    form = {"oldpassword": PASSWORD, "password1": "sand-" * 52, "password2": "sand-" * 52}
    assert "at most 256 characters" in client.post("/accounts/password/change/", form).text


@pytest.mark.parametrize("login", ["Íñigo", "íÑIGO", "inigo@example.org"])
def test_sign_in_by_name_or_address(client, login):
    user = UserFactory(username="Íñigo", email="inigo@example.org")
    client.post("/accounts/login/", {"login": login, "password": PASSWORD})
    assert client.session["_auth_user_id"] == str(user.pk)


@pytest.mark.parametrize("login", [".*", "(", "a\0", "x" * 5000])
def test_an_odd_name_matches_nobody(client, login):
    UserFactory()
    assert client.post("/accounts/login/", {"login": login, "password": PASSWORD}).context["form"].errors


def test_reset_a_forgotten_password(client, mailoutbox):
    user = UserFactory()
    client.post("/accounts/password/reset/", {"email": user.email})
    link = re.search(r"http://127.0.0.1:8000(\S+)", mailoutbox[0].body)[1]
    client.post(client.get(link).url, {"password1": "net-and-trident", "password2": "net-and-trident"})
    user.refresh_from_db()
    assert user.check_password("net-and-trident")


@pytest.mark.parametrize("path", ["email", "password/change", "password/reset", "logout"])
def test_account_pages_wear_the_theme_and_reload(client, path):
    client.force_login(UserFactory())
    html = client.get(f"/accounts/{path}/").text
    assert "css/theme" in html
    assert 'class="narrow" data-reload' in html
