"""Searches for one reader.

The index holds secrets too, and only suggests rows. A row is a result only if the words are in what this
reader may see of it now, so no result, count or link to more depends on anything else.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from campaigns.access.seats import Seat, Viewer
from campaigns.models import Campaign, Member
from palestra.search import index, readers, sources
from palestra.search.passages import Marked, marked, passage
from palestra.search.readers import Readable, Searcher
from palestra.search.words import Stems, all_stems, composed, title_stems

PAGE = 20


@dataclass(frozen=True)
class ResultKind:
    """A kind of result, and how many of them are shown beside the other kinds."""

    label: Promise
    source: sources.Source
    read: Callable[[Searcher, list[int]], readers.Rows]
    first_few: int


KINDS = {
    "warriors": ResultKind(_("Warriors"), sources.WARRIORS, readers.warriors, 5),
    "lore": ResultKind(_("Lore"), sources.LORE, readers.lore, 5),
    "scenes": ResultKind(_("Scenes"), sources.SCENES, readers.scenes, 5),
    "fights": ResultKind(_("Fights"), sources.FIGHTS, readers.fights, 5),
    "posts": ResultKind(_("Posts in scenes and talk"), sources.SCENE_POSTS, readers.scene_posts, 10),
    "fight_posts": ResultKind(_("Posts in fights"), sources.FIGHT_POSTS, readers.fight_posts, 10),
}


@dataclass(frozen=True)
class SearchResult:
    key: int
    row: Readable
    heading: Marked
    passage: Marked


@dataclass(frozen=True)
class Section:
    """Some results of one kind. If there are `more`, they come after the last one's key."""

    name: str
    label: Promise
    results: list[SearchResult]
    more: bool


def own_seats(viewer: Viewer) -> dict[int, Seat]:
    if not viewer.pk:
        return {}
    members = (
        Member.objects.filter(user=viewer.pk, campaign__arena=False)
        .select_related("campaign")
        .order_by("campaign__name")
    )
    rows = members.defer("campaign__house_rules", "campaign__automatic_rulings")
    return {member.campaign_id: Seat(member.campaign, member.role) for member in rows}


def public_seats() -> dict[int, Seat]:
    """A stranger's seat in every public campaign. The arena's thousands of bouts would bury the rest."""
    public = Campaign.objects.filter(public=True, arena=False)
    return {one.pk: Seat(one, None) for one in public.only("name", "practice", "arena")}


def search(reader: Searcher, asked: list[Stems], only: str = "", after: int | None = None) -> list[Section]:
    """The first few results of each kind that has any, or a page of the kind named by `only`."""
    sections = []
    for name, kind in KINDS.items():
        if reader.seats and only in ("", name):
            most = PAGE if only else kind.first_few
            if results := list(
                islice(_results(reader, kind, asked, after if only else None, most), most + 1)
            ):
                sections.append(Section(name, kind.label, results[:most], len(results) > most))
    return sections


def _results(
    reader: Searcher, kind: ResultKind, asked: list[Stems], after: int | None, most: int
) -> Iterator[SearchResult]:
    for keys in index.candidates(kind.source.code, reader.seats, asked, after, most + 2):
        rows = dict(kind.read(reader, [index.row_of(key) for key in keys]))
        for key in keys:
            if not (row := rows.get(index.row_of(key))):
                continue
            title = composed(row.title)
            stems = title_stems(title)
            # A row whose title has all the words is listed once, among the titles.
            if _has_all(stems, asked) != index.is_title(key):
                continue
            body = row.body()
            if _has_all(stems | all_stems(body), asked):
                # A fight with no title is headed by its fighters, who are also its body.
                named_by_body = kind.source is sources.FIGHTS and not title
                heading = (
                    marked(title or row.heading, asked) if title or named_by_body else [(row.heading, False)]
                )
                yield SearchResult(key, row, heading, [] if named_by_body else passage(body, asked))


def _has_all(stems: set[str], asked: list[Stems]) -> bool:
    return all(not word.isdisjoint(stems) for word in asked)
