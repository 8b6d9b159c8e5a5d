"""Says in a few words what a stunt or a place does."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from combat.narration.labels import THE_LOCATION
from warriors.models.labels import signed
from warriors.rules.places import Place
from warriors.rules.stunts import Stunt

ON_HIT = {
    "knock_down": pgettext_lazy("stunt", "knocks down"),
    "disarm": pgettext_lazy("stunt", "disarms"),
    "lose_action": pgettext_lazy("stunt", "costs the foe an action"),
}
_STUNT_NUMBERS = {
    "modifier": gettext_lazy("attack %(amount)s"),
    "damage": gettext_lazy("damage %(amount)s"),
    "reaction": gettext_lazy("foe's reaction %(amount)s"),
    "guard": gettext_lazy("your guard %(amount)s until your next turn"),
}
_PLACE_NUMBERS = {
    "attacks": gettext_lazy("attacks %(amount)s"),
    "dodges": gettext_lazy("dodges %(amount)s"),
    "parries": gettext_lazy("parries %(amount)s"),
}


def describe_stunt(stunt: Stunt) -> str:
    numbers = {words: getattr(stunt, key) for key, words in _STUNT_NUMBERS.items()}
    terms = [words % {"amount": signed(number)} for words, number in numbers.items() if number]
    if stunt.ignore_armour:
        terms.append(_("ignores armour"))
    if stunt.aim:
        terms.append(_("it lands on the %(place)s") % {"place": THE_LOCATION[stunt.aim]})
    terms += [str(ON_HIT[effect]) for effect in stunt.on_hit]
    if stunt.harmless:
        terms.append(_("it deals no blow"))
    return ", ".join(terms)


def describe_place(place: Place) -> str:
    numbers = {words: getattr(place, key) for key, words in _PLACE_NUMBERS.items()}
    terms = [words % {"amount": signed(number)} for words, number in numbers.items() if number]
    if place.fatigue:
        terms.append(_("%(amount)d more FP a round") % {"amount": place.fatigue})
    return ", ".join(terms)
