"""Prepares a scene's posts for one viewer's page."""

from collections import defaultdict
from dataclasses import dataclass

from django.utils.safestring import SafeString
from django.utils.timezone import get_current_timezone_name

from campaigns.models import ScenePost
from campaigns.prose.pictures import without_pictures
from campaigns.scenes import hooks
from campaigns.scenes.selectors.access import SceneSeat
from campaigns.scenes.selectors.voices import Speaker, speakers_of
from campaigns.scenes.services.posts import may_edit, may_remove
from campaigns.threads.rendering import html_of
from campaigns.threads.selectors import text_for
from campaigns.web.fragments import fragment_key


@dataclass(frozen=True)
class ShownScenePost:
    post: ScenePost
    speaker: Speaker
    text: str
    # The names of a private post's readers.
    readers: list[str]
    cards: list[hooks.Card]
    quotable: bool
    editable: bool
    removable: bool
    # Someone other than the viewer wrote it.
    reportable: bool = False

    @property
    def html(self) -> SafeString:
        return html_of(self.post, self.text)

    @property
    def cache_key(self) -> str:
        """A key made of everything that `post.jinja` shows above the post's cards."""
        post = self.post
        return fragment_key(
            "scene_post",
            (post.pk, post.scene_id, post.created, post.edited, post.voice, post.author_id, str(post.author)),
            (post.private, post.hidden, post.removed, post.by_token, self.readers),
            (self.speaker, self.text, self.quotable, self.editable, self.removable, self.reportable),
            get_current_timezone_name(),
        )


def show_posts(here: SceneSeat, posts: list[ScenePost]) -> list[ShownScenePost]:
    speakers = speakers_of(here.scene.campaign_id, posts)
    cards: dict[int, list[hooks.Card]] = defaultdict(list)
    if with_cards := [post for post in posts if post.has_cards]:
        for card in (card for cards_of in hooks.cards for card in cards_of(here, with_cards)):
            cards[card.post_id].append(card)
    readers: dict[int, list[str]] = defaultdict(list)
    if private := [one.pk for one in posts if one.private]:
        named = ScenePost.readers.through.objects.filter(scenepost__in=private)
        for reader in named.select_related("user").order_by("user__username"):
            readers[reader.scenepost_id].append(str(reader.user))
    return [
        ShownScenePost(
            post,
            speakers[post.pk],
            text_for(post, here.confidant_id, here.seat.referees),
            readers[post.pk],
            cards[post.pk],
            quotable=here.may_post and bool(post.text) and not post.private,
            editable=may_edit(here, post),
            removable=may_remove(here, post),
            reportable=post.author_id != (here.viewer.pk or 0),
        )
        for post in posts
    ]


def quotation_of(here: SceneSeat, post_id: int) -> str:
    """A post's open words, ready to paste. Secrets are never quoted, since the reply would publish them.

    Nor are pictures, which a referee's reply could publish too.
    """
    post = here.posts.filter(pk=post_id, private=False).exclude(text="").select_related("author").first()
    if not post:
        return ""
    name = speakers_of(post.campaign_id, [post])[post.pk].name.replace("[", "(").replace("]", ")")
    return f"[quote={name}]\n{without_pictures(post.text)}\n[/quote]\n\n"
