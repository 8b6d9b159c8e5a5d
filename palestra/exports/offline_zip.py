"""Builds a campaign's zip for offline reading.

It contains what one viewer may see, and no link to the site.
"""

import re
from collections.abc import Iterator
from pathlib import PurePath
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec
from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from django.urls import reverse

from campaigns.access.seats import Seat, Viewer
from campaigns.jobs.kinds import Progress
from campaigns.lore.selectors import pages_in
from campaigns.talk.selectors import talk as remarks_of
from combat import narration
from combat.exports.downloads import to_json
from combat.exports.selectors import export_of
from combat.fights.cards import with_cards
from combat.models import Post
from combat.selectors import thread
from combat.selectors.fights import Part
from combat.selectors.matchups import name_of
from palestra.exports.offline_lore import OfflinePictures, lore_addresses, lore_pages
from palestra.exports.offline_scenes import OfflineScenes
from warriors.models import Change, Warrior
from warriors.sheets import timeline
from warriors.sheets.selectors.history import history_of, link_to_scenes
from warriors.sheets.selectors.numbers import sheet_of
from warriors.sheets.selectors.rosters import all_warriors

MAX_BYTES_IN_MEMORY = 4 * 1024 * 1024
STYLES = (
    "vendor/pico.min.css",
    *(f"css/{name}.css" for name in ("theme", "sheet", "fight", "cards", "scenes", "offline")),
)
ASSETS = (
    *STYLES,
    "vendor/pico.LICENSE.md",
    "fonts/cinzel-latin-700-normal.woff2",
    "fonts/cinzel.LICENSE",
    "img/meander.svg",
)
_SITE_LINK = re.compile(r'(<a\b[^<>]*?)\shref="(/[^"?#]*)[^"#]*(#[^"]*)?"')
_SITE_IMAGE = re.compile(r'<img\b[^<>]*?\ssrc="/[^<>]*>')

File = tuple[str, str | bytes]


def build_zip(viewer: Viewer, seat: Seat) -> IO[bytes]:
    """Write the zip to a temporary file, which the caller must close."""
    file = SpooledTemporaryFile(MAX_BYTES_IN_MEMORY)  # noqa: SIM115
    write_zip(file, viewer, seat, lambda done, total: None)
    file.seek(0)
    return file


def write_zip(file: IO[bytes], viewer: Viewer, seat: Seat, progress: Progress) -> None:
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for name in ASSETS:
            archive.write(str(finders.find(name)), f"static/{name}")
        for name, content in _OfflineSite(viewer, seat).files(progress):
            archive.writestr(name, content)


class _OfflineSite:
    def __init__(self, viewer: Viewer, seat: Seat) -> None:
        self.viewer, self.seat, self.campaign = viewer, seat, seat.campaign
        self.warriors = list(all_warriors(self.campaign))
        self.story = OfflineScenes(viewer, seat)
        self.fights = list(self.campaign.fights.order_by("pk").values_list("pk", flat=True))
        self.pages = {reverse("fight", args=[pk]): f"fight-{pk}.html" for pk in self.fights}
        self.pages |= {one.get_absolute_url(): f"warrior-{one.pk}.html" for one in self.warriors}
        self.pages |= lore_addresses(seat) | self.story.addresses
        self.pictures = OfflinePictures(viewer, seat)

    def files(self, progress: Progress) -> Iterator[File]:
        total = len(self.warriors) + len(self.fights)
        yield from self.story.files(self._page, lambda: progress(0, total + 1))
        for done, warrior in enumerate(self.warriors):
            progress(done, total)
            yield from self._warrior(warrior)
        listed = []
        for done, pk in enumerate(self.fights, len(self.warriors)):
            progress(done, total)
            part = Part(self.viewer, self.campaign.fights.get(pk=pk), self.seat)
            yield from self._fight(part)
            listed.append(
                {
                    "id": pk,
                    "name": name_of(part.fight, part.combatants),
                    "is": part.fight.get_status_display(),
                }
            )
        yield from lore_pages(self.seat, self._page)
        yield from self._index(listed)
        yield from self.pictures.files(lambda: progress(total, total + 1))

    def _page(self, template: str, data: str, **context: Any) -> str:
        """Render a page with its links made local.

        `data` names the file that has the same content as JSON.
        """
        context["story"] = self.story
        context |= {"campaign": self.campaign, "data": data, "styles": [f"static/{name}" for name in STYLES]}
        html = self.pictures.relink(render_to_string(f"palestra/exports/{template}.html", context))
        return _SITE_LINK.sub(self._relink, _SITE_IMAGE.sub("", html))

    def _relink(self, link: re.Match[str]) -> str:
        tag, address, anchor = link.groups("")
        return f'{tag} href="{self.pages[address]}{anchor}"' if address in self.pages else tag

    def _fight(self, part: Part) -> Iterator[File]:
        state, posts = part.state, thread.visible_posts(part)
        whole = thread.ThreadWindow(1, part.fight.thread_length, part.fight.thread_length)
        json_name = f"data/fight-{part.fight.pk}.json"
        page = self._page(
            "fight",
            json_name,
            part=part,
            fight=part.fight,
            entries=with_cards(part, thread.posts_in(part, whole)),
            side_entries=with_cards(part, posts.filter(kind=Post.Kind.SIDE).order_by("pk")),
            fighters=narration.panel(part.cast, state) if state.fighters else [],
            links=part.links,
        )
        yield f"fight-{part.fight.pk}.html", page
        yield json_name, to_json(export_of(part))

    def _warrior(self, warrior: Warrior) -> Iterator[File]:
        portrait = ""
        if (stored := warrior.portrait) and stored.storage.exists(stored.name):
            portrait = f"portraits/{warrior.pk}{PurePath(stored.name).suffix}"
            with stored.open("rb") as image:
                yield portrait, image.read()
        changes = history_of(warrior)
        link_to_scenes(self.viewer, changes)
        history = [timeline.narrate(change) for change in changes]
        json_name = f"data/warrior-{warrior.pk}.json"
        page = self._page("warrior", json_name, warrior=warrior, portrait=portrait, timeline=history)
        yield f"warrior-{warrior.pk}.html", page
        plain = ("id", "name", "description", "epitaph", "status", "wins", "losses", "draws", "kills")
        data = {name: getattr(warrior, name) for name in plain} | {
            "player": warrior.owner and warrior.owner.username,
            "sheet": msgspec.to_builtins(sheet_of(warrior)),
            "history": [_history_line(change) for change in changes.reverse()],
        }
        yield json_name, to_json(data)

    def _index(self, fights: list[dict[str, Any]]) -> Iterator[File]:
        campaign = self.campaign
        members = campaign.members.select_related("user").order_by("pk")
        talk = remarks_of(campaign).reverse()
        json_name = "data/campaign.json"
        page = self._page(
            "index",
            json_name,
            lore=pages_in(self.seat).order_by("title"),
            warriors=self.warriors,
            fights=fights,
            members=members,
            talk=talk,
        )
        yield "index.html", page
        data = {
            "version": 1,
            "name": campaign.name,
            "description": campaign.description,
            "house_rules": campaign.house_rules,
            "members": [{"name": member.user.username, "role": member.role} for member in members],
            "weapons": [msgspec.to_builtins(weapon.pinned()) for weapon in campaign.weapons.all()],
            "armour": [msgspec.to_builtins(armour.pinned()) for armour in campaign.armours.all()],
            "warriors": [warrior.pk for warrior in self.warriors],
            "fights": self.fights,
            "scenes": [scene.pk for scene in self.story.scenes if not scene.is_talk],
            "talk": [{"author": str(one.author), "text": one.text, "created": one.created} for one in talk],
        }
        yield json_name, to_json(data)


def _history_line(change: Change) -> dict[str, Any]:
    return {
        "kind": change.kind,
        "data": change.data,
        "cause": change.thread_address,
        "note": change.note,
        "created": change.created,
    }
