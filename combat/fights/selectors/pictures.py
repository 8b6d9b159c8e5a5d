"""Which of a picture's fight posts a viewer may read."""

from collections.abc import Collection, Iterator

from campaigns.access.seats import Seat, Viewer
from campaigns.pictures.selectors import Appearance
from combat.models import Fight, Post
from combat.selectors.fights import Part
from combat.selectors.matchups import name_of
from combat.selectors.thread import visible_posts


def fight_posts(viewer: Viewer, seat: Seat, ids: Collection[int]) -> Iterator[Appearance]:
    """Listed in the setting `PICTURE_APPEARANCES`."""
    for fight in Fight.objects.filter(pk__in=Post.objects.filter(pk__in=ids).values("fight")):
        part = Part(viewer, fight, seat)
        for post in visible_posts(part).filter(pk__in=ids):
            yield Appearance(name_of(fight, part.combatants), post.get_absolute_url(), part.text_of(post))
