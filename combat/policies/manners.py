"""The ways in which a turn can be chosen for a fighter: plainly, by a temperament, or as well as possible."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from msgspec.structs import replace

from combat.engine.decisions import Option
from combat.engine.state import State
from combat.policies.forecast import to_fell
from combat.policies.weighing import Weighed, weigh
from warriors.rules.stunts import Stunt

# Chooses the option of the open turn.
Player = Callable[[State], Option]

# Keeps a ratio finite when no answer is expected.
LEAST_RISK = 0.005
BIND = Option("bind_wounds")
# Wounds are bound if they would fell him within this many rounds.
ROUNDS_OF_BLEEDING = 4


def plain(state: State) -> Option:
    assert state.decision
    return state.decision.default


def always(stunt: str) -> Player:
    """Plays plainly, with that stunt on every attack."""

    def play(state: State) -> Option:
        option = plain(state)
        return replace(option, stunt=stunt) if option.do == "attack" else option

    return play


@dataclass(frozen=True)
class Temperament:
    """Takes the option with the highest ratio of what it deals to what it takes back.

    `caution` is the power to which the risk is raised. `guile` multiplies the score of a trick: a stunt that
    hinders the defender's reaction, slips past his armour or leaves him worse placed.
    """

    caution: float = 1.0
    guile: float = 1.0

    def __call__(self, state: State) -> Option:
        return _recovery(state) or next(iter(self.ranked(state)), None) or plain(state)

    def ranked(self, state: State) -> list[Option]:
        """The options that could achieve anything, best first."""
        useful = [one for one in weigh(state) if one.deals > 0]
        return [one.option for one in sorted(useful, key=self._score, reverse=True)]

    def _score(self, one: Weighed) -> float:
        stunt = one.stunt
        trick = stunt and (stunt.reaction < 0 or stunt.ignore_armour or stunt.on_hit)
        ratio: float = one.deals / (one.takes + LEAST_RISK) ** self.caution
        return ratio * (self.guile if trick else 1)


def _recovery(state: State) -> Option | None:
    """What comes before any attack: getting up, rearming, keeping or escaping a pin, and staunching blood."""
    decision = state.decision
    assert decision
    assert decision.who is not None
    if decision.default.do in ("stand_up", "pick_up", "maintain", "break_free"):
        return decision.default
    fighter = state.fighters[decision.who]
    if len(fighter.bleeding) * ROUNDS_OF_BLEEDING >= to_fell(state, fighter.id) and BIND in decision.options:
        return BIND
    return None


best = Temperament()

MANNERS: dict[str, Player] = {
    "plain": plain,
    "reckless": Temperament(caution=0),
    "wary": Temperament(caution=3),
    "cunning": Temperament(guile=1.5),
    "best": best,
}


def player_named(plays: str, book: Iterable[Stunt]) -> Player | None:
    """A manner, or a stunt of the book on every attack.

    A stunt with a temperament's name is the stunt. `plain` and `best` always mean themselves.
    """
    if plays not in ("plain", "best") and any(one.key == plays for one in book):
        return always(plays)
    return MANNERS.get(plays)
