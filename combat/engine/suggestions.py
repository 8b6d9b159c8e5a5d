"""What each ruling suggests. The tables are data, which the rulebook shows."""

from combat.engine.agenda import Ruling
from combat.engine.decisions import Approval, Proposal
from combat.engine.dice import Die
from combat.engine.effects import Effect
from combat.engine.outcomes import worn_armour
from combat.engine.play import Play
from combat.engine.state import State
from warriors.rules.body import ARMS, HANDS, LEGS, LIMBS, TORSO, Characteristic, Injury, InjuryKind, Location
from warriors.rules.stunts import AIM_PENALTY

# By ruling: the die, and each row's last face with what it suggests.
TABLES: dict[str, tuple[int, tuple[tuple[int, str], ...]]] = {
    "fumble": (
        10,
        ((3, "worse_reaction"), (5, "lose_action"), (7, "drop_weapon"), (9, "fall"), (10, "hurt_self")),
    ),
    "minor_advantage": (4, ((2, "two_damage"), (3, "better_attack"), (4, "worse_foe"))),
    "major_advantage": (4, ((1, "ignore_armour"), (2, "die_of_damage"), (3, "knock_down"), (4, "disarm"))),
}
SMALL_EDGE = 10
GREAT_EDGE = 20
MINOR_DAMAGE = 2
MAJOR_DAMAGE_DIE = 6
SELF_HARM_DIE = 3
LOSS_DIE = 3
WEEKS_TO_MEND = 2
WOUND_COSTS: dict[Location, Characteristic] = {
    **dict.fromkeys(LEGS, "dex"),
    **dict.fromkeys(ARMS, "str"),
    **dict.fromkeys(TORSO, "con"),
    "head": "per",
}
ATTEMPT_PENALTY = {"charge": 15, "trip": 20, "disarm": 30, "other": 10}
FURTHER_PENALTY = 10
CHARGE_DAMAGE = 2
SPELL_DICE = "1d6"


class Suggester:
    """Works out one ruling's suggestion, and keeps the dice that it took."""

    def __init__(self, play: Play, ruling: Ruling) -> None:
        self.play, self.ruling = play, ruling
        self.dice: list[Die] = []

    def suggest(self) -> Effect:
        ruling = self.ruling
        if effect := self._first_choice():
            return effect
        if ruling.kind == "fumble":
            return Effect("modifier", ruling.who, -GREAT_EDGE)
        suffered = ruling.kind in ("grave_wound", "maiming", "partial_parry")
        return Effect("modifier", ruling.foe if suffered else ruling.who, GREAT_EDGE)

    def _roll(self, sides: int) -> int:
        self.dice.append(self.play.dice.roll(self.ruling.who, "suggestion", sides))
        return self.dice[-1].face

    def _first_choice(self) -> Effect | None:
        """None when what the table gives cannot apply."""
        ruling = self.ruling
        match ruling.kind:
            case "initiative_tie":
                return self._lots()
            case "partial_parry":
                return Effect("wear_weapon", ruling.who, hand=ruling.hand or "main")
            case "defence_advantage":
                return self._defence()
            case "grave_wound" | "maiming":
                return self._wound()
        sides, rows = TABLES[ruling.kind]
        face = self._roll(sides)
        row = next(name for last, name in rows if face <= last)
        return self._fumble(row) if ruling.kind == "fumble" else self._advantage(row)

    def _lots(self) -> Effect:
        left = list(self.ruling.tied)
        drawn = [left.pop(self._roll(sides) - 1) for sides in range(len(left), 1, -1)]
        return Effect("reorder", order=(*drawn, *left))

    def _fumble(self, row: str) -> Effect | None:
        who, hand = self.ruling.who, self.ruling.hand
        fighter = self.play[who]
        match row:
            case "worse_reaction":
                return Effect("modifier", who, -GREAT_EDGE, applies="reactions")
            case "lose_action":
                return None if fighter.loses_action else Effect("lose_action", who)
            case "drop_weapon":
                return self._disarm(who) if not hand or fighter.ready(hand) else None
            case "fall":
                return None if fighter.prone else Effect("knock_down", who)
        return Effect("damage", who, self._roll(SELF_HARM_DIE))

    def _disarm(self, who: int) -> Effect | None:
        """The weapon at stake, or else the first that he can drop."""
        hands = (self.ruling.hand, *HANDS)
        return next((Effect("disarm", who, hand=h) for h in hands if h and self.play[who].can_drop(h)), None)

    def _advantage(self, row: str) -> Effect | None:
        foe, blow = self.ruling.foe, self.play.state.blow
        assert foe is not None
        match row:
            case "better_attack":
                return Effect("modifier", self.ruling.who, SMALL_EDGE)
            case "worse_foe":
                return Effect("modifier", foe, -SMALL_EDGE)
            case "knock_down":
                return None if self.play[foe].prone else Effect("knock_down", foe)
            case "disarm":
                return self._disarm(foe)
        if not blow:
            return None
        if row == "ignore_armour":
            return Effect("ignore_armour") if worn_armour(self.play[foe], blow.armour) else None
        return Effect(
            "extra_damage", amount=MINOR_DAMAGE if row == "two_damage" else self._roll(MAJOR_DAMAGE_DIE)
        )

    def _defence(self) -> Effect | None:
        ruling = self.ruling
        assert ruling.foe is not None
        if ruling.check == "special":
            return Effect("modifier", ruling.who, SMALL_EDGE)
        if ruling.parried and ruling.hand and self.play[ruling.foe].ready(ruling.hand):
            return Effect("break_weapon", ruling.foe, hand=ruling.hand)
        return None

    def _wound(self) -> Effect | None:
        ruling, location = self.ruling, self.ruling.location
        assert location
        fighter = self.play[ruling.who]
        if any(
            i.location == location and i.kind == "severed" for i in fighter.sheet.injuries + fighter.injuries
        ):
            return None
        if ruling.kind == "maiming":
            injury = (
                Injury(location, "broken", weeks=WEEKS_TO_MEND) if location in LIMBS else Injury(location)
            )
        elif ruling.severs:
            injury = Injury(location, "severed", WOUND_COSTS[location], self._roll(LOSS_DIE))
        else:
            lost = self._roll(LOSS_DIE)
            kind: InjuryKind = "broken" if location in LIMBS else "other"
            injury = Injury(location, kind, WOUND_COSTS[location], lost, WEEKS_TO_MEND)
        return Effect("injury", ruling.who, injury=injury)


def for_proposal(play: Play, proposal: Proposal) -> Approval:
    return terms_for(play.state, proposal)


def terms_for(state: State, proposal: Proposal) -> Approval:
    """The hardest thing attempted sets the penalty, and each further one adds to it."""
    action = proposal.action
    if action.do == "spell":
        return Approval(spell=SPELL_DICE)
    if action.target is None:
        return Approval()
    penalties = [penalty for attempt, penalty in ATTEMPT_PENALTY.items() if getattr(proposal, attempt)]
    if proposal.aim:
        penalties.append(AIM_PENALTY[proposal.aim])
    penalty = max(penalties) + FURTHER_PENALTY * (len(penalties) - 1) if penalties else FURTHER_PENALTY
    harmless = proposal.trip or proposal.disarm
    effects = []
    if proposal.charge and not harmless:
        effects.append(Effect("extra_damage", amount=CHARGE_DAMAGE))
    if proposal.trip:
        effects.append(Effect("knock_down", action.target))
    if proposal.disarm:
        effects.append(
            Effect(
                "disarm",
                action.target,
                hand="main" if state.fighters[action.target].can_drop("main") else "off",
            )
        )
    return Approval(-penalty, proposal.aim, harmless, effects=tuple(effects))
