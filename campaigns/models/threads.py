"""What the posts of scenes, of talk and of fights have in common."""

from django.conf import settings
from django.db import models


class ThreadPost(models.Model):
    """Some prose, its author and its audience. `campaigns/threads/` writes and reads its secrets."""

    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    # The prose without its secret parts: whoever may see the post may read all of this.
    text = models.TextField(blank=True)
    # The prose as typed, if it has secret parts, and for each of those the ids of the users whom it names.
    text_with_secrets = models.TextField(blank=True, db_default="", default="")
    secret_readers = models.JSONField(default=list, blank=True)
    # A private post is seen only by its author, its `readers` and the referees.
    private = models.BooleanField(default=False)
    readers = models.ManyToManyField(settings.AUTH_USER_MODEL, blank=True, related_name="+")
    created = models.DateTimeField(auto_now_add=True)
    edited = models.DateTimeField(null=True, blank=True)
    # A referee or the site's operator erased its words, and it can be given no others.
    hidden = models.BooleanField(default=False)
    # It was sent through the API.
    by_token = models.BooleanField(default=False, db_default=False)

    class Meta:
        abstract = True

    @property
    def typed(self) -> str:
        """All that its author wrote, secrets included."""
        return self.text_with_secrets or self.text

    def clear_words(self) -> None:
        self.text, self.text_with_secrets, self.secret_readers = "", "", []
