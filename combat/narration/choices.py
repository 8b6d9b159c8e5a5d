"""Describes the open decision: its heading, and a label and a hint for each option."""

from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from combat.engine import odds, options, outcomes
from combat.engine.agenda import AttackKind, ComplexAction, Exchange, Ruling, Turn
from combat.engine.checking import PARRY_HAND, martial_limit, skill_sum, total
from combat.engine.decisions import Option
from combat.engine.martial.grappling import PARRYING_ARM
from combat.engine.state import State, Sum
from combat.narration import rulings
from combat.narration.blows import INCOMING_BLOW
from combat.narration.cast import Participants
from combat.narration.labels import CHECK, RULING
from combat.narration.sums import format_number
from combat.narration.terms import describe_stunt
from warriors.models.labels import HAND, LOCATION, local
from warriors.rules.body import ARMS
from warriors.rules.checks import RANK, bands
from warriors.rules.dice import Expression
from warriors.rules.sheet import damage_modifier
from warriors.rules.techniques import TECHNIQUES

_QUESTION = {
    "turn": _("%(who)s's turn"),
    "go_ahead": _("The referee has set the terms: does %(who)s go ahead?"),
    "close": _("The fight is over: close it"),
    "technique": _("Does %(who)s use a technique?"),
    "follow_up": _("%(who)s has a martial hold: follow it up at once?"),
    "keep_hold": _("%(who)s has caught a blade: keep hold of it?"),
    "grab": _("Where does %(who)s take hold?"),
    "excess": _("Where does %(who)s take the rest of the blow?"),
}
_PLAIN = {
    "stand_up": (_("Get up"), _("Ends the penalty for being on the ground.")),
    "bind_wounds": (_("Bind wounds"), _("Stops all bleeding.")),
    "move": (pgettext_lazy("action", "Move"), _("Change position, with no roll.")),
    "pass": (pgettext_lazy("action", "Pass"), _("Do nothing this turn.")),
    "propose": (_("Try something bolder"), _("Aim, charge, trip, disarm… The referee sets the terms.")),
    "yield": (pgettext_lazy("action", "Yield"), _("Give up the fight, and live.")),
    "maintain": (_("Keep up the hold"), _("The pin or choke goes on, with no roll.")),
    "release": (_("Let go"), _("It costs no action.")),
    "wait": (pgettext_lazy("action", "Wait"), _("Act in the usual order instead.")),
    "withdraw": (_("Think again"), _("Choose another action, at no cost.")),
    "refuse": (_("Refuse it"), _("The player chooses another action.")),
    "change": (_("Rule otherwise"), _("Decide the effects yourself.")),
    "nothing": (_("Nothing happens"), _("The fight goes on as it stands.")),
    "close": (_("Close the fight"), _("Rolls any experience and brings the sheets up to date.")),
    "let_go": (_("Let go"), _("No hold, and no cut.")),
    "keep": (_("Keep hold"), _("The blade does its maximum damage to the right arm, once.")),
    "none": (_("Not this time"), _("Carry on without it.")),
}
_STRIKE = {
    "attack": _("Punch"),
    "brawl": CHECK["brawl"],
    "flurry": _("Flurry"),
    "mighty_blow": _("Mighty blow"),
}
_GRAPPLING_HINTS = {
    "grapple": _("takes a hold, and does no damage"),
    "immobilise": _("then a test of strength, to pin the foe"),
    "hurt": _("damages the part held, or chokes if it is the head"),
    "throw": _("then a test of strength, to floor the foe"),
    "break_free": _("then a test of strength, to end the hold"),
    "manoeuvre": _("whoever loses is at a disadvantage"),
}
_ALL_OUT = {
    "flurry": _("two blows, but no reactions until your next action"),
    "mighty_blow": _("no reactions until your next action"),
}


def question(cast: Participants, state: State) -> str:
    """The heading of the open decision."""
    decision, work = state.decision, state.work
    if not decision:
        return ""
    if decision.kind == "ruling":
        kind = work.kind if isinstance(work, Ruling) else "complex_action"
        return _("%(ruling)s: what is your ruling?") % {"ruling": RULING[kind]}
    who = "" if decision.who is None else cast.names[decision.who]
    if decision.kind == "reaction" and isinstance(work, Exchange) and work.attack:
        said = (
            _("%(who)s lunges to seize %(foe)s")
            if work.kind == "grapple"
            else INCOMING_BLOW[work.attack.grade]
        )
        threat = said % {"who": cast.names[work.attacker], "foe": who}
        return _("%(threat)s: how to react?") % {"threat": threat}
    if isinstance(work, Turn) and work.early:
        return _("%(who)s has a hold, and may use it first") % {"who": who}
    return _QUESTION[decision.kind] % {"who": who}


def describe_option(cast: Participants, state: State, option: Option) -> tuple[str, str]:
    """An option's label and hint. It also describes the actions that a proposal may build on."""
    decision, work, do = state.decision, state.work, option.do
    assert decision
    who = decision.who or 0
    if do in ("accept", "go_ahead"):
        return _describe_suggestion(cast, state, do)
    if stunt := cast.stunt(option.stunt):
        return local(stunt.name), describe_stunt(stunt)
    if do in _PLAIN:
        return str(_PLAIN[do][0]), str(_PLAIN[do][1])
    if do in TECHNIQUES:
        return cast.technique(who, do, state.fighters[who].style), local(TECHNIQUES[do].description)
    if isinstance(work, Exchange) and decision.kind == "reaction":
        return _reaction(cast, state, work, do)
    if isinstance(work, Exchange) and decision.kind in ("grab", "excess"):
        return _place(work, do)
    label, hint = _action(cast, state, who, option)
    if option.target is not None and len(options.foes(state, who)) > 1:
        label = f"{label} → {cast.names[option.target]}"
    return label, hint


def _describe_suggestion(cast: Participants, state: State, do: str) -> tuple[str, str]:
    work = state.work
    if isinstance(work, ComplexAction):
        label = _("Go ahead") if do == "go_ahead" else _("Accept the suggestion")
        return str(label), rulings.describe_approval(cast, work.approval)
    assert isinstance(work, Ruling)
    if not work.suggestion:
        return str(_("Carry on")), str(_("Nothing is suggested, so nothing happens."))
    effects = "; ".join(rulings.describe_effect(cast, effect) for effect in work.suggestion)
    return str(_("Accept the suggestion")), effects


def _reaction(cast: Participants, state: State, exchange: Exchange, do: str) -> tuple[str, str]:
    label = str(CHECK[do])
    if do in PARRY_HAND:
        label = _("Parry with the %(weapon)s") % {"weapon": cast.weapon(exchange.defender, PARRY_HAND[do])}
    return label, _skill(odds.guard_of(state, exchange, do).skill)


def _place(exchange: Exchange, do: str) -> tuple[str, str]:
    if do == "arm":
        location, hint = str(PARRYING_ARM), _("On the arm that parried.")
    elif do == "rolled":
        location, hint = str(exchange.location), _("Where the die sent it.")
    elif do == "head":
        location, hint = do, _("A hold here can choke.")
    elif do in ARMS:
        location, hint = do, _("A weapon in a held arm cannot be used.")
    else:
        location, hint = do, _("A hold to pin, hurt or throw from.")
    return str(capfirst(LOCATION[location])), str(hint)


def _skill(skill: int) -> str:
    return _("Skill %(skill)s") % {"skill": skill}


def _action(cast: Participants, state: State, who: int, option: Option) -> tuple[str, str]:
    do, weapon = option.do, {"weapon": cast.weapon(who, option.hand)}
    if do == "pick_up":
        return _("Pick up the %(weapon)s") % weapon, str(_("It takes this action."))
    if do == "spell":
        return str(_("Cast a spell")), str(_("The referee sets its damage."))
    if do in _GRAPPLING_HINTS:
        return str(
            CHECK[do]
        ), f"{_skill(total(skill_sum(state, who, 'attack', do)))} · {_GRAPPLING_HINTS[do]}"
    armed = bool(option.hand and state.fighters[who].ready(option.hand))
    label = _("Attack with the %(weapon)s") % weapon if armed else str(_STRIKE[do])
    if cast.is_beast(who) and not armed and do in ("attack", "brawl"):
        label = str(_("Bite"))
    elif option.hand and not armed:
        label = f"{label} ({HAND[option.hand]})"
    return label, _strike_hint(state, who, option, armed)


def _strike_hint(state: State, who: int, option: Option, armed: bool) -> str:
    mighty = option.do == "mighty_blow"
    extra: Sum = (("mighty_blow", outcomes.MIGHTY_BONUS),) if mighty else ()
    skill = total(skill_sum(state, who, "attack", "attack" if option.hand else "brawl", option.hand, extra))
    kind: AttackKind = "weapon" if armed else "punch" if option.hand else "brawl"
    blow = Exchange(who, option.target or 0, kind, option.hand, mighty=mighty)
    terms = [_skill(skill), _damage_hint(state, blow, skill), _ALL_OUT.get(option.do)]
    return " · ".join(str(term) for term in terms if term)


def _damage_hint(state: State, blow: Exchange, skill: int) -> str:
    """The dice of an ordinary hit. A Brawl has greater ones when its roll is martial."""
    martial_to = martial_limit(state, blow.attacker, "brawl") if blow.kind == "brawl" else 0
    plain, martial = (_ordinary_dice(state, blow, martial) for martial in (False, True))
    best_success = max(
        (last for grade, _first, last in bands(skill, state.rules.special_range) if RANK[grade]), default=0
    )
    if 0 < martial_to < best_success:
        words = {"dice": plain, "martial": martial, "roll": martial_to}
        return _("%(dice)s damage, or %(martial)s on a roll of %(roll)s or less") % words
    return _("%(dice)s damage") % {"dice": martial if martial_to else plain}


def _ordinary_dice(state: State, blow: Exchange, martial: bool) -> str:
    weapon = outcomes.weapon_dice(state, blow)
    dice = outcomes.blow_dice(blow.kind, weapon, martial, None, "normal")[0]
    dice += damage_modifier(state.fighters[blow.attacker].sheet.characteristics, state.rules)
    return format_number(dice + Expression(bonus=outcomes.MIGHTY_DAMAGE if blow.mighty else 0))
