"""A referee's forms in a scene: for a check, an injury, a cure and rest."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaigns.models import Scene
from campaigns.prose.fields import PostField
from campaigns.threads.dice import MAX_LABEL
from warriors.checks.selectors import warriors_in
from warriors.checks.services.checks import BY_PLAYERS, IN_SECRET, OPENLY, CheckOpponent
from warriors.checks.sums import NUMBER, traits_of
from warriors.downtime.services.rest import MAX_WEEKS
from warriors.models import MAX_NAME, Injury, labels
from warriors.rules import body
from warriors.rules.checks import MAX_MODIFIER, MAX_TIMES, CheckTerms
from warriors.rules.limits import MAX_INJURY_POINTS, MAX_INJURY_WEEKS, MAX_SKILL
from warriors.sheets.fields import set_choices

Data = Mapping[str, Any] | None
# The opponent who is no warrior.
CHARACTER = "character"


def _number(label: Any, least: int, most: int, required: bool = False, **options: Any) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=least, max_value=most, required=required, **options)


class SceneActionForm(forms.Form):
    """A form that posts in a scene. It is not offered if it has no `choices` of warrior or injury."""

    choices: Any

    text = PostField(label=_("What happens (optional)"), rows=3, dice=True)

    def arguments(self) -> dict[str, Any]:
        return self.cleaned_data


class CheckForm(SceneActionForm):
    label = forms.CharField(
        label=_("What it is for (optional)"),
        max_length=MAX_LABEL,
        required=False,
        widget=forms.TextInput({"placeholder": _("Notice the ambush")}),
    )
    warriors = forms.TypedMultipleChoiceField(
        label=_("Who is tested"),
        coerce=int,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": _("Choose at least one warrior.")},
    )
    rival_name = forms.CharField(label=_("The character's name"), max_length=MAX_NAME, required=False)
    way = forms.ChoiceField(
        label=_("Who rolls"),
        choices={
            BY_PLAYERS: _("Their players, with one tap"),
            OPENLY: _("I do, now, openly"),
            IN_SECRET: _("I do, now, and only the referees see this post"),
        },
        initial=BY_PLAYERS,
        widget=forms.RadioSelect,
    )
    private = forms.BooleanField(label=_("Hide it from the players who are not in it"), required=False)

    def __init__(self, data: Data, scene: Scene) -> None:
        super().__init__(data)
        warriors = {str(one.pk): one.name for one in warriors_in(scene)}
        self.choices = warriors
        self.fields["warriors"].choices = warriors  # type: ignore[attr-defined]
        rivals = {"": gettext("Nobody"), CHARACTER: gettext("A character with a name…"), **warriors}
        self.fields["rival"] = forms.ChoiceField(label=_("Opposed by"), choices=rivals, required=False)
        for side in ("", "rival_"):
            self.fields |= {
                f"{side}trait": forms.ChoiceField(
                    label=_("Rolls against"),
                    choices=traits_of(scene.campaign),
                    initial="per",
                    required=not side,
                ),
                f"{side}times": _number(_("Multiplied by"), 1, MAX_TIMES, initial=MAX_TIMES),
                f"{side}number": _number(_("The number"), 1, MAX_SKILL),
                f"{side}modifier": _number(_("Modifier"), -MAX_MODIFIER, MAX_MODIFIER),
            }

    def arguments(self) -> dict[str, Any]:
        data, opponent = self.cleaned_data, None
        if data["rival"] == CHARACTER:
            opponent = CheckOpponent(self._asked("rival_", NUMBER), name=data["rival_name"])
        elif data["rival"]:
            opponent = CheckOpponent(self._asked("rival_", data["rival_trait"]), int(data["rival"]))
        plain = {name: data[name] for name in ("warriors", "label", "text", "way", "private")}
        return plain | {"asked": self._asked("", data["trait"]), "opponent": opponent}

    def _asked(self, side: str, trait: str) -> CheckTerms:
        times, number, modifier = (self.cleaned_data[side + name] for name in ("times", "number", "modifier"))
        return CheckTerms(trait, times or MAX_TIMES, number or 0, modifier or 0)


class InjuryForm(SceneActionForm):
    warrior: forms.Field = forms.ModelChoiceField(None, label=_("Warrior"), empty_label=_("Choose a warrior"))
    name = forms.CharField(label=_("The injury's name (optional)"), max_length=MAX_NAME, required=False)
    location = forms.ChoiceField(label=_("Location"), choices=labels.LOCATION)
    kind = forms.ChoiceField(label=_("Kind"), choices=labels.INJURY, initial="other")
    characteristic = forms.ChoiceField(
        label=_("Characteristic"), choices={"": "—", **labels.CHARACTERISTIC}, required=False
    )
    points = _number(_("Points lost"), 0, MAX_INJURY_POINTS)
    weeks = _number(_("Weeks to mend"), 1, MAX_INJURY_WEEKS, help_text=_("Empty: for good."))

    def __init__(self, data: Data, scene: Scene) -> None:
        super().__init__(data)
        self.choices = warriors_in(scene).filter(engaged=False)
        set_choices(self.fields["warrior"], self.choices)

    def arguments(self) -> dict[str, Any]:
        data = self.cleaned_data
        lost = data["characteristic"] or None, data["points"] or 0
        injury = body.Injury(data["location"], data["kind"], *lost, data["weeks"])
        return {"injury": injury} | {name: data[name] for name in ("warrior", "name", "text")}


class InjuryField(forms.ModelChoiceField):
    def label_from_instance(self, obj: Any) -> str:
        return f"{obj.warrior}: {obj}"


class CureForm(SceneActionForm):
    injury = InjuryField(None, label=_("Injury to heal"), widget=forms.RadioSelect)

    def __init__(self, data: Data, scene: Scene) -> None:
        super().__init__(data)
        injuries = Injury.objects.filter(warrior__in=warriors_in(scene).filter(engaged=False))
        self.choices = injuries.exclude(weeks=0).select_related("warrior").order_by("warrior", "pk")
        set_choices(self.fields["injury"], self.choices)


class SceneRestForm(SceneActionForm):
    warriors: forms.Field = forms.ModelMultipleChoiceField(
        None,
        label=_("Who rests"),
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": _("Choose at least one warrior.")},
    )
    weeks = _number(_("Weeks"), 1, MAX_WEEKS, required=True, initial=1)

    def __init__(self, data: Data, scene: Scene) -> None:
        super().__init__(data)
        self.choices = warriors_in(scene).filter(engaged=False)
        set_choices(self.fields["warriors"], self.choices)
