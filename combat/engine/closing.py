"""The referee's last decision, which rolls experience."""

from combat.engine import events as ev
from combat.engine.agenda import Closing
from combat.engine.decisions import Answer
from combat.engine.play import Ask, Play, Question, Steps
from combat.engine.state import Fighter, State
from warriors.rules.experience import trials_after_fight


def leaves_marks(state: State, fighter: Fighter) -> bool:
    """Whether this fight's injuries, or his death in it, reach his sheet."""
    return not state.setup.terms.friendly and not fighter.forfeited and fighter.has_joined


def learns(state: State, fighter: Fighter) -> bool:
    """Whether he gets experience and a week."""
    return state.attack_rolled and leaves_marks(state, fighter) and fighter.status != "dead"


def _close(play: Play, it: Closing, answer: Answer) -> None:
    for fighter in play.state.fighters:
        if not learns(play.state, fighter) or play.state.setup.entrants[fighter.id].fixed:
            continue
        for trial in trials_after_fight(fighter.sheet, fighter.injuries, fighter.checked):
            dice = play.roll(fighter.id, "experience", (trial.sides,))
            gain = int(trial.gains(dice[0].face))
            if gain and trial.gain_sides:
                dice += play.roll(fighter.id, "experience", (trial.gain_sides,))
                gain = dice[1].face
            play.emit(ev.ExperienceRolled(fighter.id, trial, dice, gain))
    play.emit(ev.FightClosed())


STEPS: Steps = {"close": Question(lambda state, it: Ask.among("close", None, ("close",)), _close)}
