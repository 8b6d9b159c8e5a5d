"""The rulebook's words for the keys in stored data, in the reader's language."""

from django.utils.translation import get_language, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from warriors.rules.words import Words

CHARACTERISTIC = {
    "str": _("STR"),
    "con": _("CON"),
    "siz": _("SIZ"),
    "dex": _("DEX"),
    "int": _("INT"),
    "per": _("PER"),
    "app": _("APP"),
}
SKILL = {
    "attack": pgettext_lazy("skill", "Attack"),
    "defence": pgettext_lazy("skill", "Defence"),
    "brawl_attack": _("Brawl (attack)"),
    "brawl_parry": _("Brawl (parry)"),
    "grapple": pgettext_lazy("skill", "Grapple"),
    "martial_arts": pgettext_lazy("skill", "Martial Arts"),
    "manoeuvre": pgettext_lazy("skill", "Manoeuvre"),
    "acrobatics": pgettext_lazy("skill", "Acrobatics"),
}
TRAIT = CHARACTERISTIC | SKILL
LOCATION = {
    "right_leg": _("right leg"),
    "left_leg": _("left leg"),
    "abdomen": _("abdomen"),
    "chest": _("chest"),
    "right_arm": _("right arm"),
    "left_arm": _("left arm"),
    "head": _("head"),
}
HAND = {"main": _("main hand"), "off": _("off hand")}
GRADE = {
    "critical": pgettext_lazy("grade", "critical"),
    "special": pgettext_lazy("grade", "special"),
    "good": pgettext_lazy("grade", "good"),
    "normal": pgettext_lazy("grade", "normal"),
    "failure": pgettext_lazy("grade", "failure"),
    "fumble": pgettext_lazy("grade", "fumble"),
}
INJURY = {"broken": _("fracture"), "severed": _("amputation"), "other": _("wound")}
WEAPON_KIND = {
    "edged": pgettext_lazy("weapon kind", "edged"),
    "piercing": pgettext_lazy("weapon kind", "piercing"),
    "blunt": pgettext_lazy("weapon kind", "blunt"),
    "shield": pgettext_lazy("weapon kind", "shield"),
}
ARMOUR_CLASS = {
    "light": pgettext_lazy("armour", "light"),
    "medium": pgettext_lazy("armour", "medium"),
    "heavy": pgettext_lazy("armour", "heavy"),
}
TRIGGER = {
    "brawl": SKILL["brawl_attack"],
    "parry": pgettext_lazy("technique's check", "Natural parry"),
    "dodge": pgettext_lazy("technique's check", "Dodge"),
    "spell": pgettext_lazy("technique's check", "Dodge"),
    "hurt": pgettext_lazy("technique's check", "Hurt"),
    "throw": pgettext_lazy("technique's check", "Throw"),
    "resistance": SKILL["grapple"],
}
BEASTLY_LOCATION = {
    "right_arm": pgettext_lazy("location", "right foreleg"),
    "left_arm": pgettext_lazy("location", "left foreleg"),
    "right_leg": pgettext_lazy("location", "right hind leg"),
    "left_leg": pgettext_lazy("location", "left hind leg"),
}
SEX = {"male": pgettext_lazy("sex", "A man"), "female": pgettext_lazy("sex", "A woman")}
MANNER = {
    "plain": pgettext_lazy("manner", "Plain: the same attack every turn"),
    "reckless": pgettext_lazy("manner", "Reckless: whatever hurts most, at any risk"),
    "wary": pgettext_lazy("manner", "Wary: never opens the guard lightly"),
    "cunning": pgettext_lazy("manner", "Cunning: feints, sweeps and gaps in armour"),
    "best": pgettext_lazy("manner", "Masterly: the best choice every turn"),
}


def local(words: Words) -> str:
    return words.inside(get_language() or "en")


def location_label(location: str, beast: bool = False) -> str:
    return str((BEASTLY_LOCATION.get(location) if beast else None) or LOCATION[location])


def injury(name: str, kind: str, location: str, beast: bool = False) -> str:
    """The referee's name for an injury, with where it is and whether the part is broken or severed."""
    place = location_label(location, beast)
    if name and kind != "other":
        return f"{name} ({INJURY[kind]}, {place})"
    return f"{name or str(INJURY[kind]).capitalize()} ({place})"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"
