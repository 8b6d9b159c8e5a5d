"""The API on a real server with two processes."""

import json
import re
import subprocess
import sys

import pytest

from tests.palestra.hosting.conftest import MANAGE, PATIENCE

pytestmark = pytest.mark.migrated

BOT = re.search(r"```python\n(.*?)```", (MANAGE.parent / "docs/developers/api.md").read_text(), re.DOTALL)[1]


def test_the_manuals_bot_plays_the_demos_duel(palestra):
    played = palestra.run("demo", "--json")
    assert played.returncode == 0, played.stderr
    demo = json.loads(played.stdout)
    assert demo["tokens"].keys() == demo["users"].keys()
    server, number = palestra.serve(PROCESSES=2), demo["fights"]["open"].split("/")[2]

    def call(name, path, body=None):
        return server.fetch(f"/api/v1/{path}", body, {"Authorization": f"Bearer {demo['tokens'][name]}"})

    site = f"http://127.0.0.1:{server.port}"
    bots = [
        subprocess.Popen(
            [sys.executable, "-c", BOT, site, demo["tokens"][name], number], stdout=subprocess.PIPE, text=True
        )
        for name in ("carla", "dario", demo["referee"])
    ]
    try:
        said = {bot.communicate(timeout=PATIENCE)[0].strip() for bot in bots}
    finally:
        for bot in bots:
            bot.kill()
    fight = json.loads(call("ana", f"fights/{number}").body)
    assert ([bot.returncode for bot in bots], fight["status"]) == ([0, 0, 0], "over")
    assert fight["verdict"] in said

    too_large = call("ana", f"fights/{number}/posts", b" " * 25_000_000)
    assert (too_large.status, json.loads(too_large.body)["code"]) == (413, "too_large")
