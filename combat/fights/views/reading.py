"""A fight for those who only read it: the story without dice, and the picture that goes with its link."""

from dataclasses import dataclass

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.safestring import SafeString
from django.views.decorators.http import require_safe

from campaigns.threads.rendering import html_of
from campaigns.web.fragments import cached, fragment_key
from combat import narration
from combat.fights.link_preview import in_campaigns_language, link_preview, picture_of
from combat.models import Combatant, Post
from combat.narration.lines import CardLine
from combat.selectors import thread
from combat.selectors.fights import Part, visible_fight

POSTS_A_PAGE = 150


@dataclass(frozen=True)
class Passage:
    post: Post
    speaker: Combatant | None
    face: str
    lines: list[CardLine]
    html: SafeString


@require_safe
def read(request: HttpRequest, fight_id: int) -> HttpResponse:
    part = visible_fight(request.user, fight_id)
    posts = Paginator(thread.story_posts(part), POSTS_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "part": part,
        "seat": part.seat,
        "fight": part.fight,
        "posts": posts,
        "passages": _passages(part, thread.with_whispers(part, list(posts))),
        "link_preview": link_preview(part),
    }
    return render(request, "combat/fights/reading.html", context)


def _passages(part: Part, posts: list[Post]) -> list[Passage]:
    events, speakers = thread.events_by_post(posts), {one.pk: one for one in part.combatants}
    passages = []
    for post in posts:
        lines = (
            narration.story_lines(part.cast, post.standing_part(events[post.pk])) if post.last_event else []
        )
        speaker = speakers.get(post.combatant_id or 0)
        face = part.faces[speaker.number] if speaker else ""
        passages.append(Passage(post, speaker, face, lines, html_of(post, part.text_of(post))))
    return passages


@require_safe
def picture(request: HttpRequest, fight_id: int) -> HttpResponse:
    """The picture of a link's preview."""
    part = visible_fight(request.user, fight_id)
    with in_campaigns_language(part):
        key = fragment_key(
            "fight_picture",
            part.fight.pk,
            part.fight.commitment,
            part.fight.revision,
            part.fight.campaign.name,
        )
        return HttpResponse(cached(key, lambda: picture_of(part)), content_type="image/png")
