"""An attack and its reaction, step by step. A fight without the martial arts skips their steps."""

from msgspec.structs import replace

from combat.engine import blows, harm, options, outcomes, rulings
from combat.engine import events as ev
from combat.engine.agenda import Exchange, Ruling
from combat.engine.checking import PARRY_HAND, check
from combat.engine.decisions import Answer, RulingKind
from combat.engine.martial import grappling, techniques
from combat.engine.play import DONE, Ask, Done, Play, Question, Steps
from combat.engine.state import Blow, State
from warriors.rules.checks import RANK, SPECIAL_OR_BETTER

_ADVANTAGE: dict[str, RulingKind] = {"special": "minor_advantage", "critical": "major_advantage"}


def _attack(play: Play, it: Exchange) -> Exchange | Done:
    if not play.standing(it.attacker, it.defender):
        return DONE
    stunt = it.approval.stunt if it.approval else None
    play.emit(
        ev.Attacked(it.attacker, it.defender, it.kind, it.hand, it.counterblow, play.state.round, stunt)
    )
    if it.counterblow:
        return it
    attack = check(play, it.attacker, "attack", it.skill, it.hand, outcomes.attack_bonus(it))
    if attack.grade == "fumble":
        play.start(Ruling("fumble", it.attacker, it.defender, it.hand))
    return replace(it, attack=attack) if RANK[attack.grade] else DONE


def _ask_reaction(state: State, it: Exchange) -> Ask | None:
    legal = options.reactions(state, it.defender)
    return Ask.among("reaction", it.defender, legal) if legal else None


def _react(play: Play, it: Exchange, answer: Answer) -> Exchange:
    halved = outcomes.has("halves_reaction", it.technique)
    defence = check(
        play, it.defender, "reaction", answer.option.do, extra=outcomes.reaction_bonus(it), halved=halved
    )
    return replace(it, reaction=answer.option.do, defence=defence)


def _resolve(play: Play, it: Exchange) -> Exchange:
    assert it.attack
    outcome = outcomes.outcome(it.attack.grade, it.reaction, it.defence, it.defence_technique)
    play.emit(ev.Resolved(it.attacker, it.defender, it.reaction, outcome))
    if it.technique and outcome.grade not in SPECIAL_OR_BETTER:
        play.emit(ev.TechniqueLost(it.attacker, it.technique))
        return replace(it, outcome=outcome, technique=None)
    return replace(it, outcome=outcome)


def _wear(play: Play, it: Exchange) -> None:
    assert it.outcome
    hand = PARRY_HAND.get(it.reaction or "")
    weapon = play[it.defender].ready(hand) if hand else None
    if it.kind != "weapon" or not hand or not weapon or it.outcome.result == "reached":
        return
    partial = play.state.rules.partial_parry if it.outcome.result == "partial" else None
    if not weapon.armour_points or it.outcome.grade == "critical" or partial == "wear":
        harm.wear(play, it.defender, hand)
    elif partial == "referee":
        play.start(Ruling("partial_parry", it.defender, it.attacker, hand))


def _locate(play: Play, it: Exchange) -> Exchange | None:
    """Only an exchange that deals a blow gets a location."""
    assert it.outcome
    if it.outcome.result != "reached" or it.kind == "grapple" or (it.approval and it.approval.harmless):
        return None
    aim = it.approval.aim if it.approval else None
    return replace(it, location=aim or blows.roll_location(play, it.attacker))


def _land(play: Play, it: Exchange) -> None:
    assert it.outcome
    if it.location and it.kind != "grapple":
        dice, armour = outcomes.attack_dice(play.state, it, it.outcome.grade)
        carried = play[it.attacker].carried(it.hand) if it.hand and it.kind == "weapon" else None
        blow = Blow(
            it.attacker,
            it.defender,
            it.kind,
            it.location,
            critical=it.outcome.grade == "critical",
            edged=bool(carried and carried.weapon.kind == "edged"),
            armour=armour,
            absorbed=it.outcome.absorbed,
            techniques=tuple(key for key in (it.technique, it.defence_technique) if key),
        )
        blows.land(play, blow, dice, (("mighty_blow", outcomes.MIGHTY_DAMAGE),) if it.mighty else ())
    if it.approval and it.outcome.result == "reached":
        rulings.apply(play, it.approval.effects, (it.attacker,))


def _advantage(play: Play, it: Exchange) -> None:
    assert it.attack
    assert it.outcome
    parry = PARRY_HAND.get(it.reaction or "")
    if it.hand and it.outcome.grade in _ADVANTAGE and it.outcome.result in ("partial", "reached"):
        play.start(Ruling(_ADVANTAGE[it.outcome.grade], it.attacker, it.defender, parry))
    brilliant = it.defence and it.defence.grade in SPECIAL_OR_BETTER and (parry or it.reaction == "dodge")
    if it.defence and brilliant and it.attack.grade == "normal":
        play.start(
            Ruling(
                "defence_advantage", it.defender, it.attacker, it.hand, None, it.defence.grade, bool(parry)
            )
        )


def _damage(play: Play, it: Exchange) -> Exchange | None:
    return replace(it, damage=blows.deal(play)) if it.location else None


def _reaction_fumble(play: Play, it: Exchange) -> None:
    if it.defence and it.defence.grade == "fumble" and play.standing(it.defender):
        play.start(Ruling("fumble", it.defender, it.attacker, PARRY_HAND.get(it.reaction or "")))


STEPS: Steps = {
    "attack": _attack,
    "technique": techniques.OF_ATTACK,
    "reaction": Question(_ask_reaction, _react),
    "defence_technique": techniques.OF_DEFENCE,
    "resolve": _resolve,
    "wear": _wear,
    "take_hold": grappling.TAKE_HOLD,
    "locate": _locate,
    "excess": grappling.EXCESS,
    "land": _land,
    "advantage": _advantage,
    "damage": _damage,
    "reaction_fumble": _reaction_fumble,
    "free_follow_up": grappling.FREE_FOLLOW_UP,
    "after_blow": techniques.after_blow,
    "grab": grappling.GRAB,
    "counterblow": techniques.counterblow,
}
MARTIAL = {
    "technique",
    "defence_technique",
    "take_hold",
    "excess",
    "free_follow_up",
    "after_blow",
    "grab",
    "counterblow",
}
