"""What deleting an account does to the posts of every kind of thread."""

from collections.abc import Callable

from django.db.models import Q

from campaigns.accounts.models import User
from campaigns.prose.secrets import without_name
from campaigns.threads.selectors import post_models


def erase_secrets_of(user: User) -> None:
    """Delete the user's private posts, and the secret parts of the others. The caller holds the locks."""
    for model in post_models():
        own = model.objects.filter(author=user)
        own.filter(private=True).delete()
        own.exclude(text_with_secrets="").update(text_with_secrets="", secret_readers=[])


def erase_name_from_posts(user: User, without_mentions: Callable[[str], str]) -> dict[type, list[int]]:
    """Take the user out of other people's prose: its mentions, and the readers of its secret parts.

    Return, by model, the ids of the posts that named the user there or as a private post's reader.
    """
    naming = {}
    for model in post_models():
        naming[model] = list(model.objects.filter(readers=user).values_list("pk", flat=True))
        rows = model.objects.filter(Q(text__contains="@") | ~Q(text_with_secrets=""))
        for pk, text, whole, named in list(
            rows.values_list("pk", "text", "text_with_secrets", "secret_readers")
        ):
            places = [place for place, readers in enumerate(named) if user.pk in readers]
            erased = {
                "text": without_mentions(text),
                "text_with_secrets": without_mentions(without_name(whole, user.username, places)),
                "secret_readers": [[one for one in readers if one != user.pk] for readers in named],
            }
            if list(erased.values()) != [text, whole, named]:
                # If its author has edited it meanwhile, the new text stays.
                model.objects.filter(pk=pk, text=text, text_with_secrets=whole).update(**erased)
                naming[model].append(pk)
    return naming
