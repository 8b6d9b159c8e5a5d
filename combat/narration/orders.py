"""Labels and sentences for standing orders."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from combat.engine.checking import NATURAL_PARRIES
from combat.engine.decisions import Option
from combat.engine.options import FOLLOW_UPS
from combat.policies.standing_orders import COUNTED, Order

WHEN = {
    "always": _("In any case"),
    "hp_at_most": _("If my HP are at most…"),
    "foe_hp_at_most": _("If a foe's HP are at most…"),
    "round_at_least": _("If the round is at least…"),
    "prone": _("If I am prone"),
    "disarmed": _("If I have dropped a weapon"),
    "bleeding": _("If I am bleeding"),
    "great_attack": _("If the attack is special or critical"),
    "holding": _("If I have a hold"),
    "held": _("If I am held"),
}
ON_TURN = {
    "usual": pgettext_lazy("order", "take the usual turn"),
    "best": pgettext_lazy("order", "fight sensibly"),
    "reckless": pgettext_lazy("order", "fight recklessly"),
    "wary": pgettext_lazy("order", "fight warily"),
    "cunning": pgettext_lazy("order", "fight with cunning"),
    "attack_weakest": pgettext_lazy("order", "attack the weakest foe"),
    "attack_first": pgettext_lazy("order", "attack the first foe in the order"),
    "stand_up": pgettext_lazy("order", "stand up"),
    "pick_up": pgettext_lazy("order", "pick up the weapon"),
    "bind_wounds": pgettext_lazy("order", "bind my wounds"),
    "brawl": pgettext_lazy("order", "strike with Brawl"),
    "flurry": pgettext_lazy("order", "make a flurry"),
    "mighty_blow": pgettext_lazy("order", "deal a mighty blow"),
    "grapple": pgettext_lazy("order", "grapple"),
    "immobilise": pgettext_lazy("order", "immobilise"),
    "hurt": pgettext_lazy("order", "hurt or choke"),
    "throw": pgettext_lazy("order", "throw"),
    "break_free": pgettext_lazy("order", "break free"),
    "pass": pgettext_lazy("order", "pass"),
    "yield": pgettext_lazy("order", "yield"),
    "ask_turn": pgettext_lazy("order", "leave the turn to me"),
}
ON_ATTACK = {
    "reflex": pgettext_lazy("order", "react by reflex"),
    "dodge": pgettext_lazy("order", "dodge"),
    "parry_main": pgettext_lazy("order", "parry with the main hand"),
    "parry_off": pgettext_lazy("order", "parry with the off hand"),
    "parry_brawl": pgettext_lazy("order", "parry with Brawl"),
    "parry_grapple": pgettext_lazy("order", "parry with Grapple"),
    "ask_reaction": pgettext_lazy("order", "leave the reaction to me"),
}
_WHY_NOT = {
    "attack": _(
        "That weapon is not free in your hand, its target is out of the fight, or you are immobilised."
    ),
    "stand_up": _("You are not prone, or cannot rise."),
    "pick_up": _("You have no dropped weapon that you can take up."),
    "bind_wounds": _("You are not bleeding, or cannot move."),
    "break_free": _("There is no hold on you that you may try to break."),
    "grapple": _("You have no hand free, its target is out of the fight, or you are immobilised."),
    **dict.fromkeys(("immobilise", "hurt", "throw", "maintain"), _("You no longer have that hold.")),
}
OBSTACLES = {
    "broken": _("Its weapon or shield was broken."),
    "dropped": _("Its weapon or shield was on the ground."),
    "held": _("Its weapon or shield, or that arm, was in a rival's hold."),
    "no_weapon": _("You carried nothing in that hand."),
    "no_hand": _("You had no hand free."),
}
MARTIAL = {
    *("holding", "held", "brawl", "flurry", "mighty_blow", "grapple", "break_free"),
    *FOLLOW_UPS,
    *NATURAL_PARRIES,
}


def describe_order(order: Order) -> str:
    when = str(WHEN[order.when])
    if order.when in COUNTED:
        when = when.replace("…", f" {order.amount}")
    return f"{when}, {(ON_TURN | ON_ATTACK)[order.then]}"


def why_order_failed(failed: Order | Option) -> str:
    """Explain to the player why an order or a queued action could not be carried out."""
    do = "attack" if failed.stunt else failed.then if isinstance(failed, Order) else failed.do
    reason = _WHY_NOT.get(do, _("Its target is out of the fight, or you are in no state to do it."))
    if isinstance(failed, Option):
        return " ".join((str(_("The action that you queued is no longer possible.")), str(reason)))
    said = _("Your order “%(order)s” cannot be followed now.") % {"order": describe_order(failed)}
    return f"{said} {reason}"
