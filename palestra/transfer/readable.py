"""Takes out of a campaign's rows whatever the referee who downloads them may not read."""

from collections.abc import Callable, Collection
from typing import Any

from campaigns.access.seats import Seat
from campaigns.accounts.models import User
from campaigns.pictures.models import Picture
from campaigns.pictures.selectors import may_see
from campaigns.prose.pictures import picture_keys
from combat.models import Combatant, Fight, Post
from combat.selectors.fights import Part
from combat.selectors.thread import visible_posts

Row = dict[str, Any]


class RefereeFilter:
    """A referee reads all of a campaign but its players' own things, and the secrets of his own fights."""

    def __init__(self, user: User, seat: Seat) -> None:
        self._user, self._seat = user, seat
        self._pictures = {one.pk: one for one in Picture.objects.filter(campaign=seat.campaign)}
        # Of the present group of fights: those that he fights in, with the posts that he may see in them.
        self._parts: dict[int, Part] = {}
        self._posts: dict[int, Post] = {}
        self._own_fighters: set[tuple[int, int]] = set()
        self._filters: dict[str, Callable[[Row], Row | None]] = {
            "pictures": self._picture,
            "notes": lambda row: row if row["owner"] in (None, user.pk) else None,
            "scene_bookmarks": self._own,
            "bookmarks": self._own,
            "fights": self._fight,
            "fighters": self._fighter,
            "posts": self._post,
            "post_readers": self._post_reader,
            "post_pictures": self._post_picture,
            "post_rolls": self._roll,
        }

    def turn_to(self, fight_ids: Collection[int]) -> None:
        own = list(Combatant.objects.filter(fight__in=fight_ids, player=self._user).select_related("fight"))
        self._own_fighters = {(one.fight_id, one.number) for one in own}
        parts = (Part(self._user, one.fight, self._seat) for one in own)
        self._parts = {part.fight.pk: part for part in parts if not part.reads_all_secrets}
        self._posts = {post.pk: post for part in self._parts.values() for post in visible_posts(part)}

    def sees(self, table: str, row: Row) -> Row | None:
        """The part of the row that the referee may read.

        A row that points at one which he may not is dropped later.
        """
        return self._filters[table](row) if table in self._filters else row

    def _own(self, row: Row) -> Row | None:
        return row if row["user"] == self._user.pk else None

    def _picture(self, row: Row) -> Row | None:
        return row if may_see(self._user, self._seat, self._pictures[row["id"]]) else None

    def _fight(self, row: Row) -> Row:
        return row if row["status"] in Fight.FINISHED else row | {"seed": ""}

    def _fighter(self, row: Row) -> Row:
        if row["player"] == self._user.pk:
            return row
        return row | {
            "preferences": {},
            "orders": [],
            "queued": None,
            "queued_text": "",
            "queued_readers": None,
        }

    def _post(self, row: Row) -> Row | None:
        row["fallbacks"] = [one for one in row["fallbacks"] if (row["fight"], one[0]) in self._own_fighters]
        if row["fight"] not in self._parts:
            return row
        if not (post := self._posts.get(row["id"])):
            return None
        if post.author_id == self._user.pk:
            return row
        named = self._parts_for_him(post)
        return row | {
            "text_with_secrets": self._text_of(post) if named else "",
            "secret_readers": named,
            "has_dice": post.has_dice and any(self._may_see(post, *one) for one in self._rolls_of(post)),
        }

    def _post_reader(self, row: Row) -> Row | None:
        """Who else is named in a whisper's other parts is as secret as those are."""
        post = self._posts.get(row["post"])
        if not post or post.author_id == self._user.pk or row["user"] == self._user.pk:
            return row
        return row if any(row["user"] in named for named in self._parts_for_him(post)) else None

    def _post_picture(self, row: Row) -> Row | None:
        post = self._posts.get(row["row_id"])
        return (
            row
            if not post or self._pictures[row["picture"]].key in picture_keys(self._text_of(post))
            else None
        )

    def _roll(self, row: Row) -> Row | None:
        post = self._posts.get(row["post"])
        return row if not post or self._may_see(post, row["secret"], row["readers"]) else None

    def _rolls_of(self, post: Post) -> list[tuple[bool, list[int] | None]]:
        return list(post.rolls.values_list("secret", "readers"))

    def _may_see(self, post: Post, is_secret: bool, readers: list[int] | None) -> bool:
        """Not even their author is told how secret dice fell."""
        return not is_secret and (readers is None or self._user.pk in (*readers, post.author_id))

    def _parts_for_him(self, post: Post) -> list[list[int]]:
        return [named for named in post.secret_readers if self._user.pk in named]

    def _text_of(self, post: Post) -> str:
        return self._parts[post.fight_id].text_of(post)
