"""Forms for a warrior's kit and description, for typing one in, and for the referee's approval."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaigns.models import Campaign
from campaigns.prose.fields import ProseField
from campaigns.rules.house_rules import CREATION_DICE
from warriors.armoury.selectors import allowed_armour_classes, armours, weapons
from warriors.models import MAX_NAME, Armour, Warrior, Weapon, labels
from warriors.models.labels import signed
from warriors.rules.body import CHARACTERISTICS
from warriors.rules.limits import limits_of
from warriors.rules.skills import SKILLS
from warriors.sheets.fields import SexField, set_choices
from warriors.sheets.selectors.history import latest_change
from warriors.sheets.selectors.numbers import SLOTS, Kit, check_kit, taught_styles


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
    """A warrior's weapons and armour. Once it is valid, `kit` is a loadout that this warrior can carry."""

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
        allowed = allowed_armour_classes(campaign)
        main, off, armour = (getattr(self.initial[slot], "pk", self.initial[slot]) for slot in SLOTS)
        set_choices(self.fields["main"], weapons(campaign, main, warrior))
        set_choices(self.fields["off"], weapons(campaign, off, warrior).filter(hands=1))
        set_choices(self.fields["armour"], armours(campaign, armour, warrior).filter(weight__in=allowed))

    def clean(self) -> None:
        self.kit = Kit(*(self.cleaned_data.get(slot) for slot in SLOTS))
        check_kit(self.warrior, self.kit)


class DescriptionForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=MAX_NAME, required=False)
    description = ProseField(label=_("Description"), help_text=_("Looks, past, temper: whatever you like."))
    sex = SexField()

    def __init__(self, data: Mapping[str, Any] | None = None, *, warrior: Warrior) -> None:
        super().__init__(data, initial={name: getattr(warrior, name) for name in self.base_fields})
        self.fields["name"].disabled = warrior.status != Warrior.Status.DRAFT


class TypeInForm(KitForm):
    """The numbers of a warrior who was made elsewhere."""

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
                taught_styles(campaign),
                label=_("Styles known"),
                required=False,
                widget=forms.CheckboxSelectMultiple,
            )

    def skill_fields(self) -> list[forms.BoundField]:
        return [self[key] for key in SKILLS if key in self.fields]

    def characteristic_fields(self) -> list[forms.BoundField]:
        return [self[key] for key in CHARACTERISTICS]


class WarriorReviewForm(forms.Form):
    """The referee's note when approving a warrior or sending him back."""

    note = ProseField(label=_("Note for the player"), rows=2)

    def __init__(self, data: Mapping[str, Any] | None = None, *, warrior: Warrior) -> None:
        # The referee's desk shows several at once.
        super().__init__(data, auto_id=f"verdict-{warrior.pk}-%s")
        self.seen = latest_change(warrior)
