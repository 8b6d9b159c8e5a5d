"""The form for posting in a campaign's talk."""

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.prose.fields import ProseField


class RemarkForm(forms.Form):
    text = ProseField(label=_("Say something"), rows=3, required=True)
