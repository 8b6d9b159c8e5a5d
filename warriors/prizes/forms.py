"""The form for a prize: a title, or an item made with the armoury's own form."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.formats import date_format
from django.utils.timezone import localdate
from django.utils.translation import gettext_lazy as _

from campaigns.models import Campaign
from campaigns.web.pages import whole_number
from warriors.armoury.forms import ArmourForm, NameField, WeaponForm
from warriors.armoury.selectors import armours, weapons
from warriors.models import MAX_NAME, Armour, Warrior, Weapon
from warriors.models.prizes import MAX_REASON
from warriors.prizes.selectors import fights_of
from warriors.prizes.services import NewItem
from warriors.rules.words import Words
from warriors.sheets.timeline import narrate

KINDS = {"title": _("A title"), "weapon": _("A weapon"), "armour": _("An armour")}


class TitleForm(forms.Form):
    name_es = NameField(label=_("Title in Spanish"), max_length=MAX_NAME, required=False)
    name_en = NameField(label=_("Title in English"), max_length=MAX_NAME, required=False)


class PrizeDraft:
    """The `form` for the `kind` of prize that the query names. An item starts with the numbers of `like`."""

    form: forms.Form

    def __init__(self, data: Mapping[str, Any] | None, query: Mapping[str, Any], campaign: Campaign) -> None:
        self.kind = query["kind"] if query.get("kind") in KINDS else "title"
        if self.kind == "title":
            self.form = TitleForm(data)
            return
        self.model: type[Weapon] | type[Armour] = Weapon if self.kind == "weapon" else Armour
        self.common = list((weapons if self.kind == "weapon" else armours)(campaign))
        chosen = [one for one in self.common if one.pk == whole_number(query, "like")]
        like: Any = next(iter(chosen or self.common), self.model())
        self.like = like
        self.form = (WeaponForm if self.kind == "weapon" else ArmourForm)(data, item=like)
        self.form.initial.update(name_es="", name_en="", notes="")

    @property
    def what(self) -> Words | NewItem:
        data = self.form.cleaned_data
        return Words(data["name_en"], data["name_es"]) if self.kind == "title" else NewItem(self.model, data)


class OccasionForm(forms.Form):
    reason = forms.CharField(
        label=_("Why, for all to read (optional)"), max_length=MAX_REASON, required=False
    )

    def __init__(self, data: Mapping[str, Any] | None, warrior: Warrior) -> None:
        super().__init__(data)
        fights = {
            str(pk): f"{date_format(localdate(change.created), 'j M Y')} · {narrate(change).sentence}"
            for pk, change in fights_of(warrior).items()
        }
        if fights:
            self.fields["fight"] = forms.TypedChoiceField(
                label=_("For a fight (optional)"),
                help_text=_("If that fight is annulled, the prize is taken back."),
                choices={"": "—", **fights},
                coerce=int,
                empty_value=None,
                required=False,
            )
