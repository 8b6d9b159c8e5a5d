"""Forms for martial skills, downtime and styles."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _

from campaigns.prose.fields import ProseField
from warriors import labels, prospects, selectors
from warriors.models import MAX_NAME, Style, Warrior
from warriors.rules.skills import SKILLS
from warriors.rules.techniques import TECHNIQUES
from warriors.rules.words import Words
from warriors.services import Design

SLOTS = ("first", "second")


class PointsForm(forms.Form):
    """Each field has all the points in its skill. An empty one has none."""

    def __init__(self, data: Mapping[str, Any] | None = None, *, warrior: Warrior) -> None:
        super().__init__(data, initial=dict.fromkeys(SKILLS, 0) | warrior.skill_points)
        self.warrior = warrior
        for skill, (least, most) in prospects.point_limits(warrior).items():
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
        limits = prospects.point_limits(warrior)
        totals = [
            {
                "label": labels.SKILL[skill],
                "value": value - spent.get(skill, 0) + wanted.get(skill, 0),
                "over": wanted.get(skill, 0) > limits[skill][1],
            }
            for skill, value in selectors.sheet_of(warrior).skills.items()
        ]
        left = prospects.points_left(warrior) + sum(spent.values()) - sum(wanted.values())
        return {"totals": totals, "left": left}


class DowntimeForm(forms.Form):
    """What any button on the downtime page sends."""

    week = forms.IntegerField(required=False)
    skill = forms.CharField(required=False)
    alone = forms.BooleanField(required=False)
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
        style.queryset, style.required = selectors.taught_styles(warrior.campaign), "skill" not in data
        master.queryset = selectors.roster(warrior.campaign)


def _techniques() -> list[tuple[str, str]]:
    named = [(key, labels.local(technique.name)) for key, technique in TECHNIQUES.items()]
    return [("", gettext("Choose a technique")), *named]


class StyleForm(forms.Form):
    name_en = forms.CharField(label=_("Name in English"), max_length=MAX_NAME, required=False)
    name_es = forms.CharField(label=_("Name in Spanish"), max_length=MAX_NAME, required=False)
    description_en = ProseField(label=_("Description in English"), rows=3)
    description_es = ProseField(label=_("Description in Spanish"), rows=3)
    first = forms.ChoiceField(label=_("First technique"), choices=_techniques)
    first_name = forms.CharField(label=_("A new name for the first"), max_length=MAX_NAME, required=False)
    second = forms.ChoiceField(label=_("Second technique"), choices=_techniques)
    second_name = forms.CharField(label=_("A new name for the second"), max_length=MAX_NAME, required=False)

    def __init__(self, data: Mapping[str, Any] | None = None, *, style: Style | None = None) -> None:
        super().__init__(data)
        if style:
            for name in ("name_en", "name_es", "description_en", "description_es"):
                self.initial[name] = getattr(style, name)
            for slot, key in zip(SLOTS, style.techniques, strict=True):
                self.initial[slot], self.initial[f"{slot}_name"] = key, style.renamed.get(key, "")
        own, other = ("es", "en") if get_language() == "es" else ("en", "es")
        self.own_language = self[f"name_{own}"], self[f"description_{own}"]
        self.other_language = self[f"name_{other}"], self[f"description_{other}"]
        self.slots = [(self[slot], self[f"{slot}_name"]) for slot in SLOTS]

    @property
    def is_bilingual(self) -> bool:
        return any(field.value() for field in self.other_language)

    @property
    def design(self) -> Design:
        typed = self.cleaned_data
        return Design(
            Words(typed["name_en"], typed["name_es"]),
            Words(typed["description_en"], typed["description_es"]),
            (typed["first"], typed["second"]),
            {typed[slot]: typed[f"{slot}_name"] for slot in SLOTS},
        )


class StyleVerdictForm(forms.Form):
    note = ProseField(label=_("Note for the player"), rows=2)

    def __init__(self, data: Mapping[str, Any] | None = None, *, style: Style) -> None:
        super().__init__(data, auto_id=f"style-verdict-{style.pk}-%s")
