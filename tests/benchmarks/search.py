"""A search of 100,000 posts beside a scene's page, on both databases."""

import json
import os
import sys
from functools import partial
from pathlib import Path
from urllib.parse import urlencode

from tests.benchmarks.browser import palestra, printed, turn_about
from tests.databases import scratch_database

POSTS = 100_000
QUERIES = {
    "a word in every post": "sword",
    "a word in 1%": "lantern",
    "a word in three": "basilisk",
    "a rare word and a common one": "basilisk sword",
}
WITH_POSTGRES = Path(__file__).parents[2] / ".ci" / "with-postgres"


def measure(**variables):
    """By query, its milliseconds and those of the scene's page."""
    with palestra("archive", POSTS, **variables) as site:
        player, times = site.browser(site.made["session"]), {}
        for name, words in QUERIES.items():
            loads = [
                partial(player.get, path)
                for path in (f"/search/?{urlencode({'q': words})}", site.made["scene"])
            ]
            assert loads[0]().count(b'class="passage"') >= 3
            times[name] = turn_about(*(lambda load=load: load for load in loads), times=60)
        return times


def search(report):
    on_postgresql = partial(printed, ["bash", WITH_POSTGRES, sys.executable, "-m", __name__], os.environ)
    for database, run in (("SQLite", measure), ("PostgreSQL", on_postgresql)):
        for name, times in run().items():
            report.ratio(f"{database}: searching {POSTS:,} posts for {name}, and a scene's page", 3, *times)


if __name__ == "__main__":
    with scratch_database() as address:
        print(json.dumps(measure(DATABASE_URL=address)))
