"""Forms for rolling and naming an arena warrior, for the step between bouts, and for applying."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.models import Campaign
from campaigns.prose.fields import ProseField
from palestra.arena.models import Career
from palestra.arena.rules.schools import ARMED, KITS, MARTIAL, suggested_name
from palestra.arena.selectors import APPLY, FIGHT, REROLL, REST, RESUME, TRAIN, kit_from
from warriors.creation.forms import KitForm
from warriors.models import MAX_NAME
from warriors.models.labels import local
from warriors.rules.styles import STARTING_STYLES
from warriors.sheets.fields import SexField

OWN_KIT = "own"


class CareerForm(forms.Form):
    school = forms.ChoiceField(choices=[(school, school) for school in (ARMED, MARTIAL)], initial=ARMED)
    mortal = forms.BooleanField(
        label=_("A mortal career"),
        required=False,
        help_text=_(
            "This warrior can die on the ladder, or lose a limb for good. It cannot be changed later."
        ),
    )


class EnterForm(KitForm):
    """A draft's name and kit. The pieces, and the style, are read only if the `suggestion` is `OWN_KIT`."""

    name = forms.CharField(label=_("Name"), max_length=MAX_NAME)
    sex = SexField()

    def __init__(self, data: Mapping[str, Any] | None, career: Career) -> None:
        warrior, self.suggestions = career.warrior, KITS[career.school]
        first, default = next(iter(self.suggestions.items()))
        initial = {"name": local(suggested_name(warrior.pk)[1]), "sex": warrior.sex, "suggestion": first}
        super().__init__(
            data, warrior=warrior, initial=initial | vars(kit_from(warrior.campaign, default.gear))
        )
        self.fields["sex"].help_text = ""
        self.fields["suggestion"] = forms.ChoiceField(
            choices=[(key, key) for key in (*self.suggestions, OWN_KIT)]
        )
        if career.school == MARTIAL:
            styles = [(key, local(style.name)) for key, style in STARTING_STYLES.items()]
            self.fields["style"] = forms.ChoiceField(
                label=_("Style"), choices=styles, initial=default.gear.style, required=False
            )

    def clean(self) -> None:
        if suggestion := self.suggestions.get(self.cleaned_data.get("suggestion", "")):
            self.kit, self.style = kit_from(self.warrior.campaign, suggestion.gear), suggestion.gear.style
        else:
            self.style = self.cleaned_data.get("style", "")
            super().clean()


class StepForm(forms.Form):
    """What a warrior does between bouts. `do` is the button pressed; with none, it is the page's `step`."""

    step = forms.ChoiceField(choices=[(step, step) for step in (REROLL, FIGHT, RESUME, REST, TRAIN, APPLY)])
    rung = forms.IntegerField(required=False)
    fought = forms.IntegerField(required=False)
    week = forms.IntegerField(required=False)
    skill = forms.CharField(required=False)

    def __init__(self, data: Mapping[str, Any]) -> None:
        sent = {name: data.get(name) for name in self.base_fields}
        super().__init__(sent | {"step": data.get("do") or data.get("step")})


class ApplyForm(forms.Form):
    message = ProseField(
        label=_("A word for the referee (optional)"),
        rows=2,
        help_text=_("It goes with your request to join, if you are not a member yet."),
    )

    def __init__(self, data: Mapping[str, Any] | None, campaigns: list[Campaign]) -> None:
        super().__init__(data, initial={"campaign": campaigns[0].pk if campaigns else None})
        self.campaigns = {campaign.pk: campaign for campaign in campaigns}
        self.fields["campaign"] = forms.TypedChoiceField(choices=list(self.campaigns.items()), coerce=int)
