"""The form for writing a lore page."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.access.seats import Seat
from campaigns.lore.models import MAX_SUMMARY, MAX_TITLE, Revision
from campaigns.prose.fields import PageField


class PageForm(forms.Form):
    """The form for a new lore page, or for editing the one whose `latest` revision is given."""

    title = forms.CharField(label=_("Title"), max_length=MAX_TITLE)
    text = PageField(
        label=_("Text"),
        rows=16,
        help_text=_("[[Title]] links to a page or a warrior, and [[Title|words]] does so with other words."),
    )
    summary = forms.CharField(label=_("What you changed (optional)"), max_length=MAX_SUMMARY, required=False)
    secret = forms.BooleanField(label=_("Only for the referees, until it is revealed"), required=False)
    base = forms.IntegerField(widget=forms.HiddenInput, required=False, min_value=0, max_value=2**62)

    def __init__(self, data: Any, seat: Seat, latest: Revision | None = None, title: str = "") -> None:
        super().__init__(data, initial={"title": title})
        if latest:
            self.initial = {"title": latest.title, "text": latest.text, "base": latest.pk}
        else:
            del self.fields["summary"], self.fields["base"]
        if latest or not seat.referees:
            del self.fields["secret"]
