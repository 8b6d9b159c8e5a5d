"""The model for dice that were typed in a fight's story or side post. They are no part of its events."""

from django.db import models

from combat.models.fights import Post
from warriors.models import PostRoll


class FightRoll(PostRoll):
    post = models.ForeignKey(Post, models.CASCADE, related_name="rolls")
