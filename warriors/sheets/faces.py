"""The face that is shown for a warrior."""

from django.urls import reverse

from campaigns.faces.addresses import drawn_face
from warriors.models import Warrior
from warriors.rules.beasts import BEASTS

_SPECIES = {beast.nature.weapon.en: key for key, beast in BEASTS.items() if beast.nature.weapon}


def face_of(warrior: Warrior, natural_weapon: str | None = None) -> str:
    """The address of the portrait, or else of a drawing. A beast's species goes by its weapon's name."""
    if warrior.portrait:
        # The name's random part changes with the picture, so a browser does not show the old one.
        return reverse("portrait", args=[warrior.pk], query={"v": warrior.portrait.name[-17:-5]})
    number = warrior.face or warrior.pk
    if not warrior.beast:
        return drawn_face(warrior.sex or "person", number)
    if natural_weapon is None:
        natural_weapon = warrior.main.name_en if warrior.main else ""
    return drawn_face(_SPECIES.get(natural_weapon, "wolf"), number)
