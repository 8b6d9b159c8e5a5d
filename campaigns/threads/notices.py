"""Tells people that a post has a secret for them."""

from collections.abc import Collection

from campaigns.accounts.models import User
from campaigns.models import Campaign, ThreadPost
from campaigns.notices.models import Kind, Notice
from campaigns.notices.services.notify import Topic, add_notices


def tell_confidants(
    campaign: Campaign, key: str, path: str, post: ThreadPost, users: Collection[User]
) -> None:
    """Notify each reader of a post's secrets once, and delete the notices of former readers.

    It never quotes the secret, since mail and feeds are read in other places.
    """
    Notice.objects.filter(topic=key).exclude(user__in=users).delete()
    if users:
        topic = Topic(campaign, key, path, lambda: {"name": str(post.author)})
        add_notices(topic, [(user, Kind.SECRET) for user in users])
