"""Real servers on the test's own database: a test sets fights up directly, and plays them over HTTP."""

import shutil
from types import SimpleNamespace
from urllib.parse import urlencode

from django.conf import settings
from django.db import connection
from django.test import Client

from tests.combat.duels import Forms
from tests.databases import SERVER, address_of
from tests.migrated import collected_static_files

TOKEN = "t" * 32


def share_database(palestra):
    palestra.data.mkdir()
    shutil.copytree(collected_static_files(), palestra.data / "static")
    shutil.copy(settings.DATA / "secret_key", palestra.data)
    name = connection.settings_dict["NAME"]
    if SERVER:
        palestra.database_url = address_of(name)
    else:
        (palestra.data / "palestra.sqlite3").symlink_to(name)
    return palestra


class Visitor:
    def __init__(self, server, user):
        client = Client()
        client.force_login(user)
        self.server = server
        self.headers = {"Cookie": f"sessionid={client.cookies['sessionid'].value}; csrftoken={TOKEN}"}

    def get(self, path):
        return self.server.fetch(path, headers=self.headers)

    def form(self, path, name="decision"):
        """Its fields, or None if the page has no such form."""
        page = self.get(path)
        assert page.status == 200
        return Forms(SimpleNamespace(content=page.body)).found.get(name, (None, None))[1]

    def post(self, path, fields):
        body = urlencode({**fields, "csrfmiddlewaretoken": TOKEN})
        headers = {**self.headers, "Content-Type": "application/x-www-form-urlencoded"}
        return self.server.fetch(path, body, headers).status
