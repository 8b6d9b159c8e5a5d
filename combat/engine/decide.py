"""The engine's one door. A command runs on until someone must be asked, or the fight is closed."""

from collections.abc import Container

from msgspec import Struct
from msgspec.structs import replace

from combat.engine import closing, complex_actions, exchange, reinforcements, rounds, rulings, stunts, turns
from combat.engine import events as ev
from combat.engine.agenda import Closing, ComplexAction, Exchange, Ruling, Spell, Task, Turn, Work, Wrestle
from combat.engine.decisions import Answer, Decision, Intervention, Refusal
from combat.engine.dice import Dice
from combat.engine.evolve import rewound
from combat.engine.interventions import intervene
from combat.engine.martial import spells, wrestling
from combat.engine.play import DONE, FIRST_STEP, Ask, Done, Play, Question, Step, Steps
from combat.engine.reinforcements import Reinforce
from combat.engine.state import Setup, State


class Undo(Struct, frozen=True):
    """Go back to an earlier state of this fight, one at which somebody was being asked."""

    to: State


Command = Setup | Answer | Intervention | Reinforce | Undo


def _chain(steps: Steps, skipped: Container[str] = ()) -> dict[str, tuple[Step, str | None]]:
    """Each step by its name, with the name of the next one that is taken."""
    names = list(steps)
    return {
        name: (steps[name], next((later for later in names[place + 1 :] if later not in skipped), None))
        for place, name in enumerate(names)
    }


_STEPS = {
    Turn: _chain(turns.STEPS),
    ComplexAction: _chain(complex_actions.STEPS),
    Exchange: _chain(exchange.STEPS),
    Ruling: _chain(rulings.STEPS),
    Wrestle: _chain(wrestling.STEPS),
    Spell: _chain(spells.STEPS),
    Closing: _chain(closing.STEPS),
}
_CORE_STEPS = _STEPS | {Exchange: _chain(exchange.STEPS, exchange.MARTIAL)}


def decide(state: State, command: Command, dice: Dice) -> list[ev.Event]:
    return perform(state, command, dice)[1]


def perform(state: State, command: Command, dice: Dice) -> tuple[State, list[ev.Event]]:
    """As `decide`, and also the state that those events leave."""
    play = Play(state, dice)
    if isinstance(command, Undo):
        _undo(play, command.to)
        return play.state, play.events
    if isinstance(command, Answer):
        _answer(play, command)
    elif isinstance(command, Reinforce):
        reinforcements.call(play, command)
    elif not isinstance(command, Setup):
        intervene(play, command)
    elif state.seq:
        raise Refusal("stale")
    else:
        rounds.begin(play, command)
    _run(play)
    return play.state, play.events


def _answer(play: Play, answer: Answer) -> None:
    decision = play.state.decision
    if not decision or decision.id != answer.decision:
        raise Refusal("stale")
    if answer.option.stunt is not None and not stunts.stunt_of(play.state, answer.option):
        raise Refusal("unknown_stunt")
    if not stunts.is_legal(play.state, answer.option, decision.options):
        raise Refusal("illegal")
    place, task = len(play.agenda) - 1, play.agenda[-1]
    step, after = _STEPS[type(task.work)][task.at]
    assert isinstance(step, Question)
    if step.check:
        step.check(play.state, task.work, answer)
    play.emit(ev.Answered(decision.id, answer.option))
    _move_on(play, place, step.answer(play, task.work, answer), after)


def _undo(play: Play, earlier: State) -> None:
    if play.state.closed:
        raise Refusal("over")
    if not earlier.decision or earlier.seq >= play.state.seq:
        raise Refusal("illegal")
    play.state = rewound(play.state, earlier)
    play.emit(ev.Undone(earlier.seq))
    play.emit(ev.Asked(replace(earlier.decision, id=play.state.seq + 1), earlier.agenda))


def _move_on(play: Play, place: int, result: Work | Done | None, after: str | None) -> None:
    """The task at `place` has taken a step, which may have started others above it."""
    if result is DONE or after is None:
        del play.agenda[place]
    else:
        play.agenda[place] = Task(result or play.agenda[place].work, after)


def _run(play: Play) -> None:
    while not play.state.closed:
        if not play.agenda:
            rounds.advance(play)
        elif ask := _work(play):
            _pause(play, ask)
            return


def _work(play: Play) -> Ask | None:
    """Take the innermost task's steps until it is done, starts another, or has something to ask."""
    agenda = play.agenda
    depth, work = len(agenda), agenda[-1].work
    steps = (_STEPS if play.state.setup.rules.martial_arts else _CORE_STEPS)[type(work)]
    name = next(iter(steps)) if agenda[-1].at == FIRST_STEP else agenda[-1].at
    while True:
        step, after = steps[name]
        if not isinstance(step, Question):
            result = step(play, work)
        elif not (ask := step.ask(play.state, work)):
            result = None
        elif len(ask.options) > 1 or ask.kind == "close":
            agenda[-1] = Task(work, name)
            return ask
        else:
            result = step.answer(play, work, Answer(0, ask.options[0]))
        if result is DONE or after is None or len(agenda) > depth:
            _move_on(play, depth - 1, result or work, after)
            return None
        work, name = result or work, after


def _pause(play: Play, ask: Ask) -> None:
    state, agenda = play.state, tuple(play.agenda)
    # After an intervention that left the question as it was, forms already on screen stay good.
    if state.decision and state.agenda == agenda and state.decision.options == ask.options:
        return
    decision = Decision(state.seq + 1, ask.kind, ask.who, ask.options, ask.default or ask.options[0])
    play.emit(ev.Asked(decision, agenda))
