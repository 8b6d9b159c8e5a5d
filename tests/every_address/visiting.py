"""Requests that leave nothing behind, each of which says how it was answered and what it changed."""

import re
from dataclasses import dataclass
from http.cookies import SimpleCookie

from django.contrib import messages
from django.db import connection, transaction
from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.test import Client

from tests.caches import forget_limits

WRITE = re.compile(r'(?:INSERT (?:OR \w+ )?INTO|UPDATE|DELETE FROM) "(\w+)"')
# What reading may write: how far somebody has read, his session, and his own row of mail preferences.
READING = {"combat_bookmark", "django_session", "notices_subscription"}
ERROR = re.compile(r'class="[^"]*(?:field-error|alert error)[^"]*"[^>]*>(.*?)</(?:p|div|ul|small)>', re.S)


@dataclass(frozen=True)
class Visit:
    response: object
    changed: set[str]

    @property
    def errors(self):
        if self.response.exc_info:
            return [repr(self.response.exc_info[1])]
        flashed = messages.get_messages(self.response.wsgi_request)
        said = [str(one) for one in flashed if one.level == messages.ERROR]
        return said + (ERROR.findall(self.response.text) if self.response.status_code == 422 else [])

    @property
    def answer(self):
        """A letter of the table's key."""
        status = self.response.status_code
        if status == 302 and self.response["Location"].startswith("/accounts/login/"):
            return "L"
        if status == 422 or (status == 302 and self.errors):
            return "?"
        if status in (200, 201, 302) and self.response.request["REQUEST_METHOD"] == "POST" and self.changed:
            return "W"
        return {200: "R", 202: "R", 204: "R", 302: ">", 401: "T", 403: "x", 404: "-", 405: "."}.get(
            status, str(status)
        )


def _rows(table):
    with connection.cursor() as cursor:
        cursor.execute(f'SELECT * FROM "{table}" ORDER BY 1')
        return cursor.fetchall()


def _rewound(data):
    for value in data.values():
        if hasattr(value, "seek"):
            value.seek(0)
    return data


class Visitor:
    def __init__(self, user):
        self.client = Client(headers={"accept-language": "en"}, raise_request_exception=False)
        if user:
            self.client.force_login(user)
        self.cookies = {name: morsel.value for name, morsel in self.client.cookies.items()}

    def get(self, path):
        return self._visit(lambda: self.client.get(path), READING)

    def post(self, path, data):
        return self._visit(lambda: self.client.post(path, _rewound(data)), {"combat_bookmark"})

    def post_twice(self, path, data):
        """The second of two posts from one page."""
        data = data | {"csrfmiddlewaretoken": get_token(HttpRequest())}

        def send():
            return self.client.post(path, _rewound(data))

        return self._visit(send, {"combat_bookmark"}, first=send)

    def _visit(self, send, ignored, first=lambda: None):
        """A write that was rolled back, or that put back what was there, is no change."""
        self.client.cookies, written = SimpleCookie(self.cookies), set()
        forget_limits()

        def watch(execute, sql, *rest):
            written.update(WRITE.findall(sql[:100]))
            return execute(sql, *rest)

        with transaction.atomic():
            first()
            with transaction.atomic():
                with connection.execute_wrapper(watch):
                    response = send()
                after = {table: _rows(table) for table in written - ignored}
                transaction.set_rollback(True)
            changed = {table for table, rows in after.items() if rows != _rows(table)}
            transaction.set_rollback(True)
        return Visit(response, changed)


class Caller(Visitor):
    """Calls the API with a token, and with a session too, which must make no difference."""

    def __init__(self, secret, signed_in):
        super().__init__(signed_in)
        self.client.defaults["HTTP_AUTHORIZATION"] = f"Bearer {secret}" if secret else ""

    def post(self, path, data):
        return self._visit(lambda: self.client.post(path, data, content_type="application/json"), set())
