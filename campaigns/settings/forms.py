"""Forms for starting a campaign and changing its settings."""

from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from campaigns.models import MAX_ALLOWANCE, MAX_CAMPAIGN_NAME
from campaigns.models.campaigns import MAX_PITCH, MAX_PLAYERS
from campaigns.prose.fields import ProseField


class CampaignForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=MAX_CAMPAIGN_NAME)
    description = ProseField(
        label=_("Description"), help_text=_("The setting, the tone, how often you post.")
    )
    public = forms.BooleanField(
        label=_("Public campaign"),
        help_text=_(
            "Anyone may read a public campaign and ask to join. A private one is seen only by its members."
        ),
        initial=True,
        required=False,
        widget=forms.CheckboxInput({"role": "switch"}),
    )


class SettingsForm(CampaignForm):
    fights_need_approval = forms.BooleanField(
        label=_("Fights need a referee's approval"),
        help_text=_("With this off, a fight begins as soon as the challenge is accepted."),
        required=False,
        widget=forms.CheckboxInput({"role": "switch"}),
    )
    forbids_tokens = forms.BooleanField(
        label=_("Forbid playing through the API"),
        help_text=_("Bots and other programs can then only read. Otherwise their posts are marked as such."),
        required=False,
        widget=forms.CheckboxInput({"role": "switch"}),
    )
    max_living_warriors = forms.IntegerField(
        label=_("Living warriors per player"),
        help_text=_("The dead and the retired do not count."),
        min_value=1,
        max_value=MAX_ALLOWANCE,
    )
    max_rerolls = forms.IntegerField(
        label=_("Rerolls per player"),
        help_text=_("How often a player may throw away a new warrior's dice."),
        min_value=0,
        max_value=MAX_ALLOWANCE,
    )


def _switch(label: Any, help_text: Any) -> forms.BooleanField:
    widget = forms.CheckboxInput({"role": "switch"})
    return forms.BooleanField(label=label, help_text=help_text, required=False, widget=widget)


class RecruitingForm(forms.Form):
    pitch = forms.CharField(
        label=_("The pitch"),
        max_length=MAX_PITCH,
        required=False,
        help_text=_("One or two sentences that make a stranger want to play."),
    )
    language = forms.ChoiceField(
        label=_("The language you play in"), choices=[("", _("Either")), *settings.LANGUAGES], required=False
    )
    wants_players = _switch(
        _("We want players"), _("A public campaign then heads the list, and shows on the front page.")
    )
    max_players = forms.IntegerField(
        label=_("Places for players"),
        min_value=1,
        max_value=MAX_PLAYERS,
        required=False,
        help_text=_("Leave it empty for no limit. You can always invite more."),
    )
    admits_players = _switch(
        _("Admit players without asking me"),
        _("In a public campaign, while there is a place. Someone you have removed still has to ask."),
    )
    approves_rolled = _switch(
        _("Approve rolled warriors without asking me"), _("Typed-in sheets still come to your desk.")
    )
