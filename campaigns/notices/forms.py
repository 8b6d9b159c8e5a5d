"""Forms for mail preferences, devices, mentions on Discord, and adding a webhook."""

from django import forms
from django.conf import settings
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from campaigns.notices.models import MAX_CHANNEL_NAME, MAX_DEVICE_NAME, MAX_URL, Device, Subscription
from campaigns.notices.push_groups import Group


class MailForm(forms.Form):
    mail = forms.ChoiceField(
        label=_("Notices by mail"), choices=Subscription.Mail.choices, widget=forms.RadioSelect
    )


class SubscribeForm(forms.Form):
    """A script fills it in from the browser's subscription."""

    endpoint = forms.CharField(required=False, widget=forms.HiddenInput)
    p256dh = forms.CharField(required=False, widget=forms.HiddenInput)
    auth = forms.CharField(required=False, widget=forms.HiddenInput)


class DeviceForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=MAX_DEVICE_NAME)
    groups = forms.MultipleChoiceField(
        label=_("Notices that it gets"),
        choices=Group.choices,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    quiet_from = forms.TimeField(
        label=_("Quiet from"), required=False, widget=forms.TimeInput({"type": "time"})
    )
    quiet_until = forms.TimeField(
        label=_("Quiet until"), required=False, widget=forms.TimeInput({"type": "time"})
    )

    def __init__(self, data: QueryDict | None, device: Device) -> None:
        hours = {"quiet_from": device.quiet_from, "quiet_until": device.quiet_until}
        initial = {"name": device.name, "groups": [one for one in Group.values if one not in device.muted]}
        super().__init__(data, initial=initial | {name: f"{at:%H:%M}" for name, at in hours.items() if at})


class DiscordForm(forms.Form):
    discord_id = forms.CharField(
        label=_("Your Discord user ID"),
        required=False,
        help_text=_(
            "In Discord, turn on Developer Mode in the settings. Then open your profile and copy your ID."
        ),
        widget=forms.TextInput({"autocomplete": "off", "inputmode": "numeric"}),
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
