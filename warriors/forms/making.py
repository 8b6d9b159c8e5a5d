"""Forms for a warrior's choices."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaigns.models import Campaign
from campaigns.prose.fields import ProseField
from campaigns.rules.house_rules import CREATION_DICE
from warriors import labels, selectors
from warriors.labels import signed
from warriors.models import MAX_NAME, Armour, Warrior, Weapon
from warriors.rules.body import CHARACTERISTICS
from warriors.rules.limits import limits_of
from warriors.rules.skills import SKILLS
from warriors.selectors import SLOTS, Kit
from warriors.services.rest import MAX_WEEKS


class WeaponField(forms.ModelChoiceField):
    def label_from_instance(self, weapon: Weapon) -> str:
        numbers = gettext("%(damage)s, attack %(attack)s, parry %(parry)s") % {
            "damage": weapon.damage,
            "attack": signed(weapon.attack),
            "parry": signed(weapon.defence),
        }
        return f"{weapon} · {numbers}" + (" · " + gettext("two hands") if weapon.hands == 2 else "")


class ArmourField(forms.ModelChoiceField):
    def label_from_instance(self, armour: Armour) -> str:
        numbers = gettext("%(points)d AP, dodge %(dodge)s, attack and parry %(attack)s") % {
            "points": armour.points,
            "dodge": signed(-armour.dodge_penalty),
            "attack": signed(-armour.attack_penalty),
        }
        return f"{armour} · {numbers}"


class KitForm(forms.Form):
    """Once it is valid, `kit` is a loadout that this warrior can carry."""

    main = WeaponField(None, label=_("Main hand"), required=False, empty_label=_("Empty hand"))
    off = WeaponField(None, label=_("Off hand"), required=False, empty_label=_("Empty hand"))
    armour = ArmourField(None, label=_("Armour"), required=False, empty_label=_("No armour"))
    kit: Kit

    def __init__(
        self,
        data: Mapping[str, Any] | None = None,
        *,
        warrior: Warrior,
        prefix: str | None = None,
        initial: Mapping[str, Any] | None = None,
    ) -> None:
        own = {slot: getattr(warrior, f"{slot}_id") for slot in SLOTS}
        super().__init__(data, prefix=prefix, initial={**own, **(initial or {})})
        self.warrior = warrior
        campaign = warrior.campaign
        allowed = selectors.allowed_armour_classes(campaign)
        main, off, armour = (getattr(self.initial[slot], "pk", self.initial[slot]) for slot in SLOTS)
        _offer(self.fields["main"], selectors.weapons(campaign, main))
        _offer(self.fields["off"], selectors.weapons(campaign, off).filter(hands=1))
        _offer(self.fields["armour"], selectors.armours(campaign, armour).filter(weight__in=allowed))

    def clean(self) -> None:
        self.kit = Kit(*(self.cleaned_data.get(slot) for slot in SLOTS))
        selectors.check_kit(self.warrior, self.kit)


class DescriptionForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=MAX_NAME, required=False)
    description = ProseField(label=_("Description"), help_text=_("Looks, past, temper: whatever you like."))

    def __init__(self, data: Mapping[str, Any] | None = None, *, warrior: Warrior) -> None:
        super().__init__(data, initial={"name": warrior.name, "description": warrior.description})
        self.fields["name"].disabled = warrior.status != Warrior.Status.DRAFT


class TypeInForm(KitForm):
    name = forms.CharField(label=_("Name"), max_length=MAX_NAME)
    bonus_included = forms.TypedChoiceField(
        label=_("Do Attack and Defence already include the weapon's bonus?"),
        choices=[
            ("no", _("No: they are the warrior's own, with no weapon.")),
            ("yes", _("Yes: take the main weapon's bonuses off, so that they do not count twice.")),
        ],
        coerce=lambda answer: answer == "yes",
        widget=forms.RadioSelect,
    )

    def __init__(self, data: Mapping[str, Any] | None = None, *, campaign: Campaign) -> None:
        super().__init__(data, warrior=Warrior(campaign=campaign))
        for trait in CREATION_DICE:
            least, most = limits_of(trait)
            self.fields[trait] = forms.IntegerField(
                label=labels.TRAIT[trait], min_value=least, max_value=most
            )

        if campaign.rules.martial_arts:
            for skill in SKILLS:
                least, most = limits_of(skill)
                self.fields[skill] = forms.IntegerField(
                    label=labels.SKILL[skill], min_value=least, max_value=most, required=False
                )
            self.fields["styles"] = forms.ModelMultipleChoiceField(
                selectors.taught_styles(campaign),
                label=_("Styles known"),
                required=False,
                widget=forms.CheckboxSelectMultiple,
            )

    def skill_fields(self) -> list[forms.BoundField]:
        return [self[key] for key in SKILLS if key in self.fields]

    def characteristic_fields(self) -> list[forms.BoundField]:
        return [self[key] for key in CHARACTERISTICS]


class VerdictForm(forms.Form):
    note = ProseField(label=_("Note for the player"), rows=2)

    def __init__(self, data: Mapping[str, Any] | None = None, *, warrior: Warrior) -> None:
        # The referee's desk shows several at once.
        super().__init__(data, auto_id=f"verdict-{warrior.pk}-%s")


class RestForm(forms.Form):
    warrior: forms.ModelChoiceField = forms.ModelChoiceField(
        None, label=_("Who rests"), required=False, empty_label=_("Everyone who is not in a fight")
    )
    weeks = forms.IntegerField(label=_("Weeks"), min_value=1, max_value=MAX_WEEKS, initial=1)

    def __init__(self, data: Mapping[str, Any] | None = None, *, campaign: Campaign) -> None:
        super().__init__(data)
        _offer(self.fields["warrior"], selectors.available(campaign).prefetch_related(None))


def _offer(field: forms.Field, rows: Any) -> None:
    assert isinstance(field, forms.ModelChoiceField)
    field.queryset = rows
