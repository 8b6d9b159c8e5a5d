"""The tables that are searched, and the words of their rows."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from campaigns.lore.models import LorePage
from campaigns.models import Scene, ScenePost
from combat.models import Combatant, Fight, Post
from palestra.search.passages import plain, plain_with_secrets, without_links
from warriors.models import Warrior


class Document(NamedTuple):
    """All that anyone may read of a row, as it is stored."""

    row_id: int
    campaign_id: int
    title: str = ""
    prose: str = ""
    prose_with_secrets: str = ""

    def body(self) -> str:
        return f"{plain(self.prose)} {plain_with_secrets(self.prose_with_secrets)}"


@dataclass(frozen=True)
class WatchedColumns:
    """A change to one of these columns changes the document whose id is in the column `key`."""

    model: Any
    columns: tuple[str, ...]
    key: str = "id"


@dataclass(frozen=True)
class Source:
    """`code` is stored in the index, so it never changes. The first watch is of its own table."""

    code: int
    watches: tuple[WatchedColumns, ...]
    documents: Callable[[Collection[int]], Iterable[Document]]
    campaign_path: str = "campaign"

    @property
    def model(self) -> Any:
        return self.watches[0].model


def _posts(code: int, model: Any, campaign_path: str) -> Source:
    columns = ("text", "text_with_secrets")

    def documents(ids: Collection[int]) -> Iterable[Document]:
        rows = model.objects.filter(pk__in=ids).values_list("pk", campaign_path, *columns)
        return (Document(pk, campaign, "", text, typed) for pk, campaign, text, typed in rows)

    return Source(code, (WatchedColumns(model, columns),), documents, campaign_path)


def _titled(code: int, model: Any, *columns: str) -> Source:
    """The first column is the title, and the others are prose."""

    def documents(ids: Collection[int]) -> Iterable[Document]:
        rows = model.objects.filter(pk__in=ids).values_list("pk", "campaign", *columns)
        return (Document(pk, campaign, title, "\n\n".join(prose)) for pk, campaign, title, *prose in rows)

    return Source(code, (WatchedColumns(model, columns),), documents)


def _lore(ids: Collection[int]) -> Iterable[Document]:
    rows = LorePage.objects.filter(pk__in=ids).values_list("pk", "campaign", "title", "text")
    return (Document(pk, campaign, title, without_links(text)) for pk, campaign, title, text in rows)


def _fights(ids: Collection[int]) -> Iterable[Document]:
    names = defaultdict(list)
    for fight_id, name in Combatant.objects.filter(fight__in=ids).values_list("fight", "name"):
        names[fight_id].append(name)
    rows = Fight.objects.filter(pk__in=ids).values_list("pk", "campaign", "title")
    return (Document(pk, campaign, title, ", ".join(names[pk])) for pk, campaign, title in rows)


SCENE_POSTS = _posts(1, ScenePost, "campaign")
FIGHT_POSTS = _posts(2, Post, "fight__campaign")
LORE = Source(3, (WatchedColumns(LorePage, ("title", "text")),), _lore)
WARRIORS = _titled(4, Warrior, "name", "description", "epitaph")
SCENES = _titled(5, Scene, "title", "chapter")
FIGHTS = Source(
    6, (WatchedColumns(Fight, ("title",)), WatchedColumns(Combatant, ("name",), "fight_id")), _fights
)
SOURCES = (SCENE_POSTS, FIGHT_POSTS, LORE, WARRIORS, SCENES, FIGHTS)
