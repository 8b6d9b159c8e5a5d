"""Servers on loopback, and a signed-in browser's requests to them."""

import http.client
import json
import os
import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from urllib.parse import urlencode

from django.middleware.csrf import get_token

PROSE = "The sand is hot underfoot. I keep my guard *high*, step to the left, and go in low. " * 3
TOKEN = "t" * 32


def _page_token():
    """The token as a fresh page would have it, so that a post pays for its receipt."""
    return get_token(SimpleNamespace(META={"CSRF_COOKIE": TOKEN}))


PALESTRA = Path(sys.executable).with_name("palestra")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def served(command, port, environment, **options):
    with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL, **options) as server:
        try:
            for _ in range(600):
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.1)
            yield server
        finally:
            server.terminate()


def printed(command, environment):
    return json.loads(subprocess.run(command, env=environment, stdout=subprocess.PIPE, check=True).stdout)


class Site:
    def __init__(self, port, made, data=None, pid=None):
        self.port, self.made, self.data, self.pid = port, made, data, pid

    def browser(self, session):
        return Browser(self.port, session)

    def row(self, query, *values):
        with closing(sqlite3.connect(self.data / "palestra.sqlite3")) as database:
            return database.execute(query, values).fetchone()

    def open_turn(self, fight):
        """Who is to act, and the form as his page would draw it."""
        user, snapshot = self.row("SELECT waits_for_id, snapshot FROM combat_fight WHERE id = ?", fight)
        asked = json.loads(snapshot)["decision"]
        option = ":".join(str(part) for part in asked["default"].values())
        return user, {"decision": asked["id"], "option": option, "text": f"{PROSE}({fight}, {asked['id']})"}


@contextmanager
def palestra(*world, **variables):
    with TemporaryDirectory() as data:
        inherited = {
            name: value for name, value in os.environ.items() if not name.startswith(("PALESTRA", "DATABASE"))
        }
        environment = inherited | {"PALESTRA_DATA": data} | variables
        made = printed([sys.executable, "-m", "tests.benchmarks.worlds", *map(str, world)], environment)
        # Only now, or another process could take the port while the database is being filled.
        port = free_port()
        with served([PALESTRA, "serve"], port, environment | {"PALESTRA_PORT": str(port)}) as server:
            yield Site(port, made, Path(data), server.pid)


class Browser:
    def __init__(self, port, session):
        self.connection = http.client.HTTPConnection("127.0.0.1", port, timeout=30)
        self.cookie = {"Cookie": f"sessionid={session}; csrftoken={TOKEN}"}

    def send(self, method, path, body=None, **headers):
        self.connection.request(method, path, body, self.cookie | headers)
        response = self.connection.getresponse()
        return response, response.read()

    def get(self, path, **headers):
        response, body = self.send("GET", path, **headers)
        assert response.status in (200, 204), (path, response.status)
        return body

    def post(self, path, fields):
        """And load the page that it leads to."""
        body = urlencode(fields | {"csrfmiddlewaretoken": _page_token()})
        response, _ = self.send("POST", path, body, **{"Content-Type": "application/x-www-form-urlencoded"})
        assert response.status == 302, (path, response.status)
        return self.get(response.headers["Location"].partition("#")[0])


def turn_about(*preparers, times, warm_up=5):
    """The median milliseconds of each. A preparer is not timed; the work that it returns is."""
    spent = [[] for _ in preparers]
    for _ in range(warm_up + times):
        for prepare, samples in zip(preparers, spent, strict=True):
            work, began = prepare(), time.perf_counter()
            work()
            samples.append(1000 * (time.perf_counter() - began))
    return [median(samples[warm_up:]) for samples in spent]
