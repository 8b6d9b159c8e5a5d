"""A ruling: its suggestion, the referee's answer, and how each effect works."""

from collections.abc import Iterable

from msgspec.structs import replace

from combat.engine import events as ev
from combat.engine import harm
from combat.engine.agenda import Ruling
from combat.engine.decisions import Answer, Refusal
from combat.engine.effects import FIELDS, MAX_AMOUNT, Effect
from combat.engine.play import Ask, Play, Question, Steps
from combat.engine.state import MAX_ROUNDS, Modifier, State
from combat.engine.suggestions import Suggester
from warriors.rules.body import Injury


def check_effects(state: State, effects: Iterable[Effect]) -> None:
    everyone = [one.id for one in state.fighters if one.has_joined]
    for effect in effects:
        needs = FIELDS[effect.effect]
        least = 0 if effect.effect in ("damage", "heal", "protect") else -MAX_AMOUNT
        if (
            any(getattr(effect, field) is None for field in needs)
            or ("on" in needs and effect.on not in everyone)
            or not least <= effect.amount <= MAX_AMOUNT
            or not 1 <= effect.rounds <= MAX_ROUNDS
            or len(set(effect.order).intersection(everyone)) != len(effect.order)
            or (effect.injury and not _possible(effect.injury))
        ):
            raise Refusal("bad_effect")


def _possible(injury: Injury) -> bool:
    return 0 <= injury.points <= MAX_AMOUNT and (injury.weeks is None or 0 <= injury.weeks <= MAX_AMOUNT)


def apply(play: Play, effects: Iterable[Effect], parties: Iterable[int | None] = ()) -> None:
    """`parties` are the fighters whose deed the effects follow from."""
    for effect in effects:
        if effect.effect == "reorder":
            drawn = iter(effect.order)
            play.emit(
                ev.OrderSet(tuple(next(drawn) if who in effect.order else who for who in play.state.order))
            )
        elif effect.effect in ("extra_damage", "ignore_armour"):
            if play.state.blow:
                play.emit(ev.BlowChanged(effect.amount, effect.effect == "ignore_armour"))
        else:
            assert effect.on is not None
            _apply_to(play, effect.on, effect, _to_blame(play.state, effect.on, parties))


def _to_blame(state: State, victim: int, parties: Iterable[int | None]) -> int | None:
    """Who is credited if an effect fells its victim: his foe in the deed, or else whoever last struck him."""
    side = state.fighters[victim].side
    foes = (one for one in parties if one is not None and state.fighters[one].side != side)
    return next(foes, state.fighters[victim].struck_by)


def _apply_to(play: Play, who: int, effect: Effect, by: int | None) -> None:
    match effect.effect:
        case "modifier":
            play.emit(ev.ModifierGained(who, _modifier(play.state, who, effect)))
        case "knock_down":
            harm.knock_down(play, who)
        case "disarm":
            harm.lose_weapon(play, who, effect.hand, "dropped")
        case "break_weapon":
            harm.lose_weapon(play, who, effect.hand, "broken")
        case "wear_weapon":
            harm.wear(play, who, effect.hand)
        case "lose_action":
            play.emit(ev.ActionLost(who))
        case "damage":
            harm.change_hp(play, who, -effect.amount, "ruling", by)
        case "heal":
            harm.change_hp(play, who, effect.amount, "ruling")
        case "fatigue":
            play.emit(
                ev.FatigueChanged(
                    who, min(-effect.amount, max(0, play[who].full_fatigue - play[who].fatigue))
                )
            )
        case "protect":
            play.emit(ev.ProtectionSet(who, effect.amount))
        case "bleed" if effect.location:
            harm.bleed(play, who, effect.location, by)
        case "injury" if effect.injury:
            harm.injure(play, who, effect.injury)
        case "remove" if play[who].standing:
            harm.set_status(play, who, "removed")


def _modifier(state: State, who: int, effect: Effect) -> Modifier:
    if effect.lasts != "rounds":
        return Modifier(effect.amount, effect.applies, once=effect.lasts == "next")
    # The round under way counts only if he has yet to act in it, so he takes that many turns under it.
    counts = state.round > 0 and who not in state.acted
    return Modifier(effect.amount, effect.applies, until=state.round + effect.rounds - counts)


def _suggest(play: Play, ruling: Ruling) -> Ruling:
    suggester = Suggester(play, ruling)
    if play.state.setup.suggestions:
        ruling = replace(ruling, suggestion=(suggester.suggest(),))
    play.emit(ev.RulingRaised(ruling, tuple(suggester.dice)))
    return ruling


def _ask(state: State, ruling: Ruling) -> Ask:
    return Ask.among("ruling", None, ("accept", "change", "nothing"))


def _check(state: State, ruling: Ruling, answer: Answer) -> None:
    check_effects(state, answer.effects)


def _rule(play: Play, ruling: Ruling, answer: Answer) -> None:
    do = answer.option.do
    effects = {"accept": ruling.suggestion, "change": answer.effects, "nothing": ()}[do]
    play.emit(ev.Ruled(ruling.kind, ruling.who, do, effects if do == "change" else ()))
    apply(play, effects, (ruling.who, ruling.foe))


STEPS: Steps = {"suggest": _suggest, "rule": Question(_ask, _rule, _check)}
