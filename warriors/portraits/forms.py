"""The form for uploading a portrait."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from warriors.portraits import images


class PortraitForm(forms.Form):
    picture = forms.FileField(
        label=_("Picture"), widget=forms.FileInput({"accept": "image/*,.heic,.heif,.avif"})
    )

    def __init__(self, *sent: Any) -> None:
        super().__init__(*sent)
        self.fields["picture"].help_text = _(
            "JPEG, PNG, HEIC, AVIF, WebP or GIF, up to %(bytes)d MB and %(pixels)d million pixels. "
            "Only those who can see the campaign will see it."
        ) % {"bytes": images.MAX_MEGABYTES, "pixels": images.MAX_MEGAPIXELS}
