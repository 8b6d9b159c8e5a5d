"""The rulebook's words for the engine's keys, in the reader's language."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

RULING = {
    "initiative_tie": _("Initiative tie"),
    "fumble": pgettext_lazy("ruling", "Fumble"),
    "minor_advantage": _("Minor advantage"),
    "major_advantage": _("Major advantage"),
    "defence_advantage": _("Defence advantage"),
    "partial_parry": _("Partial parry"),
    "grave_wound": _("Grave wound"),
    "maiming": _("Maiming"),
    "complex_action": _("Complex action"),
}
EFFECT = {
    "extra_damage": _("Extra damage to this blow"),
    "ignore_armour": _("This blow ignores armour"),
    "modifier": _("Bonus or penalty"),
    "knock_down": _("Knock down"),
    "disarm": _("Disarm"),
    "wear_weapon": _("Wear a weapon"),
    "break_weapon": _("Break a weapon"),
    "lose_action": _("Lose the next action"),
    "damage": _("Lose HP"),
    "heal": _("Regain HP"),
    "fatigue": _("Lose FP"),
    "bleed": _("Start bleeding"),
    "protect": _("Set magical protection"),
    "injury": _("Lasting injury"),
    "remove": _("Cannot go on"),
    "reorder": _("Change the order"),
}
STATUS = {
    "standing": pgettext_lazy("status", "standing"),
    "unconscious": pgettext_lazy("status", "unconscious"),
    "coma": pgettext_lazy("status", "in a coma"),
    "dead": pgettext_lazy("status", "dead"),
    "yielded": pgettext_lazy("status", "yielded"),
    "removed": pgettext_lazy("status", "out of the fight"),
    "arriving": pgettext_lazy("status", "on the way"),
    "absent": pgettext_lazy("status", "not in the fight"),
}
# Locations as a sentence needs them, with the article in languages that use one.
THE_LOCATION = {
    "right_leg": pgettext_lazy("with its article", "right leg"),
    "left_leg": pgettext_lazy("with its article", "left leg"),
    "abdomen": pgettext_lazy("with its article", "abdomen"),
    "chest": pgettext_lazy("with its article", "chest"),
    "right_arm": pgettext_lazy("with its article", "right arm"),
    "left_arm": pgettext_lazy("with its article", "left arm"),
    "head": pgettext_lazy("with its article", "head"),
}
THE_BEASTLY = {
    "right_leg": pgettext_lazy("with its article", "right hind leg"),
    "left_leg": pgettext_lazy("with its article", "left hind leg"),
    "abdomen": pgettext_lazy("with its article", "belly"),
    "right_arm": pgettext_lazy("with its article", "right foreleg"),
    "left_arm": pgettext_lazy("with its article", "left foreleg"),
}
DEAD_WOMAN = pgettext_lazy("status of a woman", "dead")
CHECK = {
    "attack": pgettext_lazy("skill", "Attack"),
    "dodge": pgettext_lazy("skill", "Dodge"),
    "parry_main": pgettext_lazy("skill", "Parry"),
    "parry_off": pgettext_lazy("skill", "Parry"),
    "brawl": pgettext_lazy("check", "Brawl"),
    "parry_brawl": pgettext_lazy("check", "Brawl parry"),
    "grapple": pgettext_lazy("skill", "Grapple"),
    "parry_grapple": pgettext_lazy("check", "Grapple parry"),
    "manoeuvre": pgettext_lazy("skill", "Manoeuvre"),
    "acrobatics": pgettext_lazy("skill", "Acrobatics"),
    "immobilise": pgettext_lazy("check", "Immobilise"),
    "hurt": pgettext_lazy("check", "Hurt"),
    "throw": pgettext_lazy("check", "Throw"),
    "break_free": pgettext_lazy("check", "Break free"),
    "resistance": pgettext_lazy("check", "Resistance"),
    "landing": pgettext_lazy("check", "Landing"),
    "breath": pgettext_lazy("check", "Breath"),
}
PART = {
    "armour": _("armour"),
    "leg": _("injured leg"),
    "same_weapon": pgettext_lazy("in a sum", "same weapon"),
    "fatigue": pgettext_lazy("in a sum", "fatigue"),
    "prone": pgettext_lazy("in a sum", "on the ground"),
    "disadvantaged": pgettext_lazy("in a sum", "disadvantage"),
    "ruling": pgettext_lazy("in a sum", "ruling"),
    "extra": pgettext_lazy("in a sum", "ruling"),
    "complex": pgettext_lazy("in a sum", "complex action"),
    "stunt": pgettext_lazy("in a sum", "stunt"),
    "rival_stunt": pgettext_lazy("in a sum", "rival's stunt"),
    "rival_complex": pgettext_lazy("in a sum", "rival's complex action"),
    "guard": pgettext_lazy("in a sum", "guard"),
    "surprised": pgettext_lazy("in a sum", "surprise"),
    "place": pgettext_lazy("in a sum", "place"),
    "mighty_blow": pgettext_lazy("in a sum", "mighty blow"),
    "halved": pgettext_lazy("in a sum", "half"),
    "dice": pgettext_lazy("in a sum", "dice"),
    "weapon_bonus": pgettext_lazy("in a sum", "weapon"),
    "spell_bonus": pgettext_lazy("in a sum", "spell"),
    "maximum": pgettext_lazy("in a sum", "maximum roll"),
    "damage_modifier": _("DM"),
    "absorbed": pgettext_lazy("in a sum", "parry"),
    "magic": pgettext_lazy("in a sum", "magic"),
    "floor": pgettext_lazy("in a sum", "to stop at zero"),
    "even": pgettext_lazy("in a sum", "even match"),
    "lead": pgettext_lazy("in a sum", "difference in characteristics"),
    "special": pgettext_lazy("grade", "special"),
    "martial": pgettext_lazy("in a sum", "martial"),
    "breath": pgettext_lazy("in a sum", "multiple of CON"),
}
APPLIES = {
    "attacks": pgettext_lazy("modifier", "attacks"),
    "reactions": pgettext_lazy("modifier", "reactions"),
    "both": pgettext_lazy("modifier", "attacks and reactions"),
}
NEXT_CHECK = {
    "attacks": _("%(amount)s to the next attack"),
    "reactions": _("%(amount)s to the next reaction"),
    "both": _("%(amount)s to the next attack or reaction"),
}
