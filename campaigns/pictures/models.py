"""Models for pictures, their uses in prose, and banners."""

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe

from campaigns.models import Campaign, Scene
from campaigns.prose.pictures import picture_html, picture_markup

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

    @property
    def markup(self) -> str:
        return picture_markup(self.key, self.alt)

    @property
    def html(self) -> SafeString:
        return mark_safe(picture_html(self.key, self.alt))


class Use(models.Model):
    """A picture's uploader, or a referee, put it in a row's prose. It counts while the prose still has it."""

    picture = models.ForeignKey(Picture, models.CASCADE, related_name="uses", db_index=False)
    # The label of the row's model, which is a key of the setting `PICTURE_APPEARANCES`.
    model = models.CharField(max_length=60)
    row_id = models.PositiveBigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["picture", "model", "row_id"], name="one_use_a_row")]

    def __str__(self) -> str:
        return f"Picture {self.picture_id} in {self.model} {self.row_id}"


class Banner(models.Model):
    """The picture that heads a scene, a place or, with neither, the campaign."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    scene = models.OneToOneField(Scene, models.CASCADE, null=True, blank=True, related_name="banner")
    # The key of one of the campaign's places, which belong to a higher app.
    place = models.CharField(max_length=40, blank=True, default="")
    picture = models.ForeignKey(Picture, models.CASCADE, related_name="banners")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["campaign", "place"], condition=models.Q(scene=None), name="one_banner"
            )
        ]

    def __str__(self) -> str:
        return f"Banner of {self.scene or self.place or self.campaign}"
