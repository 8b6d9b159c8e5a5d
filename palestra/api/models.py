"""Personal tokens for the API."""

from django.conf import settings
from django.db import models

MAX_TOKEN_NAME = 40
MAX_TOKENS = 10


class Token(models.Model):
    """Lets a program act as its user. The secret itself is never stored."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=MAX_TOKEN_NAME)
    may_play = models.BooleanField(default=False)
    # The secret's SHA-256. It is empty until the secret has been made, for the page that shows it.
    digest = models.CharField(max_length=64, blank=True, db_index=True)
    created = models.DateTimeField(auto_now_add=True)
    last_used = models.DateField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "name"], name="one_token_a_name")]

    def __str__(self) -> str:
        return self.name
