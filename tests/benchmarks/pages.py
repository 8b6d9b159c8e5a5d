"""Palestra's pages beside django-machina's, and beside its own at ten times the size."""

import gzip
import os
import re
import subprocess
import sys
import venv
from contextlib import contextmanager
from functools import cache, partial
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.browser import PROSE, Site, free_port, palestra, printed, served, turn_about

HERE = Path(__file__).parent
FORUM_ENVIRONMENT = Path(sys.prefix) / "machina"
READS, WRITES = 200, 60


@contextmanager
def machina():
    python = FORUM_ENVIRONMENT / "bin/python"
    if not (FORUM_ENVIRONMENT / "bin/granian").exists():
        venv.create(FORUM_ENVIRONMENT, with_pip=True)
        wanted = ["-r", HERE / "machina.txt", f"granian=={version('granian')}"]
        subprocess.run([python, "-m", "pip", "install", "--quiet", *wanted], check=True)
    with TemporaryDirectory() as data:
        port, environment = free_port(), os.environ | {"FORUM_DATABASE": f"{data}/forum.sqlite3"}
        made = printed([python, HERE / "forum.py", PROSE], environment)
        flags = [
            "--interface",
            "wsgi",
            "--port",
            str(port),
            "--workers",
            "2",
            "--blocking-threads",
            "4",
            "--no-ws",
        ]
        with served([python, "-m", "granian", *flags, "forum:application"], port, environment, cwd=HERE):
            yield Site(port, made)


def kilobytes(browser, path):
    """The page's CSS and JS, each gzipped."""
    browser.connection.close()
    assets = re.findall(r'(?:src|href)="(/static/[^"]+\.(?:css|js))"', browser.get(path).decode())
    return sum(len(gzip.compress(browser.get(asset))) for asset in set(assets)) / 1000


def threads(report):
    with palestra("threads") as site, machina() as forum:
        browser_of = cache(lambda user: site.browser(site.made["sessions"][str(user)]))
        member, (read, written) = forum.browser(forum.made["session"]), forum.made["threads"]

        def reading(name):
            fight = site.made["fights"][name]
            return lambda: partial(browser_of(site.open_turn(fight)[0]).get, f"/fights/{fight}/")

        def first_reading():
            fight = site.made["unseen"].pop()
            return partial(browser_of(site.open_turn(fight)[0]).get, f"/fights/{fight}/")

        def playing(name):
            """He has the page open before he plays, as a forum's member has his thread."""

            def prepare():
                user, form = site.open_turn(fight := site.made["fights"][name])
                browser_of(user).get(f"/fights/{fight}/")
                return partial(browser_of(user).post, f"/fights/{fight}/decide/", form)

            return prepare

        reply = {
            "subject": "Re",
            "content": PROSE,
            "attachment-TOTAL_FORMS": 0,
            "attachment-INITIAL_FORMS": 0,
        }

        def replying():
            member.get(written)
            return partial(member.post, f"{written}post/create/", reply)

        report.ratio(
            "A fight page of 15 posts, and machina's thread",
            0.5,
            *turn_about(reading("read"), lambda: partial(member.get, read), times=READS),
        )
        report.ratio(
            "The same, the first time that a process draws it",
            0.9,
            *turn_about(first_reading, lambda: partial(member.get, read), times=20),
        )
        report.figure(f"Its queries (machina's: {forum.made['queries']})", site.made["queries"]["page"], 10)
        report.ratio(
            "A turn and its result, and machina's reply",
            0.6,
            *turn_about(playing("written"), replying, times=WRITES),
        )
        report.figure("Queries of a poll with nothing new", site.made["queries"]["poll"], 3)
        report.ratio(
            "The page at 500 posts, and at 50", 1.3, *turn_about(reading("500"), reading("50"), times=READS)
        )
        report.ratio(
            "A turn at 500 posts, and at 50", 1.3, *turn_about(playing("500"), playing("50"), times=WRITES)
        )
        ours = kilobytes(
            browser_of(next(iter(site.made["sessions"]))), f"/fights/{site.made['fights']['read']}/"
        )
        report.figure(f"kB of CSS and JS (machina's: {kilobytes(member, read):.1f})", ours, 60)


def scenes(report):
    with palestra("scenes") as site, machina() as forum:
        player, member = site.browser(site.made["session"]), forum.browser(forum.made["session"])

        def reading(length):
            return lambda: partial(player.get, site.made[length])

        times = turn_about(reading("15"), lambda: partial(member.get, forum.made["threads"][0]), times=READS)
        report.ratio("A scene of 15 posts, and machina's thread", 0.5, *times)
        times = turn_about(reading("5000"), reading("50"), times=READS)
        report.ratio("A scene at 5,000 posts, and at 50", 1.3, *times)


def leagues(report):
    with palestra("league", 5000) as large, palestra("league", 500) as small:
        for name in large.made:
            loads = [
                partial(site.browser(site.made[name][0]).get, site.made[name][1]) for site in (large, small)
            ]
            times = turn_about(*(lambda load=load: load for load in loads), times=READS // 2)
            report.ratio(f"{name.capitalize()} with 5,000 fights, and with 500", 1.5, *times)
            report.figure("Its queries", large.made[name][2], small.made[name][2])


def arena(report):
    """Thirty players are the fewest that fill every list, so that both sites draw as much."""
    with palestra("climbers", 1000) as large, palestra("climbers", 30) as small:
        sites = [(site.browser(site.made["session"]), site.made) for site in (large, small)]
        for name in large.made["pages"]:
            loads = [partial(browser.get, made["pages"][name]) for browser, made in sites]
            times = turn_about(*(lambda load=load: load for load in loads), times=READS // 8)
            report.ratio(f"{name} with 1,000 arena players, and with 30", 1.5, *times)

        def bout(site, browser):
            """Begin one, and give it up."""
            browser.post("/arena/", site.made["next"])
            (fight,) = site.row("SELECT max(id) FROM combat_fight")
            browser.post(f"/fights/{fight}/decide/", site.open_turn(fight)[1] | {"option": "yield"})

        bouts = [partial(bout, site, site.browser(site.made["session"])) for site in (large, small)]
        report.ratio(
            "Beginning and closing a bout",
            1.5,
            *turn_about(*(lambda one=one: one for one in bouts), times=15),
        )
