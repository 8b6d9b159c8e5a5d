"""The rulebook's chapters.

A key is a template's name and an anchor: roll cards link to it, so it must not change.
"""

from django.utils.translation import pgettext_lazy

CORE = {
    "warrior": pgettext_lazy("chapter", "The warrior"),
    "checks": pgettext_lazy("chapter", "Checks"),
    "equipment": pgettext_lazy("chapter", "Equipment"),
    "order": pgettext_lazy("chapter", "Order and rounds"),
    "actions": pgettext_lazy("chapter", "Simple actions"),
    "complex-actions": pgettext_lazy("chapter", "Complex actions"),
    "stunts": pgettext_lazy("chapter", "Stunts"),
    "attack": pgettext_lazy("chapter", "An attack"),
    "reactions": pgettext_lazy("chapter", "Reactions"),
    "wear": pgettext_lazy("chapter", "Wear"),
    "damage": pgettext_lazy("chapter", "Damage"),
    "wounds": pgettext_lazy("chapter", "Wounds"),
    "rulings": pgettext_lazy("chapter", "Rulings"),
    "encounters": pgettext_lazy("chapter", "Places and ambushes"),
    "experience": pgettext_lazy("chapter", "After the fight"),
    "house-rules": pgettext_lazy("chapter", "House rules"),
    "dice": pgettext_lazy("chapter", "Dice you can check"),
}
MARTIAL = {
    "skills": pgettext_lazy("chapter", "Martial skills"),
    "brawling": pgettext_lazy("chapter", "Brawling"),
    "grappling": pgettext_lazy("chapter", "Grappling"),
    "manoeuvre": pgettext_lazy("chapter", "Manoeuvre"),
    "spells": pgettext_lazy("chapter", "Spells"),
    "styles": pgettext_lazy("chapter", "Styles"),
    "learning": pgettext_lazy("chapter", "Learning"),
}
