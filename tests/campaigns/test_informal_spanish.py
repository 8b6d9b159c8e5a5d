from pathlib import Path

import allauth
import polib
import pytest

from campaigns.accounts.informal import RETRANSLATED
from tests.factories import PASSWORD, UserFactory


def test_allauth_still_says_each_of_them():
    theirs = polib.pofile(str(Path(allauth.__file__).parent / "locale/es/LC_MESSAGES/django.po"))
    assert set(RETRANSLATED) - {entry.msgid for entry in theirs} == set()


@pytest.mark.django_db
def test_signing_in_greets_informally(client):
    user = UserFactory(language="es")
    typed = {"login": user.username, "password": PASSWORD}
    page = client.post("/accounts/login/", typed, headers={"accept-language": "es"}, follow=True)
    assert f"Has entrado como {user.username}." in page.text
