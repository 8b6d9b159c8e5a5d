"""`RemarkForm`, which posted in a campaign's talk before that became a scene."""

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.prose.fields import ProseField


class RemarkForm(forms.Form):
    text = ProseField(label=_("Say something"), rows=3, required=True)
