"""Playing a scenario's steps through the engine."""

from typing import Any

import msgspec

from combat.engine import events as ev
from combat.engine.agenda import Ruling
from combat.engine.decide import Command, perform
from combat.engine.decisions import Answer, Approval, DeclareStyle, Option, Proposal, Refusal
from combat.engine.dice import Die
from combat.engine.effects import Effect
from combat.engine.options import FOLLOW_UPS, PROPOSE
from combat.engine.state import State
from combat.scenario.format import Scenario, ScenarioChoices, ScenarioStep, Unplayable

_TARGETED = ("attack", "brawl", "flurry", "mighty_blow", "grapple", "manoeuvre", "spell", "break_free")
_REFUSALS = {
    "bad_effect": "an effect lacks a field that it needs, or has one out of range",
    "bad_approval": "a spell needs its damage dice, and a modifier must be within reason",
    "unknown_stunt": "that stunt is not in the book",
    "unknown_style": "he does not know that style",
}


class ScriptedDice:
    """Dice that give the faces listed in the current step."""

    def __init__(self, names: list[str]) -> None:
        self._names = names
        self._faces: dict[tuple[str, str], list[int]] = {}
        self._rolled = 0

    def load(self, step: ScenarioStep) -> None:
        self._faces = {
            (name, use): list(faces) for name, his in step.dice.items() for use, faces in his.items()
        }

    def roll(self, who: int, purpose: str, sides: int) -> Die:
        name = self._names[who]
        if not (faces := self._faces.get((name, purpose))):
            raise Unplayable(f"{name} has too few {purpose} dice")
        if not 1 <= (face := faces.pop(0)) <= sides:
            raise Unplayable(f"{name}'s {purpose} die is a d{sides}, which has no {face}")
        self._rolled += 1
        return Die(self._rolled - 1, sides, face)


class ScenarioRun:
    """Plays a scenario when it is created, and keeps the final state and the events."""

    def __init__(self, scenario: Scenario) -> None:
        self.names = [fighter.name for fighter in scenario.fighters]
        self.state = State()
        self.events: list[ev.Event] = []
        self._dice = ScriptedDice(self.names)
        self._do(scenario.setup())
        self._answer_questions(ScenarioStep("", ""))
        for number, step in enumerate(scenario.steps, 1):
            try:
                self._play(step)
            except Refusal as refusal:
                reason = _REFUSALS.get(refusal.code, f"{step.do} is not legal for {step.by} now")
                raise Unplayable(f"step {number}: {reason}") from None
            except (Unplayable, msgspec.ValidationError) as error:
                raise Unplayable(f"step {number}: {error}") from None

    def _id(self, name: object) -> int:
        if name not in self.names:
            raise Unplayable(f"there is no fighter {name!r}")
        return self.names.index(str(name))

    def _do(self, command: Command) -> None:
        self.state, events = perform(self.state, command, self._dice)
        self.events += events

    def _answer(self, option: Option, **payload: Any) -> None:
        assert self.state.decision
        self._do(Answer(self.state.decision.id, option, **payload))

    def _play(self, step: ScenarioStep) -> None:
        who, decision = self._id(step.by), self.state.decision
        for name in (*step.dice, *step.choices):
            self._id(name)
        if not decision or decision.who is None:
            raise Unplayable("the fight is over")
        if decision.who != who:
            raise Unplayable(f"it is {self.names[decision.who]}'s turn, not {step.by}'s")
        self._dice.load(step)
        if step.declare_style is not msgspec.UNSET:
            self._do(DeclareStyle(who, step.declare_style))
        action = self._action(step, who)
        if step.stunt is not None and (step.do != "attack" or step.modifier or step.aim):
            raise Unplayable("only an attack takes a stunt, in place of a modifier and an aim")
        if step.do == "spell" or (step.do in ("attack", "brawl") and (step.modifier or step.aim)):
            self._answer(PROPOSE, proposal=Proposal(action))
            self._answer(Option("change"), approval=Approval(step.modifier, step.aim, spell=step.damage))
            self._answer(Option("go_ahead"))
        elif step.modifier or step.aim:
            raise Unplayable("only an attack or a brawl takes a modifier or an aim")
        else:
            self._answer(action)
        self._answer_questions(step)

    def _action(self, step: ScenarioStep, who: int) -> Option:
        target = None if step.target is None else self._id(step.target)
        if step.do in _TARGETED and target is None:
            raise Unplayable(f"{step.do} needs a target")
        hold = self.state.fighters[who].hold
        if step.do in FOLLOW_UPS and hold and target not in (None, hold.on):
            raise Unplayable(f"{step.by} does not hold {step.target}")
        hand = step.hand if step.do in ("attack", "pick_up") else None
        return Option(step.do, target if step.do in _TARGETED else None, hand, step.stunt)

    def _answer_questions(self, step: ScenarioStep) -> None:
        while (decision := self.state.decision) and decision.kind not in ("turn", "close"):
            if isinstance(ruling := self.state.work, Ruling):
                self._answer(
                    Option("change"), effects=tuple(map(self._effect, step.rulings.get(ruling.kind, ())))
                )
                continue
            assert decision.who is not None
            chosen = getattr(step.choices.get(self.names[decision.who], ScenarioChoices()), decision.kind)
            option = Option("keep" if chosen is True else str(chosen))
            self._answer(option if option in decision.options else decision.default)

    def _effect(self, entry: dict[str, Any]) -> Effect:
        fields = {key: value for key, value in entry.items() if value is not None}
        if "on" in fields:
            fields["on"] = self._id(fields["on"])
        if isinstance(fields.get("order"), list):
            fields["order"] = [self._id(name) for name in fields["order"]]
        return msgspec.convert(fields, Effect)
