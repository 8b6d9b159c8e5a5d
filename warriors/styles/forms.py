"""Forms for designing and approving a style."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _

from campaigns.prose.fields import ProseField
from warriors.models import MAX_NAME, Style, labels
from warriors.rules.techniques import TECHNIQUES
from warriors.rules.words import Words
from warriors.styles.services import StyleDesign

SLOTS = ("first", "second")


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
    def design(self) -> StyleDesign:
        typed = self.cleaned_data
        return StyleDesign(
            Words(typed["name_en"], typed["name_es"]),
            Words(typed["description_en"], typed["description_es"]),
            (typed["first"], typed["second"]),
            {typed[slot]: typed[f"{slot}_name"] for slot in SLOTS},
        )


class StyleReviewForm(forms.Form):
    """The referee's note when approving a style or sending it back."""

    note = ProseField(label=_("Note for the player"), rows=2)

    def __init__(self, data: Mapping[str, Any] | None = None, *, style: Style) -> None:
        super().__init__(data, auto_id=f"style-verdict-{style.pk}-%s")
