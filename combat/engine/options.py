"""What a fighter may legally do."""

from combat.engine.checking import PARRY_HAND
from combat.engine.decisions import Option
from combat.engine.state import Fighter, State
from warriors.rules.body import HANDS, LEGS, Hand, useless_limbs

FOLLOW_UPS = ("immobilise", "hurt", "throw")
PASS, YIELD, MOVE, PROPOSE = Option("pass"), Option("yield"), Option("move"), Option("propose")


def foes(state: State, who: int) -> list[int]:
    """Those whom he may target, in the order of play."""
    side = state.fighters[who].side
    return [other for other in state.order if (foe := state.fighters[other]).standing and foe.side != side]


def free_weapons(state: State, who: int) -> list[Hand]:
    """The hands whose weapon is ready, and neither held nor in a held arm."""
    fighter = state.fighters[who]
    if not (holds := state.holders_of(who)):
        return [hand for hand in HANDS if fighter.ready(hand)]
    held = {hold.part for _, hold in holds}
    return [
        hand
        for hand in HANDS
        if (weapon := fighter.ready(hand)) and held.isdisjoint((hand, *weapon.arms(hand)))
    ]


def can_react(state: State, who: int) -> bool:
    fighter = state.fighters[who]
    return fighter.standing and not fighter.all_out and not state.pinned(who, "immobilised")


def reactions(state: State, who: int) -> list[str]:
    if not can_react(state, who):
        return []
    free = free_weapons(state, who)
    found = ["dodge", *(parry for parry, hand in PARRY_HAND.items() if hand in free)]
    if state.rules.martial_arts:
        found += ["parry_brawl", "parry_grapple"] if state.fighters[who].empty_hands() else ["parry_brawl"]
    return found


def _attacks(state: State, who: int) -> list[Option]:
    fighter, targets = state.fighters[who], foes(state, who)
    hands = free_weapons(state, who)
    if not state.rules.martial_arts:
        hands += fighter.empty_hands()
        return [Option("attack", foe, hand) for foe in targets for hand in hands]
    unarmed = ["brawl", "flurry", "mighty_blow"]
    if fighter.empty_hands():
        unarmed.append("grapple")
    if not fighter.hold and not state.holders_of(who):
        unarmed.append("manoeuvre")
    armed = [Option("attack", foe, hand) for foe in targets for hand in hands]
    return armed + [Option(do, foe) for foe in targets for do in unarmed]


def can_stand_up(fighter: Fighter) -> bool:
    return not fighter.injuries or useless_limbs(fighter.injuries).isdisjoint(LEGS)


def can_pick_up(fighter: Fighter, hand: Hand) -> bool:
    carried = fighter.carried(hand)
    if not carried or carried.state != "dropped":
        return False
    return fighter.useless.isdisjoint(carried.weapon.arms(hand))


def _recoveries(fighter: Fighter) -> list[Option]:
    found = [Option("stand_up")] if fighter.prone and can_stand_up(fighter) else []
    for hand in HANDS:
        if can_pick_up(fighter, hand):
            found.append(Option("pick_up", hand=hand))
    if fighter.bleeding:
        found.append(Option("bind_wounds"))
    return found


def _holding(fighter: Fighter) -> list[Option]:
    if not fighter.hold:
        return []
    kept_up = () if fighter.hold.state == "held" else ("maintain",)
    return [Option(do) for do in (*kept_up, *FOLLOW_UPS, "release")]


def _escapes(state: State, who: int) -> list[Option]:
    if not (holds := state.holders_of(who)):
        return []
    if not state.rules.pinned_can_escape and any(hold.state != "held" for _, hold in holds):
        return []
    return [Option("break_free", holder) for holder, hold in holds if not hold.trapped]


def actions(state: State, who: int, early: bool = False) -> tuple[Option, ...]:
    fighter = state.fighters[who]
    if early:
        return (*_holding(fighter), Option("wait"))
    if state.pinned(who, "immobilised"):
        return (*_escapes(state, who), PASS, YIELD)
    usual = (*_attacks(state, who), *_holding(fighter), *_escapes(state, who), *_recoveries(fighter))
    return (*usual, MOVE, PASS, PROPOSE, YIELD)


def proposable(state: State, who: int) -> list[Option]:
    """The actions that a complex one may build on."""
    legal = actions(state, who)
    if PROPOSE not in legal or not state.fighters[who].standing:
        return []
    spells = [Option("spell", foe) for foe in foes(state, who)] if state.rules.martial_arts else []
    return [option for option in legal if option.do in ("attack", "brawl")] + spells + [MOVE]


def default_action(state: State, who: int, legal: tuple[Option, ...]) -> Option:
    """Recover, then keep on with a hold or get out of a pin, and otherwise attack."""
    fighter = state.fighters[who]
    wanted = [Option("stand_up")] if fighter.prone else []
    if fighter.main and fighter.main.state == "dropped":
        wanted.append(Option("pick_up", hand="main"))
    if fighter.hold:
        wanted += [Option("maintain"), Option("hurt")]
    if holds := state.holders_of(who):
        wanted += [Option("break_free", holder) for holder, hold in holds if hold.state != "held"]
    for option in wanted:
        if option in legal:
            return option
    for option in legal:
        if option.do in ("attack", "brawl"):
            return option
    return PASS
