"""Runs the real `palestra` command, each test with a data folder, a database and a port of its own."""

import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import closing, suppress
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode

import pytest

from tests.databases import SERVER, scratch_database
from tests.migrated import collected_static_files, migrated_database, migrated_folder

MANAGE = Path(__file__).parents[3] / "manage.py"
PATIENCE = 600


@dataclass
class Server:
    process: subprocess.Popen
    port: int
    log: Path

    def wait_until_ready(self):
        deadline = time.monotonic() + PATIENCE
        while "Its data is in" not in self.log.read_text():
            assert self.process.poll() is None, self.log.read_text()
            assert time.monotonic() < deadline, self.log.read_text()
            time.sleep(0.05)
        return self

    def fetch(self, path, body=None, headers=None):
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)) as connection:
            connection.request("GET" if body is None else "POST", path, body, headers or {})
            response = connection.getresponse()
            response.body = response.read()
            return response

    def submit(self, path, fields, headers=None):
        form = self.fetch(path, headers=headers)
        token = re.search(r"csrftoken=(\w+)", str(form.headers))[1]
        sent = {"Content-Type": "application/x-www-form-urlencoded", **(headers or {})}
        sent["Cookie"] = f"csrftoken={token}; {sent.get('Cookie', '')}"
        return self.fetch(path, urlencode({**fields, "csrfmiddlewaretoken": token}), sent)


class Palestra:
    def __init__(self, folder, database_url=""):
        self.database_url = database_url
        self.folder = folder
        self.data = folder / "data"
        self.port = self.free_port()
        self.started = []

    @staticmethod
    def free_port():
        with socket.create_server(("127.0.0.1", 0)) as probe:
            return probe.getsockname()[1]

    def options(self, variables):
        ours = ("PALESTRA_", "DJANGO_", "PYTHONUNBUFFERED")
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        chosen = {"DATA": self.data, "PORT": self.port} | variables
        environment = inherited | {f"PALESTRA_{name}": str(value) for name, value in chosen.items()}
        environment["DATABASE_URL"] = self.database_url
        return {"env": environment, "cwd": self.folder, "text": True}

    def run(self, *arguments, **variables):
        command = [sys.executable, MANAGE, *arguments]
        return subprocess.run(command, capture_output=True, timeout=PATIENCE, **self.options(variables))

    def start(self, **variables):
        log = self.folder / f"serve-{len(self.started)}.log"
        with log.open("w") as output:
            process = subprocess.Popen(
                [sys.executable, MANAGE, "serve"],
                stdout=output,
                stderr=output,
                start_new_session=True,
                **self.options(variables),
            )
        self.started.append(process)
        return Server(process, variables.get("PORT", self.port), log)

    def serve(self, **variables):
        return self.start(**variables).wait_until_ready()


@pytest.fixture
def palestra(request, tmp_path):
    """It has no data folder and no tables yet, unless the test is marked `migrated`."""
    is_migrated = request.node.get_closest_marker("migrated")
    if is_migrated and not SERVER:
        shutil.copytree(migrated_folder(), tmp_path / "data")
    if is_migrated:
        shutil.copytree(collected_static_files(), tmp_path / "data" / "static")
    with scratch_database(copy_of=migrated_database() if is_migrated and SERVER else "") as url:
        command = Palestra(tmp_path, url)
        yield command
        for process in command.started:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
