"""No request may delay another campaign's post by over a second. Turns are posted beside the heaviest."""

import socket
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from statistics import median
from urllib.parse import urlencode

from tests.benchmarks.browser import PROSE, TOKEN, palestra

PATIENCE = 120
PASSWORD = "sand-and-bronze"


def until(is_done):
    deadline = time.monotonic() + PATIENCE
    while not is_done():
        assert time.monotonic() < deadline, "The work never finished."
        time.sleep(1)


def at_once(work, subjects):
    with ThreadPoolExecutor(len(subjects)) as pool:
        list(pool.map(work, subjects))


def status_of_post(site, session, path, fields):
    body = urlencode(fields | {"csrfmiddlewaretoken": TOKEN})
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    return site.browser(session).send("POST", path, body, **form)[0].status


def zips(site, size):
    campaign, sessions = site.made[size]

    def is_ready(session):
        response, body = site.browser(session).send("GET", f"/campaigns/{campaign}/export.zip")
        assert response.status == 202 or body.startswith(b"PK"), response.status
        return response.status == 200

    at_once(lambda session: until(lambda: is_ready(session)), sessions)


def sign_ups(site):
    def sign_up(name):
        fields = {
            "username": name,
            "email": f"{name}@example.org",
            "password1": PASSWORD,
            "password2": PASSWORD,
        }
        assert status_of_post(site, "", "/accounts/signup/", fields) == 302

    at_once(sign_up, ["ana", "ben", "cid", "dan"])


def resets(site):
    def reset(number):
        assert (
            status_of_post(site, "", "/accounts/password/reset/", {"email": f"{number}@example.org"}) == 302
        )

    at_once(reset, range(16))


def house_tournament(site):
    tournament, campaign, session = site.made["tournament"]
    assert status_of_post(site, session, f"/tournaments/{tournament}/start/", {}) == 302
    fought = "SELECT count(*) FROM combat_fight WHERE campaign_id = ? AND status IN ('over', 'closed')"
    until(lambda: site.row(fought, campaign)[0] >= 16)


def long_prose(site):
    path = f"/campaigns/{site.made['small'][0]}/talk/"
    assert status_of_post(site, site.made["small"][1][0], path, {"text": PROSE * 60_000}) == 413


HEAVY = {
    "the zip of a campaign of 300 fights": lambda site: zips(site, "large"),
    "eight zips of 10 fights at once": lambda site: zips(site, "small"),
    "four sign-ups at once, with a mail server that hangs": sign_ups,
    "sixteen password resets at once, with the same": resets,
    "the first round of 32 house warriors": house_tournament,
    "a post of 15 MB": long_prose,
}


def turn_taker(site):
    """Returns what plays a turn in the next of the site's duels, and gives its milliseconds."""
    fights = cycle(site.made["fights"])

    def turn():
        user, form = site.open_turn(fight := next(fights))
        began = time.perf_counter()
        site.browser(site.made["sessions"][str(user)]).post(f"/fights/{fight}/decide/", form)
        spent = time.perf_counter() - began
        time.sleep(0.1)
        return 1000 * spent

    return turn


def neighbours(report):
    # It listens, and never answers.
    with (
        socket.create_server(("127.0.0.1", 0)) as mail,
        palestra("neighbours", PALESTRA_EMAIL_URL=f"smtp://127.0.0.1:{mail.getsockname()[1]}") as site,
        ThreadPoolExecutor(1) as pool,
    ):
        turn = turn_taker(site)
        usual = median([turn() for _ in range(30)][10:])
        report.figure("ms for a turn and its result, on an idle site", usual)
        for name, work in HEAVY.items():
            heavy = pool.submit(work, site)
            slowest = turn()
            while not heavy.done():
                slowest = max(slowest, turn())
            heavy.result()
            report.figure(f"ms more at the worst, beside {name}", max(0, slowest - usual), 1000)
