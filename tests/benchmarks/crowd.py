"""250 duels, with both players' pages polling, while turns are posted. Linux only: it reads /proc."""

import html
import random
import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import quantiles

from tests.benchmarks.browser import palestra

DUELS, POLL_EVERY, TURNS_A_SECOND, SECONDS = 250, 5, 10, 60
POLLER = re.compile(rb'id="poller"\s+hx-get="([^"]+)"')


class Page:
    def __init__(self, site, fight, user):
        self.browser, self.busy = site.browser(site.made["sessions"][str(user)]), threading.Lock()
        self.follow(self.browser.get(f"/fights/{fight}/"))
        self.browser.connection.close()

    def follow(self, body):
        if found := POLLER.search(body):
            self.address = html.unescape(found[1].decode())

    def request(self, send):
        """On a connection of its own, as a reverse proxy would."""
        with self.busy:
            try:
                self.follow(send())
            finally:
                self.browser.connection.close()

    def poll(self):
        self.request(lambda: self.browser.get(self.address, **{"HX-Request": "true"}))


def megabytes(pid):
    """Proportional set size, of a process and all its descendants."""
    process = Path(f"/proc/{pid}")
    own = int(re.search(r"^Pss: +(\d+)", (process / "smaps_rollup").read_text(), re.MULTILINE)[1]) / 1000
    children = (child for task in process.glob("task/*/children") for child in task.read_text().split())
    return own + sum(map(megabytes, children))


def arena_crowd(report):
    """Half are duels between players, and half are bouts against one opponent, each with an onlooker."""
    crowd(report, "arena_crowd")


def crowd(report, world="crowd"):
    with palestra(world, DUELS) as site:
        pages = {(fight, user): Page(site, fight, user) for fight, user in site.made["pages"]}
        rng, fights = random.Random(1), sorted({fight for fight, _ in pages})

        def turn(fight):
            user, form = site.open_turn(fight)
            page = pages[fight, user]
            page.request(lambda: page.browser.post(f"/fights/{fight}/decide/", form))

        plan = [(n / TURNS_A_SECOND, turn, fights[n % DUELS]) for n in range(SECONDS * TURNS_A_SECOND)]
        for page in pages.values():
            start = rng.uniform(0, POLL_EVERY)
            plan += [(start + later, Page.poll, page) for later in range(0, SECONDS, POLL_EVERY)]

        def timed(due, work, subject):
            # From when it was due, so that a server that falls behind cannot hide its queue.
            work(subject)
            return 1000 * (time.perf_counter() - due)

        began, sent, memory = time.perf_counter(), [], 0
        with ThreadPoolExecutor(64) as pool:
            for at, work, subject in sorted(plan, key=lambda item: item[0]):
                time.sleep(max(0, began + at - time.perf_counter()))
                sent.append((work, pool.submit(timed, began + at, work, subject)))
                if len(sent) % 1000 == 0:
                    memory = max(memory, megabytes(site.pid))
        report.figure(
            f"Errors in {len(sent):,} polls and turns", sum(bool(one.exception()) for _, one in sent), 0
        )
        for name, kind in (("a poll", Page.poll), ("a turn and its result", turn)):
            spent = [one.result() for work, one in sent if work is kind and not one.exception()]
            report.figure(f"p95 of {name}, in ms", quantiles(spent, n=20)[-1], 250)
        report.figure("MB in all, at the most", memory, 400)
