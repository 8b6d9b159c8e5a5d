"""Following each link and pressing each button that one role is shown."""

from collections import deque
from urllib.parse import parse_qs, urlencode, urlsplit

from combat.models import Fight, Post
from tests.every_address.controls import Controls
from tests.every_address.filling import filled, match_of, name_of
from warriors.models import Warrior

# A form that works may still be sent with nothing new in it.
NOTHING_NEW = ("That would change nothing.", "You have made this challenge already")


def _likenesses():
    """By kind of id, what sets each thing apart. Of things that are alike, one is visited."""
    rows = {
        "warrior_id": Warrior.objects.values_list("pk", "status", "engaged", "owner", "house"),
        "fight_id": Fight.objects.values_list("pk", "status", "question", "places", "proposer"),
        "post_id": Post.objects.values_list("pk", "kind", "voice", "act"),
    }
    return {kind: {row[0]: row[1:] for row in found} for kind, found in rows.items()}


class Crawl:
    def __init__(self, world, role, skipping=()):
        self.world, self.visitor, self.skipping = world, world.visitors[role], skipping
        self.signs_in = "L" if role == "anonymous" else ""
        self.faults, self.reached = [], set()
        self._queue, self._seen, self._alike = deque(), set(), _likenesses()

    def start_at(self, link):
        self._queue.append((link, ""))
        while self._queue:
            link, page = self._queue.popleft()
            parts = urlsplit(link)
            ours = not (parts.scheme or link.startswith("/static/"))
            if ours and self._is_new(link, *sorted(parse_qs(parts.query).keys() - {"next"})):
                self._follow(link, page)
        return self

    def _is_new(self, address, *details):
        name, ids = name_of(address), match_of(urlsplit(address).path).kwargs
        things = (self._alike.get(kind, {}).get(pk, pk) for kind, pk in ids.items() if kind != "item_id")
        key = name, *things, *details
        if key in self._seen or name in self.skipping:
            return False
        self._seen.add(key)
        self.reached.add(name)
        return True

    def _follow(self, link, page):
        visit = self.visitor.get(link)
        if visit.answer == ">":
            self._queue.append((visit.response["Location"].partition("#")[0], link))
        elif visit.answer not in ("R", self.signs_in):
            self.faults.append(f"{page} links to {link}: {visit.answer} {visit.errors}")
        elif "html" in visit.response["Content-Type"]:
            controls = Controls(link, visit.response.text)
            self._queue.extend((found, link) for found in controls.links)
            for press in controls.presses:
                self._press(press, link)

    def _press(self, press, page):
        if press.form.method == "get":
            self._queue.append((f"{urlsplit(press.action).path}?{urlencode(press.data, doseq=True)}", page))
        elif self._is_new(press.action, "post", *press.button.items(), *press.data):
            sent = self.visitor.post(press.action, filled(self.world, press))
            # A button that adds a row, changes the warrior, previews or advises only redraws its form.
            excused = sent.answer == "?" and (
                all(any(said in error for said in NOTHING_NEW) for error in sent.errors)
                and (sent.errors or press.button.keys() & {"more", "instead", "hint", "show", "preview"})
            )
            if sent.answer not in ("W", "R", ">", self.signs_in) and not excused:
                self.faults.append(
                    f"{page} posts {press.button} to {press.action}: {sent.answer} {sent.errors}"
                )
