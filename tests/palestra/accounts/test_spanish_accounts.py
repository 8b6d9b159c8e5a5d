"""Django and allauth say "usted", and the site says "tú"."""

import re
from gettext import translation as catalogue
from pathlib import Path

import allauth
import django
import pytest
from django.test import Client

from palestra.accounts.library_messages import MESSAGES
from tests.factories import PASSWORD

FORMAL = re.compile(
    r"\b(usted|su (cuenta|contraseña|dirección|correo|carpeta)|le hemos"
    r"|ha (olvidado|indicado|iniciado|cerrado|confirmado)|desea|debe escribir"
    r"|introduzca|escriba|utilice|confirme|verifique|inténtelo|asegúrese|solicite|emita|vuelva)\b",
    re.IGNORECASE,
)


def test_every_borrowed_message_is_still_its_library_s():
    homes = [
        Path(allauth.__file__).parent,
        *(Path(django.__file__).parent / part for part in ("conf", "contrib/auth")),
    ]
    catalogues = [catalogue("django", home / "locale", ["es"]) for home in homes]

    assert [text for text in MESSAGES if all(one.gettext(text) == text for one in catalogues)] == []


@pytest.mark.django_db
def test_a_newcomer_is_never_called_usted(mailoutbox):
    client, seen = Client(headers={"Accept-Language": "es"}), []

    def visit(path, **fields):
        path = path if path.startswith("/") else f"/accounts/{path}/"
        response = client.post(path, fields, follow=True) if fields else client.get(path, follow=True)
        assert response.status_code == 200
        seen.append(re.search(r"<main.*</main>", response.text, re.DOTALL)[0])
        return response.request["PATH_INFO"]

    def mailed_link():
        return re.search(r"/accounts/\S+", mailoutbox[-1].body)[0]

    visit("signup", username="ana", email="nowhere", password1=PASSWORD, password2="another")
    visit("signup", username="ana", email="ana@example.org", password1=PASSWORD, password2=PASSWORD)
    for path in (mailed_link(), "email", "password/change", "reauthenticate", "logout", "password/reset"):
        visit(path)
    visit(mailed_link(), go="1")
    visit("email", action_remove="1", email="ana@example.org")
    visit("password/change", oldpassword="wrong", password1="1", password2="1")
    visit("logout", go="1")
    for path in ("confirm-email", "confirm-email/stale", "password/reset/key/1-stale"):
        visit(path)
    visit("login", login="ana", password="wrong")
    visit("login", login="ana@example.org", password="wrong")
    visit("password/reset", email="nobody@example.org")
    visit("password/reset", email="ana@example.org")
    visit(visit(mailed_link()), password1="bronze-and-sand", password2="bronze-and-sand")
    visit("login", login="ana", password="bronze-and-sand")

    assert len(mailoutbox) == 3
    text = " ".join([*seen, *(f"{mail.subject} {mail.body}" for mail in mailoutbox)])
    assert "Tu contraseña debe tener al menos 8 caracteres" in text
    assert [text[found.start() - 40 : found.end() + 40] for found in FORMAL.finditer(text)] == []
