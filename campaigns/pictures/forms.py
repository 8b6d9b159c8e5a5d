"""The form for uploading a picture."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.pictures import images
from campaigns.pictures.models import MAX_ALT


class PictureForm(forms.Form):
    picture = forms.FileField(
        label=_("Picture"), widget=forms.FileInput({"accept": "image/*,.heic,.heif,.avif"})
    )
    alt = forms.CharField(
        label=_("What it shows"),
        max_length=MAX_ALT,
        help_text=_("A few words for whoever cannot see it, such as “Map of the harbour”."),
    )

    def __init__(self, *sent: Any, **options: Any) -> None:
        super().__init__(*sent, **options)
        self.fields["picture"].help_text = _(
            "JPEG, PNG, HEIC, AVIF, WebP or GIF, up to %(bytes)d MB and %(pixels)d million pixels."
        ) % {"bytes": images.MAX_MEGABYTES, "pixels": images.MAX_MEGAPIXELS}
