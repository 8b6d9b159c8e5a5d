"""Models for pictures, the places where they were put, and the ones that head a campaign or a scene."""

from django.conf import settings
from django.db import models
from django.urls import reverse

from campaigns.models import Campaign, Scene

MAX_ALT = 200


class Picture(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="pictures")
    uploader = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    # What prose and addresses call it. It is random, and ends with the size, so a page can keep its space.
    key = models.CharField(max_length=32, unique=True)
    alt = models.CharField(max_length=MAX_ALT)
    file = models.FileField(upload_to="pictures")
    # A copy for pages. It is empty if `file` is small enough.
    small = models.FileField(upload_to="pictures", blank=True)
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()
    # The bytes of both files.
    size = models.PositiveIntegerField()
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.alt

    def get_absolute_url(self) -> str:
        return reverse("picture", args=[self.key])


class Use(models.Model):
    """A picture's uploader, or a referee, put it in a row's prose. It counts while the prose still has it."""

    picture = models.ForeignKey(Picture, models.CASCADE, related_name="uses", db_index=False)
    # The label of the row's model, which is a key of the setting `PICTURE_HOLDERS`.
    model = models.CharField(max_length=60)
    row_id = models.PositiveBigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["picture", "model", "row_id"], name="one_use_a_row")]

    def __str__(self) -> str:
        return f"Picture {self.picture_id} in {self.model} {self.row_id}"


class Banner(models.Model):
    """The picture that heads a scene or, with no scene, the campaign."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    scene = models.OneToOneField(Scene, models.CASCADE, null=True, blank=True, related_name="banner")
    picture = models.ForeignKey(Picture, models.CASCADE, related_name="banners")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign"], condition=models.Q(scene=None), name="one_header")
        ]

    def __str__(self) -> str:
        return f"Banner of {self.scene or self.campaign}"
