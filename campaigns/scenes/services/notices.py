"""Tells people of a scene's posts. A follower has one notice for a scene until he next reads it."""

from collections.abc import Iterable, Mapping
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
# The topics of a post's own notices, by its id. Notices store them.
MENTION_TOPIC, SECRET_TOPIC = "remark:{}", "secret:{}"


def follows_by_default(scene: Scene, role: str | None) -> bool:
    return not scene.is_talk and role in (Role.REFEREE, Role.PLAYER)


def announce_post(post: ScenePost, *, is_new: bool = True) -> None:
    """After an edit, only those who are newly named are told."""
    scene = post.scene
    roles = dict(Member.objects.filter(campaign=post.campaign_id).values_list("user", "role"))
    referees = {pk for pk, role in roles.items() if role == Role.REFEREE}
    named = set(post.readers.values_list("pk", flat=True)) if post.private else set()
    readers = _other_readers(post, named | referees, is_new=is_new)
    if post.author:
        named = _confidants(post, named, referees)
        _tell_named(post, post.author, readers, named)
    if is_new:
        _tell_followers(scene, _followers(scene, [user for user in readers if user.pk not in named], roles))


def forget_posts(post_ids: Iterable[int]) -> None:
    """Delete the notices that quote these posts or lead to their secrets."""
    topics = [topic.format(pk) for pk in post_ids for topic in (MENTION_TOPIC, SECRET_TOPIC)]
    Notice.objects.filter(topic__in=topics).delete()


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
    """Supersede the user's notices of a scene that he has read, so that its next post notifies him again."""
    topics = [f"scene:{scene.pk}", f"cast:{scene.pk}"]
    standing = Notice.objects.filter(topic__in=topics, user=user, superseded=False)
    if standing.update(superseded=True, mail_due=None):
        announce_counts([user.pk])


def _topic(scene: Scene, name: str) -> Topic:
    def describe() -> dict[str, object]:
        return {"name": in_every_language(lambda: str(scene))}

    return Topic(scene.campaign, f"{name}:{scene.pk}", scene.get_absolute_url(), describe)


def _other_readers(post: ScenePost, if_private: set[int], *, is_new: bool) -> list[User]:
    """Who may read the post, apart from its author. Only those in `if_private` read a private one."""
    scene = post.scene
    readers = [user for user in readers_of(scene) if user != post.author]
    if post.private:
        readers = [user for user in readers if user.pk in if_private]
    if is_new or scene.for_everyone:
        return readers
    return [user for user in readers if arrived_by(user, scene, post.pk)]


def _confidants(post: ScenePost, named: set[int], referees: set[int]) -> set[int]:
    """To whom the post or a secret part of it is addressed. A bare [private] is for the referees."""
    to_referees = [] in post.secret_readers or (post.private and not named)
    return named.union(*post.secret_readers, referees if to_referees else ())


def _tell_named(post: ScenePost, author: User, readers: list[User], confidants: set[int]) -> None:
    """Tell those for whom the post has a secret, and those whom it mentions."""
    campaign, path = post.scene.campaign, post.get_absolute_url()
    told = [user for user in readers if user.pk in confidants]
    tell_confidants(campaign, SECRET_TOPIC.format(post.pk), path, post, told)
    # A mention's notice quotes the post.
    text = "" if post.private else post.text
    key = MENTION_TOPIC.format(post.pk)
    notify_mentions(campaign, key, path, author=author, text=text, may_read=readers.__contains__)


def _followers(scene: Scene, users: list[User], roles: Mapping[int, str]) -> list[User]:
    chosen = dict(scene.bookmarks.exclude(follows=None).values_list("user", "follows"))
    return [user for user in users if chosen.get(user.pk, follows_by_default(scene, roles[user.pk]))]


def _tell_followers(scene: Scene, users: list[User]) -> None:
    topic = _topic(scene, "scene")
    standing = Notice.objects.filter(topic=topic.key, superseded=False)
    told = set(standing.values_list("user", flat=True))
    if fresh := [user for user in users if user.pk not in told]:
        add_notices(topic, [(user, Kind.SCENE_NEWS) for user in fresh])
        standing.filter(user__in=fresh).update(mail_due=F("mail_due") + MAIL_DELAY)
