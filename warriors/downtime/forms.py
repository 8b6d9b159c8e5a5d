"""Forms for training points, downtime actions and rest."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.models import Campaign
from warriors.downtime import selectors as downtime
from warriors.downtime.services.rest import MAX_WEEKS
from warriors.models import Warrior, labels
from warriors.rules.skills import SKILLS
from warriors.sheets.fields import set_choices
from warriors.sheets.selectors.numbers import sheet_of, taught_styles
from warriors.sheets.selectors.rosters import free_warriors, roster


class PointsForm(forms.Form):
    """A warrior's training points. Each field has all the points in its skill, and an empty one has none."""

    def __init__(self, data: Mapping[str, Any] | None = None, *, warrior: Warrior) -> None:
        super().__init__(data, initial=dict.fromkeys(SKILLS, 0) | warrior.skill_points)
        self.warrior = warrior
        for skill, (least, most) in downtime.point_limits(warrior).items():
            self.fields[skill] = forms.IntegerField(label=labels.SKILL[skill], min_value=0, required=False)
            self.fields[skill].widget.attrs.update(min=least, max=most)

    @property
    def points(self) -> dict[str, int]:
        return {skill: self.cleaned_data.get(skill) or 0 for skill in SKILLS}

    def tally(self) -> dict[str, Any]:
        """What the skills would come to, and the points that would be left."""
        warrior = self.warrior
        spent = warrior.skill_points
        self.is_valid()
        wanted = self.points if self.is_bound else spent
        limits = downtime.point_limits(warrior)
        totals = [
            {
                "label": labels.SKILL[skill],
                "value": value - spent.get(skill, 0) + wanted.get(skill, 0),
                "over": wanted.get(skill, 0) > limits[skill][1],
            }
            for skill, value in sheet_of(warrior).skills.items()
        ]
        left = downtime.points_left(warrior) + sum(spent.values()) - sum(wanted.values())
        return {"totals": totals, "left": left}


class DowntimeForm(forms.Form):
    """What any button on the downtime page sends."""

    week = forms.IntegerField(required=False)
    skill = forms.CharField(required=False)
    alone = forms.BooleanField(required=False)
    replace = forms.BooleanField(required=False)
    style: forms.ModelChoiceField = forms.ModelChoiceField(
        None,
        error_messages=dict.fromkeys(
            ("invalid_choice", "required"), _("That style is not taught in this campaign.")
        ),
    )
    master: forms.ModelChoiceField = forms.ModelChoiceField(
        None,
        required=False,
        error_messages={"invalid_choice": _("A master must be a living warrior who knows the style.")},
    )

    def __init__(self, data: Mapping[str, Any], *, warrior: Warrior) -> None:
        super().__init__(data)
        style, master = self.fields["style"], self.fields["master"]
        assert isinstance(style, forms.ModelChoiceField)
        assert isinstance(master, forms.ModelChoiceField)
        style.queryset, style.required = taught_styles(warrior.campaign), "skill" not in data
        master.queryset = roster(warrior.campaign)


class RestForm(forms.Form):
    warrior: forms.ModelChoiceField = forms.ModelChoiceField(
        None, label=_("Who rests"), required=False, empty_label=_("Everyone who is not in a fight")
    )
    weeks = forms.IntegerField(label=_("Weeks"), min_value=1, max_value=MAX_WEEKS, initial=1)

    def __init__(self, data: Mapping[str, Any] | None = None, *, campaign: Campaign) -> None:
        super().__init__(data)
        set_choices(self.fields["warrior"], free_warriors(campaign).prefetch_related(None))
