"""Weighs a turn's options by looking one exchange ahead: what each should deal, and what should come back."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from combat.engine import events as ev
from combat.engine import options
from combat.engine.actions import exchanges, wrestle_of
from combat.engine.agenda import Exchange
from combat.engine.checking import DISADVANTAGE, martial_limit, skill_sum, total
from combat.engine.decisions import Option
from combat.engine.martial.choking import ROUNDS_TO_YIELD
from combat.engine.odds import check_faces
from combat.engine.state import Fighter, State
from combat.policies import forecast
from combat.policies.forecast import Forecast, to_fell
from warriors.rules.checks import D100, RANK
from warriors.rules.stunts import Stunt

STRIKES = ("attack", "brawl", "flurry", "mighty_blow")
# In a melee, stunts are weighed only against this many of the most promising foes.
TARGETS_FOR_STUNTS = 3
# About how long a choke that is kept up takes to fell an average fighter.
ROUNDS_TO_CHOKE = 7


class Weighed(NamedTuple):
    """`deals` and `takes` are expected shares of the hit points that keep each fighter on his feet."""

    option: Option
    deals: float
    takes: float
    stunt: Stunt | None = None


def weigh(state: State) -> list[Weighed]:
    """The open turn's attacks, their stunts and its martial options. Recovering and passing are left out."""
    assert state.decision
    assert state.decision.who is not None
    turn = _Turn(state, state.decision.who)
    found: list[Weighed] = []
    for option in state.decision.options:
        if option.do in STRIKES:
            found.append(turn.strike(option))
        elif martial := turn.martial(option):
            found.append(martial)
    if state.setup.stunts:
        # Where armour stops every plain blow they all tie, and the main weapon is listed first.
        by_target: dict[int | None, Option] = {}
        for one in sorted((one for one in found if one.option.do == "attack"), key=lambda one: -one.deals):
            by_target.setdefault(one.option.target, one.option)
        for option in list(by_target.values())[:TARGETS_FOR_STUNTS]:
            found += turn.stunts(option)
    return found


def _with(state: State, fighter: Fighter) -> State:
    return replace(
        state, fighters=(*state.fighters[: fighter.id], fighter, *state.fighters[fighter.id + 1 :])
    )


def _gains_nothing(stunt: Stunt) -> bool:
    """True of aiming, whose worth lies in wounds that a referee rules on."""
    helps = stunt.modifier > 0 or stunt.reaction < 0 or stunt.guard > 0 or stunt.damage > 0
    return not (helps or stunt.ignore_armour or stunt.on_hit)


class _Turn:
    """One fighter's turn, with the forecasts that its options share."""

    def __init__(self, state: State, who: int) -> None:
        self.state, self.who, self.me = state, who, state.fighters[who]
        self.foes = options.foes(state, who)
        self.answers = {foe: self._plain_attack(state, foe) for foe in self.foes}
        self.attacks: dict[Option, forecast.AttackEstimate] = {}
        self.reactions: dict[tuple[int, str | None], forecast.Reactions] = {}
        self.taken: dict[tuple[forecast.AttackEstimate, str | None, int], float] = {}

    def strike(self, option: Option) -> Weighed:
        assert option.target is not None
        blows = exchanges(self.state, self.who, option)
        self.attacks[option] = forecast.attack_of(self.state, blows[0])
        dealt = self._on(option.target, self.attacks[option])
        if len(blows) > 1:
            dealt = Forecast(dealt.hits, 1 - (1 - dealt.fells) ** 2, min(1.0, 2 * dealt.share))
        return self._weighed(option, option.target, dealt)

    def stunts(self, option: Option) -> Iterator[Weighed]:
        assert option.target is not None
        plain = self.attacks[option]
        for stunt in self.state.setup.stunts:
            if _gains_nothing(stunt):
                continue
            threat = plain.threat
            if stunt.harmless or stunt.damage or stunt.ignore_armour:
                armour = 0 if stunt.ignore_armour else threat.armour
                threat = threat._replace(harmless=stunt.harmless, bonus=stunt.damage, armour=armour)
            attack = forecast.AttackEstimate(
                plain.skill + stunt.modifier, plain.martial_limit, threat, plain.technique
            )
            dealt = self._on(option.target, attack, stunt.reaction)
            left = self._answer_after(stunt, option) if stunt.on_hit else None
            yield self._weighed(replace(option, stunt=stunt.key), option.target, dealt, left, stunt)

    def martial(self, option: Option) -> Weighed | None:
        hold, foe = self.me.hold, option.target
        if option.do == "grapple" and foe is not None and not hold:
            return self._grapple(option, foe)
        if option.do == "manoeuvre" and foe is not None:
            return self._manoeuvre(option, foe)
        if hold and option.do in options.FOLLOW_UPS and (wrestle := wrestle_of(self.state, self.who, option)):
            dealt = forecast.of_wrestling(self.state, wrestle)
            if option.do == "immobilise" and self.state.setup.terms.pin_yields:
                # A pin that is kept up wins the fight in three rounds.
                dealt = dealt._replace(share=dealt.hits / ROUNDS_TO_YIELD / 2)
            elif option.do == "hurt" and hold.part == "head":
                dealt = dealt._replace(share=dealt.share + dealt.hits / ROUNDS_TO_CHOKE)
            return self._weighed(option, hold.on, dealt, None if option.do == "hurt" else 0.0)
        return None

    def _grapple(self, option: Option, foe: int) -> Weighed:
        """A hold is worth half of the next turn's hurting, since the two turns share it."""
        holds = self._on(foe, forecast.attack_of(self.state, Exchange(self.who, foe, "grapple"))).hits
        hurts = forecast.of_hurting(self.state, self.who, foe)
        return self._weighed(option, foe, Forecast(holds, 0.0, holds * hurts / 2))

    def _manoeuvre(self, option: Option, foe: int) -> Weighed:
        """It is worth what the disadvantage adds to the next blow, and takes from the foe's answer."""
        wins = _beats(self.state, self.who, foe) * (not self.state.fighters[foe].disadvantaged_until)
        brawl = forecast.attack_of(self.state, Exchange(self.who, foe, "brawl"))
        gain = self._on(foe, brawl, -DISADVANTAGE).share - self._on(foe, brawl).share
        answer = self.answers[foe]
        left = answer and self._taken(answer._replace(skill=answer.skill - DISADVANTAGE), option, 0)
        return self._weighed(option, foe, Forecast(wins, 0.0, wins * gain), left or 0.0)

    def _weighed(
        self,
        option: Option,
        target: int,
        dealt: Forecast,
        left: float | None = None,
        stunt: Stunt | None = None,
    ) -> Weighed:
        """`left` is the target's answer once he has been hit, if the hit itself weakens it."""
        guard = stunt.guard if stunt else 0
        taken = {
            foe: self._taken(answer, option, guard) if answer else 0.0 for foe, answer in self.answers.items()
        }
        if left is not None:
            taken[target] += dealt.hits * (left - taken[target])
        return Weighed(option, dealt.share, sum(taken.values()), stunt)

    def _answer_after(self, stunt: Stunt, option: Option) -> float:
        """A foe who must get up gives no answer. Nor does a disarmed one with no other weapon."""
        assert option.target is not None
        foe, answer = self.state.fighters[option.target], self.answers[option.target]
        if "lose_action" in stunt.on_hit or ("knock_down" in stunt.on_hit and options.can_stand_up(foe)):
            return 0.0
        if answer and "disarm" in stunt.on_hit and foe.can_drop("main"):
            disarmed = _with(self.state, replace(foe, main=None))
            answer = self._plain_attack(disarmed, foe.id) if foe.ready("off") else None
        return self._taken(answer, option, stunt.guard) if answer else 0.0

    def _plain_attack(self, state: State, foe: int) -> forecast.AttackEstimate | None:
        """What that foe would do by default, if it is to attack."""
        fighter = state.fighters[foe]
        recovers = (fighter.prone and options.can_stand_up(fighter)) or options.can_pick_up(fighter, "main")
        if recovers or fighter.loses_action or state.pinned(foe, "immobilised"):
            return None
        if hands := options.free_weapons(state, foe):
            return forecast.attack_of(state, Exchange(foe, self.who, "weapon", hands[0]))
        unarmed = (
            Exchange(foe, self.who, "brawl")
            if state.rules.martial_arts
            else Exchange(foe, self.who, "punch", "main")
        )
        return forecast.attack_of(state, unarmed)

    def _on(self, foe: int, attack: forecast.AttackEstimate, reaction_bonus: int = 0) -> Forecast:
        if (foe, None) not in self.reactions:
            self.reactions[foe, None] = forecast.reactions_of(self.state, foe)
        return forecast.of_attack_on(
            attack, self.reactions[foe, None], reaction_bonus, to_fell(self.state, foe)
        )

    def _taken(self, answer: forecast.AttackEstimate, option: Option, guard: int) -> float:
        """The share that an answer should take from him once he has taken that option."""
        stance = "all_out" if option.do in ("flurry", "mighty_blow") else option.hand
        if (answer, stance, guard) not in self.taken:
            if (self.who, stance) not in self.reactions:
                acted = replace(
                    self.me, attacked_with=option.hand, all_out=stance == "all_out", guard=0, surprised=False
                )
                self.reactions[self.who, stance] = forecast.reactions_of(_with(self.state, acted), self.who)
            reactions, hp = self.reactions[self.who, stance], to_fell(self.state, self.who)
            self.taken[answer, stance, guard] = forecast.of_attack_on(answer, reactions, guard, hp).share
        return self.taken[answer, stance, guard]


def _beats(state: State, who: int, foe: int) -> float:
    """The chance of winning a manoeuvre, less that of losing it, and never below 0."""

    def scores(fighter: int, purpose: ev.Purpose) -> list[tuple[tuple[int, bool], int]]:
        skill = total(skill_sum(state, fighter, purpose, "manoeuvre"))
        ways = check_faces(skill, martial_limit(state, fighter, "manoeuvre"), state.rules.special_range)
        return [((RANK[check.grade], check.martial), faces) for check, faces in ways]

    theirs = scores(foe, "reaction") if options.can_react(state, foe) else [((0, False), len(D100))]
    lead = sum(
        n * m * ((ours > other) - (ours < other)) for ours, n in scores(who, "attack") for other, m in theirs
    )
    return max(0.0, lead / len(D100) ** 2)
