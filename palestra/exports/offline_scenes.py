"""The scenes and the notes of a campaign's offline zip."""

from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import replace
from html import unescape
from typing import Any

from django.template.loader import render_to_string
from django.utils.html import strip_tags

from campaigns.access.seats import Seat, Viewer
from campaigns.models import Scene
from campaigns.notes.selectors import titled_notes
from campaigns.scenes.selectors.access import SceneSeat, scene_seat
from campaigns.scenes.selectors.voices import cast_of
from campaigns.scenes.shown_posts import ShownScenePost, show_posts
from campaigns.threads.selectors import text_for
from combat.exports.downloads import to_json

POSTS_AT_ONCE = 200


class OfflineScenes:
    """What the viewer may read. It is drawn as if the campaign were archived, and so has no buttons."""

    def __init__(self, viewer: Viewer, seat: Seat) -> None:
        campaign = copy(seat.campaign)
        campaign.archived = True
        at_rest, scenes = Seat(campaign, seat.role), campaign.scenes.order_by("pk")
        self.seats = [here for scene in scenes if (here := scene_seat(viewer, scene, at_rest))]
        self.scenes = [here.scene for here in self.seats]
        self.notes = titled_notes(viewer, seat)

    @property
    def addresses(self) -> dict[str, str]:
        return {scene.get_absolute_url(): f"{_name(scene)}.html" for scene in self.scenes}

    def files(
        self, render: Callable[..., str], still_working: Callable[[], None]
    ) -> Iterator[tuple[str, str | bytes]]:
        for here in self.seats:
            scene, entries = here.scene, list(_entries(here, still_working))
            data, shown = f"data/{_name(scene)}.json", {"scene": scene, "here": here, "entries": entries}
            yield f"{_name(scene)}.html", render("scene", data, cast=cast_of(scene), **shown)
            about = {name: getattr(scene, name) for name in ("id", "title", "chapter", "closed", "is_talk")}
            yield data, to_json(about | {"posts": [_post(here, entry) for entry in entries]})
        if self.notes:
            data = "data/notes.json"
            yield "notes.html", render("notes", data, notes=self.notes)
            yield (
                data,
                to_json({"notes": [{"about": title, "text": note.text} for title, note in self.notes]}),
            )


def _name(scene: Scene) -> str:
    return "talk" if scene.is_talk else f"scene-{scene.pk}"


def _entries(here: SceneSeat, still_working: Callable[[], None]) -> Iterator[ShownScenePost]:
    after = 0
    while posts := list(here.posts.filter(pk__gt=after).select_related("author")[:POSTS_AT_ONCE]):
        still_working()
        yield from (replace(entry, reportable=False) for entry in show_posts(here, posts))
        after = posts[-1].pk


def _post(here: SceneSeat, entry: ShownScenePost) -> dict[str, Any]:
    post = entry.post
    cards = (render_to_string(one.template, {"card": one.data, "here": here}) for one in entry.cards)
    return {
        "author": post.author and post.author.username,
        "speaker": entry.speaker.name,
        "text": text_for(post, here.confidant_id, here.seat.referees),
        "cards": [" ".join(unescape(strip_tags(card.replace("<", " <"))).split()) for card in cards],
        **{name: getattr(post, name) for name in ("id", "voice", "private", "created", "edited", "hidden")},
        "by_token": post.by_token,
    }
