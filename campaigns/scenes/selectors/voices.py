"""Whom a user may speak as in a scene, and the name and face that a post is shown with."""

from dataclasses import dataclass
from typing import Any
from zlib import crc32

from django.templatetags.static import static
from django.utils.translation import gettext as _

from campaigns.faces.addresses import drawn_face
from campaigns.models import Participant, Scene, ScenePost
from campaigns.scenes.selectors.access import SceneSeat
from campaigns.sql.rows import values_where
from campaigns.threads import hooks
from campaigns.threads.hooks import Character

Voice = ScenePost.Voice


@dataclass(frozen=True)
class Speaker:
    name: str
    face: str
    link: str = ""


def warriors_to_speak_as(here: SceneSeat) -> list[Character]:
    """A player's living warriors who are in the scene. A referee has the house's too."""
    scene, referees = here.scene, here.seat.referees
    if scene.is_talk or not here.viewer.pk:
        return []
    own = [one for one in hooks.playable(scene.campaign_id, here.viewer.pk, referees) if one.living]
    if scene.for_everyone or referees:
        return own
    cast = set(scene.participants.values_list("warrior_id", flat=True))
    return [one for one in own if one.id in cast]


def opening_voice(here: SceneSeat) -> dict[str, Any]:
    """Who speaks a scene's first post, as arguments for `post_in_scene`."""
    if here.seat.referees:
        return {"voice": Voice.NARRATOR}
    own = warriors_to_speak_as(here)
    return {"voice": Voice.WARRIOR, "warrior_id": own[0].id} if own else {}


def cast_of(scene: Scene) -> list[Character]:
    ids = (
        []
        if scene.is_talk
        else [pk for (pk,) in values_where(Participant, "scene_id", [scene.pk], "warrior_id")]
    )
    return hooks.characters(scene.campaign_id, ids) if ids else []


def speakers_of(campaign_id: int, posts: list[ScenePost]) -> dict[int, Speaker]:
    """Who speaks in each post, by the post's id."""
    ids = {post.warrior_id for post in posts if post.warrior_id}
    warriors = {one.id: one for one in hooks.characters(campaign_id, ids)} if ids else {}
    return {post.pk: _speaker(post, warriors.get(post.warrior_id or 0)) for post in posts}


def _speaker(post: ScenePost, warrior: Character | None) -> Speaker:
    if warrior:
        return Speaker(warrior.name, warrior.face, warrior.link)
    if post.voice == Voice.NARRATOR:
        return Speaker(_("The narrator"), static("img/emblem.svg"))
    if post.voice == Voice.USER:
        return Speaker(str(post.author or _("A former player")), drawn_face("person", post.author_id or 0))
    # The same name always has the same face.
    return Speaker(post.speaker, drawn_face("character", crc32(post.speaker.casefold().encode()) % 10**6))
