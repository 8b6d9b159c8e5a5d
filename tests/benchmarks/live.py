"""5,000 open pages that listen to streams and fetch their news, while turns are posted. Linux only."""

import asyncio
import html
import json
import random
import time
from contextlib import suppress
from functools import partial
from statistics import quantiles

from palestra.hosting.server import connection_limit
from tests.benchmarks.browser import palestra, turn_about
from tests.benchmarks.crowd import DUELS, POLLER, SECONDS, TURNS_A_SECOND, megabytes

PAGES, ON_ONE_FIGHT = 5000, 3000


class Page:
    """As `updates.js` does, it fetches its news within each event's spread, and not while it sends a form."""

    def __init__(self, site, fight, session="", address=""):
        self.site, self.fight, self.address, self.fetches = site, fight, address, bool(address)
        self.cookie = f"Cookie: sessionid={session}\r\n" if session else ""
        self.heard, self.fetched, self.errors = [], [], 0
        self.busy, self.fetches_made = asyncio.Lock(), 0

    async def request(self, path, more=""):
        reader, writer = await asyncio.open_connection("127.0.0.1", self.site.port)
        writer.write(f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n{self.cookie}{more}\r\n".encode())
        head = await reader.readuntil(b"\r\n\r\n")
        assert head[9:12] in (b"200", b"204"), head
        return reader, writer

    async def open(self, gate):
        async with gate:
            reader, self.writer = await self.request(f"/fights/{self.fight}/live")
        self.task = asyncio.create_task(self.listen(reader))

    async def listen(self, reader):
        while line := await reader.readline():
            if line.startswith(b"data: "):
                self.heard.append(time.perf_counter())
                if self.fetches:
                    await asyncio.sleep(random.random() * json.loads(line[6:])["spread"] / 1000)
                    async with self.busy:
                        await self.fetch()
        self.errors += 1

    async def fetch(self):
        try:
            reader, writer = await self.request(self.address, "HX-Request: true\r\nConnection: close\r\n")
            body = await reader.read()
            writer.close()
        except (OSError, AssertionError, asyncio.IncompleteReadError):
            self.errors += 1
            return
        self.fetches_made += 1
        if self.follow(body):
            self.fetched.append(time.perf_counter())

    def follow(self, body):
        if found := POLLER.search(body):
            self.address = html.unescape(found[1].decode())
        return found

    def close(self):
        self.task.cancel()
        with suppress(OSError):
            self.writer.close()


async def opened(pages):
    gate = asyncio.Semaphore(8)
    await asyncio.gather(*(page.open(gate) for page in pages))
    return pages


def take_turn(site, fight, user, form):
    """Return when it was sent, when the player had the resulting page, and that page."""
    browser, sent = site.browser(site.made["sessions"][str(user)]), time.perf_counter()
    body = browser.post(f"/fights/{fight}/decide/", form)
    browser.connection.close()
    return sent, time.perf_counter(), body


def p95(seconds):
    return 1000 * quantiles(seconds, n=20)[-1]


async def busy_site(site, report):
    sessions, anonymous = site.made["sessions"], site.browser("")
    fights = sorted({fight for fight, _user in site.made["pages"]})

    def address(browser, fight):
        return html.unescape(POLLER.search(browser.get(f"/fights/{fight}/"))[1].decode())

    players = {}
    for fight, user in site.made["pages"]:
        session = sessions[str(user)]
        players[fight, user] = Page(site, fight, session, address(site.browser(session), fight))
    # Each fight also has two members of the campaign who watch it, and sixteen people who are not signed in.
    onlookers = []
    for place, fight in enumerate(fights):
        start = address(anonymous, fight)
        members = [sessions[str(user)] for _fight, user in site.made["pages"][2 * place - 2 :][:2]]
        others = PAGES // DUELS - 2 - len(members)
        onlookers += [Page(site, fight, session, start) for session in (*members, *[""] * others)]
    reader = site.browser(sessions[str(site.made["pages"][0][1])])

    def page_time():
        reader.connection.close()
        return turn_about(lambda: partial(reader.get, f"/fights/{fights[0]}/"), times=400)[0]

    alone = page_time()
    pages = await opened([*players.values(), *onlookers])
    times = await asyncio.to_thread(page_time), alone
    report.ratio(f"A fight page beside {len(pages):,} idle streams, and alone", 1.2, *times)

    async def turn(due, fight):
        await asyncio.sleep(due - time.perf_counter())
        user, form = site.open_turn(fight)
        async with players[fight, user].busy:
            sent, back, body = await asyncio.to_thread(take_turn, site, fight, user, form)
            players[fight, user].follow(body)
        return fight, due, user, sent, back

    began = time.perf_counter() + 1
    plan = [turn(began + n / TURNS_A_SECOND, fights[n % DUELS]) for n in range(SECONDS * TURNS_A_SECOND)]
    turns = await asyncio.gather(*plan, return_exceptions=True)
    await asyncio.sleep(3)
    while any(page.busy.locked() for page in pages):
        await asyncio.sleep(1)
    done = [one for one in turns if not isinstance(one, Exception)]
    rivals = {
        (fight, user): page
        for (fight, other), page in players.items()
        for one, user in players
        if one == fight and user != other
    }
    # From the sending, which is before the commit, so this overstates the wait.
    waits = [
        min((at for at in rivals[fight, user].fetched if at > sent), default=float("inf")) - sent
        for fight, _due, user, sent, _back in done
    ]
    errors = len(turns) - len(done) + sum(page.errors for page in pages) + waits.count(float("inf"))
    fetches = sum(page.fetches_made for page in pages)
    report.figure(
        f"Errors in {len(turns)} turns and {fetches:,} fetches by {len(pages):,} open pages", errors, 0
    )
    report.figure("p95 from sending a turn to the rival having it, in ms", p95(waits), 500)
    report.figure(
        "p95 of a turn and its result, in ms", p95([back - due for _, due, _, _, back in done]), 250
    )
    late = [got - heard for page in onlookers for heard, got in zip(page.heard, page.fetched, strict=False)]
    report.figure("p95 from an onlooker's hearing of a turn to having it, in ms", p95(late))
    report.figure("MB in all", megabytes(site.pid), 600)
    for page in pages:
        page.close()

    audience = await opened([Page(site, fights[0]) for _ in range(ON_ONE_FIGHT)])
    sent, *_rest = await asyncio.to_thread(take_turn, site, fights[0], *site.open_turn(fights[0]))
    await asyncio.sleep(3)
    last = max(page.heard[0] if page.heard else sent + 3 for page in audience)
    report.figure(
        f"ms until all {ON_ONE_FIGHT:,} streams on one fight hear of a turn", 1000 * (last - sent), 1000
    )


def live(report):
    connection_limit()
    with palestra("crowd", DUELS) as site:
        asyncio.run(busy_site(site, report))
