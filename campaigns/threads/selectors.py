"""What one viewer may read of the posts of a thread that he can see."""

from typing import Any

from django.apps import apps
from django.db.models import Exists, OuterRef, Q

from campaigns.models import ThreadPost
from campaigns.prose.secrets import keeping_secrets


def post_models() -> list[Any]:
    """Every table of posts. Whatever must reach all prose, such as erasure, walks this list."""
    return [one for one in apps.get_models() if issubclass(one, ThreadPost) and not one._meta.proxy]


def open_to(model: Any, user_id: int | None) -> Q:
    """The posts of `model` that someone who is no referee may see."""
    if not user_id:
        return Q(private=False)
    column = model.readers.field.m2m_field_name()
    named = model.readers.through.objects.filter(user=user_id, **{column: OuterRef("pk")})
    return Q(private=False) | Q(author=user_id) | Q(Exists(named))


def text_for(post: ThreadPost, user_id: int | None, referees: bool) -> str:
    """The prose with the secret parts that this user may read, tags included, and no trace of the others."""
    if not post.text_with_secrets or not user_id:
        return post.text
    if referees or post.author_id == user_id:
        return post.text_with_secrets
    kept = [place for place, named in enumerate(post.secret_readers) if user_id in named]
    return keeping_secrets(post.text_with_secrets, kept) if kept else post.text
