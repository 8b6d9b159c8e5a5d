"""Forms for starting a campaign and changing its settings."""

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.models import MAX_ALLOWANCE, MAX_CAMPAIGN_NAME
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
