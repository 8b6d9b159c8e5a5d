"""Forms for mail preferences and for adding a webhook."""

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from campaigns.notices.models import MAX_CHANNEL_NAME, MAX_URL, Subscription


class MailForm(forms.Form):
    mail = forms.ChoiceField(
        label=_("Notices by mail"), choices=Subscription.Mail.choices, widget=forms.RadioSelect
    )


class WebhookForm(forms.Form):
    name = forms.CharField(
        label=_("Channel"),
        max_length=MAX_CHANNEL_NAME,
        help_text=_("A name to know it by here, such as #arena."),
    )
    url = forms.CharField(
        label=_("Address of the webhook"),
        max_length=MAX_URL,
        help_text=_("Whoever has it can post in your channel, so it is never shown again."),
        widget=forms.TextInput({"autocomplete": "off", "inputmode": "url", "spellcheck": "false"}),
    )
    language = forms.ChoiceField(label=_("Language"), choices=settings.LANGUAGES)
    every_post = forms.BooleanField(
        label=_("Send every post, and not only each fight's start and result"), required=False, initial=True
    )
