"""Describes rulings, effects, proposals and verdicts."""

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from combat.engine.agenda import Ruling
from combat.engine.decisions import Approval, Proposal
from combat.engine.effects import Effect
from combat.engine.events import DamageDealt
from combat.engine.state import Modifier, Verdict
from combat.narration import labels
from combat.narration.cast import Participants
from warriors.models.labels import CHARACTERISTIC, INJURY, location_label, signed
from warriors.rules.body import Injury

_EFFECT = {
    "extra_damage": gettext_lazy("%(signed)s damage to this blow"),
    "ignore_armour": labels.EFFECT["ignore_armour"],
    "knock_down": gettext_lazy("%(who)s falls to the ground"),
    "disarm": gettext_lazy("%(who)s's %(weapon)s falls to the ground"),
    "wear_weapon": gettext_lazy("%(who)s's %(weapon)s loses 1 AP"),
    "break_weapon": gettext_lazy("%(who)s's %(weapon)s breaks"),
    "lose_action": gettext_lazy("%(who)s loses the next action"),
    "damage": gettext_lazy("%(who)s loses %(amount)s HP"),
    "heal": gettext_lazy("%(who)s regains %(amount)s HP"),
    "fatigue": gettext_lazy("%(who)s loses %(amount)s FP"),
    "bleed": gettext_lazy("%(who)s bleeds from the %(place)s"),
    "protect": gettext_lazy("%(who)s now has magical protection %(amount)s"),
    "injury": labels.EFFECT["injury"],
    "remove": gettext_lazy("%(who)s cannot go on"),
    "reorder": gettext_lazy("Order of play: %(order)s"),
}
_WHY = {
    "initiative_tie": gettext_lazy("Initiative does not separate these fighters: %(tied)s."),
    "fumble": gettext_lazy("%(who)s has fumbled, and something goes wrong."),
    "minor_advantage": gettext_lazy("%(who)s's special attack earns a small edge over %(foe)s."),
    "major_advantage": gettext_lazy("%(who)s's critical attack earns a great edge over %(foe)s."),
    "defence_advantage": gettext_lazy("%(who)s's brilliant defence leaves %(foe)s open."),
    "partial_parry": gettext_lazy("%(who)s's %(weapon)s stopped a better blow, and may suffer for it."),
    "grave_wound": gettext_lazy("%(who)s has taken a grave wound to the %(place)s."),
    "maiming": gettext_lazy("Blow after blow has fallen on %(who)s's %(place)s."),
    "complex_action": gettext_lazy("%(who)s proposes a complex action."),
}
_BUILDS_ON = {
    "attack": gettext_lazy("Attack %(foe)s with the %(weapon)s"),
    "brawl": gettext_lazy("Strike %(foe)s unarmed"),
    "spell": gettext_lazy("Cast a spell at %(foe)s"),
    "move": gettext_lazy("Move, or do something other than attack"),
}
_ATTEMPT = {
    "charge": gettext_lazy("charging"),
    "trip": gettext_lazy("trying to trip"),
    "disarm": gettext_lazy("trying to disarm"),
    "other": gettext_lazy("trying something else"),
}
_DRAW = {
    "last_standing": gettext_lazy("Nobody is left standing: a draw"),
    "round_limit": gettext_lazy("The last round ends in a draw"),
    "agreed": gettext_lazy("The fighters agree to a draw"),
    "referee": gettext_lazy("The referee ends the fight in a draw"),
}


def describe_modifier(modifier: Modifier) -> str:
    words = {"amount": signed(modifier.amount), "checks": labels.APPLIES[modifier.applies]}
    if modifier.once:
        return labels.NEXT_CHECK[modifier.applies] % words
    if modifier.until is None:
        return _("%(amount)s to %(checks)s for the rest of the fight") % words
    return _("%(amount)s to %(checks)s through round %(round)s") % (words | {"round": modifier.until})


def gains_modifier(who: str, modifier: str) -> str:
    return _("%(who)s gets %(modifier)s") % {"who": who, "modifier": modifier}


def why_injured(ruling: str, blow: DamageDealt | None) -> str:
    """Explain an injury that the hit points lost would not lead a reader to expect."""
    if ruling == "maiming":
        return _("One blow too many has fallen on the same place.")
    if ruling != "grave_wound":
        return ""
    if not blow:
        return _("A critical blow injures even if it costs no HP, and so does one that costs half of them.")
    if not blow.damage:
        return _("It cost no HP, but the shock of a critical blow injures all the same.")
    return (
        _("A critical blow leaves its mark.")
        if blow.blow.critical
        else _("One blow took half the HP or more.")
    )


def describe_injury(injury: Injury, beast: bool = False) -> str:
    terms = [f"{INJURY[injury.kind]} ({location_label(injury.location, beast)})"]
    if injury.characteristic and injury.points:
        terms.append(f"{signed(-injury.points)} {CHARACTERISTIC[injury.characteristic]}")
    if injury.weeks is None:
        return ", ".join([*terms, _("never to mend")])
    mends = ngettext("%(weeks)s week to mend", "%(weeks)s weeks to mend", injury.weeks)
    return ", ".join([*terms, mends % {"weeks": injury.weeks}])


def describe_effect(cast: Participants, effect: Effect) -> str:
    who = "" if effect.on is None else cast.names[effect.on]
    if effect.effect == "modifier":
        return gains_modifier(who, _modifier_to_come(effect))
    if effect.injury and effect.effect == "injury":
        return _("%(who)s takes an injury: %(injury)s") % {
            "who": who,
            "injury": describe_injury(effect.injury, cast.is_beast(effect.on or 0)),
        }
    rested = effect.effect == "fatigue" and effect.amount < 0
    return (_("%(who)s regains %(amount)s FP") if rested else _EFFECT[effect.effect]) % {
        "who": who,
        "amount": abs(effect.amount),
        "signed": signed(effect.amount),
        "weapon": "" if effect.on is None else cast.weapon(effect.on, effect.hand),
        "place": cast.place(effect.on, effect.location),
        "order": cast.listed(effect.order),
    }


def _modifier_to_come(effect: Effect) -> str:
    if effect.lasts != "rounds":
        return describe_modifier(Modifier(effect.amount, effect.applies, once=effect.lasts == "next"))
    return ngettext(
        "%(amount)s to %(checks)s for %(rounds)s round",
        "%(amount)s to %(checks)s for %(rounds)s rounds",
        effect.rounds,
    ) % {"amount": signed(effect.amount), "checks": labels.APPLIES[effect.applies], "rounds": effect.rounds}


def describe_ruling(cast: Participants, ruling: Ruling) -> str:
    return _WHY[ruling.kind] % {
        "who": cast.names[ruling.who],
        "foe": "" if ruling.foe is None else cast.names[ruling.foe],
        "weapon": cast.weapon(ruling.who, ruling.hand),
        "place": cast.place(ruling.who, ruling.location),
        "tied": cast.listed(ruling.tied),
    }


def describe_proposal(cast: Participants, proposal: Proposal, who: int | None = None) -> str:
    """Describe a complex action.

    A proposal does not say whose it is. With `who`, or in a duel, it names the weapon.
    """
    action = proposal.action
    if who is None and action.target is not None and len(cast.names) == 2:
        who = 1 - action.target
    words = {"foe": "" if action.target is None else cast.names[action.target]}
    if action.do == "attack" and (who is None or not cast.carried(who, action.hand)):
        terms = [_("Attack %(foe)s") % words]
    else:
        terms = [_BUILDS_ON[action.do] % (words | {"weapon": cast.weapon(who or 0, action.hand)})]
    if proposal.aim:
        terms.append(_("aiming for the %(place)s") % {"place": cast.place(action.target, proposal.aim)})
    return ", ".join(terms + [str(said) for key, said in _ATTEMPT.items() if getattr(proposal, key)])


def describe_approval(cast: Participants, approval: Approval) -> str:
    terms = []
    if approval.modifier:
        terms.append(_("%(amount)s to the attack") % {"amount": signed(approval.modifier)})
    if approval.reaction:
        terms.append(_("foe's reaction %(amount)s") % {"amount": signed(approval.reaction)})
    if approval.guard:
        terms.append(_("guard %(amount)s until the next turn") % {"amount": signed(approval.guard)})
    if approval.harmless:
        terms.append(_("it deals no blow"))
    elif approval.spell:
        terms.append(_("%(dice)s damage") % {"dice": approval.spell})
    elif approval.aim:
        terms.append(_("it lands on the %(place)s") % {"place": labels.THE_LOCATION[approval.aim]})
    if approval.effects:
        effects = "; ".join(describe_effect(cast, effect) for effect in approval.effects)
        terms.append(_("if it succeeds: %(effects)s") % {"effects": effects})
    return str(capfirst("; ".join(terms))) or _("No penalty and no special effect")


def describe_verdict(cast: Participants, verdict: Verdict) -> str:
    if verdict.winner is None:
        return str(_DRAW[verdict.ending])
    winners = tuple(who for who, one in enumerate(cast.setup.entrants) if one.side == verdict.winner)
    words = {"winners": cast.together(winners)}
    if verdict.ending == "first_blood":
        return _("First blood, and victory for %(winners)s") % words
    if verdict.ending == "referee":
        return _("The referee gives the victory to %(winners)s") % words
    return _("Victory for %(winners)s") % words
