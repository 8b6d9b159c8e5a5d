"""A real server with two processes, on which eight duels are under way."""

import json
import subprocess
import sys

import httpx
import pytest

from tests.palestra.hosting.conftest import MANAGE, palestra  # noqa: F401


class LiveSite:
    def __init__(self, command, **variables):
        self.command = command
        world = [sys.executable, "-m", "tests.benchmarks.worlds", "crowd", "8"]
        options = command.options({}) | {"cwd": MANAGE.parent}
        made = json.loads(subprocess.run(world, stdout=subprocess.PIPE, check=True, **options).stdout)
        self.sessions = {int(user): key for user, key in made["sessions"].items()}
        self.players = {}
        for fight, user in made["pages"]:
            self.players.setdefault(fight, []).append(user)
        self.url = f"http://127.0.0.1:{command.serve(PROCESSES=2, **variables).port}"

    def client(self, user=None):
        cookies = {"csrftoken": "t" * 32} | ({"sessionid": self.sessions[user]} if user else {})
        headers = {"X-CSRFToken": "t" * 32}
        return httpx.Client(base_url=self.url, cookies=cookies, headers=headers, timeout=120, trust_env=False)

    def post(self, user, path, **fields):
        with self.client(user) as client:
            assert client.post(path, data=fields).status_code == 302

    def in_another_process(self, code):
        done = self.command.run("shell", "-c", code)
        assert done.returncode == 0, done.stderr


@pytest.fixture
def site(palestra):  # noqa: F811
    return LiveSite(palestra)
