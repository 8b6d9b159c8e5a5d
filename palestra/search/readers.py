"""Loads the rows that the index suggests, as one reader sees them. Each feature's own selectors decide."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from django.utils.translation import gettext as _

from campaigns.access.seats import Seat, Viewer
from campaigns.lore.selectors import visible_pages
from campaigns.models import Campaign, ScenePost, ThreadPost
from campaigns.scenes.selectors import access
from campaigns.scenes.selectors.voices import speakers_of
from campaigns.threads.selectors import text_for
from combat.models import Combatant, Fight, Post
from combat.selectors import thread
from combat.selectors.fights import Part
from combat.selectors.matchups import matchup, name_of
from palestra.search.passages import plain, plain_with_secrets, without_links
from warriors.models import Warrior


@dataclass(frozen=True)
class Searcher:
    """A viewer, and by id his seat in each of the campaigns that he is searching."""

    viewer: Viewer
    seats: dict[int, Seat]


@dataclass(frozen=True)
class Readable:
    """One row as the reader may see it. Only `title` and `prose` are searched."""

    address: str
    campaign: Campaign
    title: str = ""
    prose: str = ""
    # What heads a row that has no title of its own.
    heading: str = ""
    speaker: str = ""
    date: datetime | None = None
    secret: bool = False
    has_secret_parts: bool = False

    def body(self) -> str:
        return plain_with_secrets(self.prose) if self.has_secret_parts else plain(self.prose)


Rows = Iterator[tuple[int, Readable]]


def warriors(reader: Searcher, ids: list[int]) -> Rows:
    rows = Warrior.objects.filter(pk__in=ids).exclude(status=Warrior.Status.DISCARDED)
    for one in rows.only("campaign", "name", "description", "epitaph"):
        if seat := reader.seats.get(one.campaign_id):
            prose = f"{one.description}\n\n{one.epitaph}"
            yield one.pk, Readable(one.get_absolute_url(), seat.campaign, one.name, prose, str(one))


def lore(reader: Searcher, ids: list[int]) -> Rows:
    for page in visible_pages(reader.viewer).filter(pk__in=ids):
        if seat := reader.seats.get(page.campaign_id):
            address, prose = page.get_absolute_url(), without_links(page.text)
            yield page.pk, Readable(address, seat.campaign, page.title, prose, secret=page.secret)


def scenes(reader: Searcher, ids: list[int]) -> Rows:
    for scene in access.visible_scenes(reader.viewer).filter(pk__in=ids):
        if seat := reader.seats.get(scene.campaign_id):
            address = scene.get_absolute_url()
            yield scene.pk, Readable(address, seat.campaign, scene.title, scene.chapter, date=scene.created)


def fights(reader: Searcher, ids: list[int]) -> Rows:
    rows = Fight.objects.filter(pk__in=ids).only("campaign", "title", "created")
    fighters = _fighters(ids)
    for fight in rows:
        if seat := reader.seats.get(fight.campaign_id):
            names = ", ".join(one.name for one in fighters[fight.pk] if not one.absent)
            address, heading = fight.get_absolute_url(), matchup(fighters[fight.pk])
            yield fight.pk, Readable(address, seat.campaign, fight.title, names, heading, date=fight.created)


def scene_posts(reader: Searcher, ids: list[int]) -> Rows:
    by_campaign: dict[int, list[ScenePost]] = defaultdict(list)
    for post in access.visible_posts(reader.viewer).filter(pk__in=ids).select_related("scene", "author"):
        by_campaign[post.campaign_id].append(post)
    for campaign_id in by_campaign.keys() & reader.seats.keys():
        seat, posts = reader.seats[campaign_id], by_campaign[campaign_id]
        speakers = speakers_of(campaign_id, posts)
        for post in posts:
            text = text_for(post, reader.viewer.pk if seat.role else None, seat.referees)
            yield (
                post.pk,
                _post(post, post.get_absolute_url(), seat, text, str(post.scene), speakers[post.pk].name),
            )


def fight_posts(reader: Searcher, ids: list[int]) -> Rows:
    by_fight: dict[int, list[Post]] = defaultdict(list)
    for post in Post.objects.filter(pk__in=ids).select_related("author"):
        by_fight[post.fight_id].append(post)
    fighters = _fighters(list(by_fight))
    for fight in Fight.objects.filter(pk__in=by_fight).only("campaign", "title", "has_whispers"):
        if not (seat := reader.seats.get(fight.campaign_id)):
            continue
        part, posts = Part(reader.viewer, fight, seat), by_fight[fight.pk]
        private = [post.pk for post in posts if post.private]
        allowed = (
            set(thread.visible_posts(part).filter(pk__in=private).values_list("pk", flat=True))
            if private
            else set()
        )
        heading, names = name_of(fight, fighters[fight.pk]), {one.pk: one.name for one in fighters[fight.pk]}
        for post in posts:
            if not post.private or post.pk in allowed:
                text = part.text_of(post) if post.text_with_secrets else post.text
                speaker = names.get(post.combatant_id or 0) or str(post.author or _("A former player"))
                yield post.pk, _post(post, post.get_absolute_url(), seat, text, heading, speaker)


def _post(post: ThreadPost, address: str, seat: Seat, text: str, heading: str, speaker: str) -> Readable:
    parts = text != post.text
    return Readable(
        address, seat.campaign, "", text, heading, speaker, post.created, post.private or parts, parts
    )


def _fighters(fight_ids: list[int]) -> dict[int, list[Combatant]]:
    fighters = defaultdict(list)
    for one in Combatant.objects.filter(fight__in=fight_ids).only("fight", "name", "side", "absent"):
        fighters[one.fight_id].append(one)
    return fighters
