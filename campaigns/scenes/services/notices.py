"""Tells people of a scene's posts. A follower has one notice for a scene until he next reads it."""

from datetime import timedelta

from django.db.models import F

from campaigns.accounts.models import User
from campaigns.changes.announcing import announce_counts
from campaigns.models import Member, Role, Scene, ScenePost
from campaigns.notices.models import Kind, Notice
from campaigns.notices.services.notify import Topic, add_notices, notify_mentions, replace_notices
from campaigns.notices.wording import in_every_language
from campaigns.scenes.selectors.access import arrived_by, readers_of
from campaigns.threads.notices import tell_confidants

# Whoever reads the scene within this time is not mailed, so a lively hour is not a mail for each post.
MAIL_DELAY = timedelta(minutes=30)


def follows_by_default(scene: Scene, role: str | None) -> bool:
    return not scene.is_talk and role in (Role.REFEREE, Role.PLAYER)


def announce_post(post: ScenePost, *, is_new: bool = True) -> None:
    """After an edit, only those who are newly named are told."""
    scene, roles = (
        post.scene,
        dict(Member.objects.filter(campaign=post.campaign_id).values_list("user", "role")),
    )
    named = set(post.readers.values_list("pk", flat=True)) if post.private else set()
    readers = [
        user
        for user in readers_of(scene)
        if user != post.author and (not post.private or user.pk in named or roles[user.pk] == Role.REFEREE)
    ]
    if not (is_new or scene.for_everyone):
        readers = [user for user in readers if arrived_by(user, scene, post.pk)]
    if post.author:
        # A bare [private] is addressed to the referees.
        to_referees = [] in post.secret_readers or (post.private and not named)
        named = named.union(
            *post.secret_readers, (pk for pk in roles if to_referees and roles[pk] == Role.REFEREE)
        )
        path, key = post.get_absolute_url(), f"remark:{post.pk}"
        confidants = [user for user in readers if user.pk in named]
        tell_confidants(scene.campaign, f"secret:{post.pk}", path, post, confidants)
        # A mention's notice quotes the post.
        text = "" if post.private else post.text
        notify_mentions(
            scene.campaign, key, path, author=post.author, text=text, may_read=readers.__contains__
        )
    if is_new:
        chosen = dict(scene.bookmarks.exclude(follows=None).values_list("user", "follows"))
        followers = [
            user for user in readers if chosen.get(user.pk, follows_by_default(scene, roles[user.pk]))
        ]
        _tell_followers(scene, [user for user in followers if user.pk not in named])


def forget_post(post: ScenePost) -> None:
    """Delete the notices that quote a post or lead to its secrets."""
    Notice.objects.filter(topic__in=[f"remark:{post.pk}", f"secret:{post.pk}"]).delete()


def announce_waiting(scene: Scene, actor: User | None) -> None:
    awaited = [] if scene.closed else [(user, Kind.SCENE_WAITS) for user in scene.waits_for.all()]
    replace_notices(_topic(scene, "waits"), awaited, actor=actor)


def announce_admission(scene: Scene, users: list[User]) -> None:
    add_notices(_topic(scene, "cast"), [(user, Kind.IN_SCENE) for user in users])


def forget_scene(scene: Scene, still_reading: list[User]) -> None:
    """Delete the notices of those who can no longer read the scene."""
    address = scene.get_absolute_url()
    about = Notice.objects.filter(campaign=scene.campaign_id, path__startswith=address)
    about.exclude(user__in=still_reading).delete()


def settle_notices(scene: Scene, user: User) -> None:
    """He has read the scene, so the next post may tell him again."""
    topics = [f"scene:{scene.pk}", f"cast:{scene.pk}"]
    standing = Notice.objects.filter(topic__in=topics, user=user, superseded=False)
    if standing.update(superseded=True, mail_due=None):
        announce_counts([user.pk])


def _topic(scene: Scene, name: str) -> Topic:
    def describe() -> dict[str, object]:
        return {"name": in_every_language(lambda: str(scene))}

    return Topic(scene.campaign, f"{name}:{scene.pk}", scene.get_absolute_url(), describe)


def _tell_followers(scene: Scene, users: list[User]) -> None:
    topic = _topic(scene, "scene")
    standing = Notice.objects.filter(topic=topic.key, superseded=False)
    told = set(standing.values_list("user", flat=True))
    if fresh := [user for user in users if user.pk not in told]:
        add_notices(topic, [(user, Kind.SCENE_NEWS) for user in fresh])
        standing.filter(user__in=fresh).update(mail_due=F("mail_due") + MAIL_DELAY)
