"""A simulation's results, as rates with confidence intervals and as a chart."""

from dataclasses import dataclass
from itertools import accumulate
from math import sqrt

import msgspec
from django.utils.translation import gettext as _

from combat.engine.state import Setup
from combat.models.simulations import Simulation
from warriors.models.labels import MANNER, local

Z_95 = 1.959964
CHART_HEIGHT = 100


@dataclass(frozen=True)
class Rate:
    """A percentage with its 95% Wilson interval, which stays accurate near 0 and 100."""

    value: float
    low: float
    high: float

    @classmethod
    def of(cls, count: int, trials: int) -> "Rate":
        centre = count + Z_95**2 / 2
        spread = Z_95 * sqrt(count * (trials - count) / trials + Z_95**2 / 4)
        scale = 100 / (trials + Z_95**2)
        return cls(
            100 * count / trials, max(0, scale * (centre - spread)), min(100, scale * (centre + spread))
        )


@dataclass(frozen=True)
class FighterRates:
    """One fighter's equipment, and how often he won and died."""

    name: str
    kit: list[str]
    wins: Rate
    deaths: Rate
    plays: str = ""


@dataclass(frozen=True)
class Bar:
    """A bar of the chart: how many fights ended in one round."""

    round: int
    fights: int
    height: int

    @property
    def top(self) -> int:
        return CHART_HEIGHT - self.height


@dataclass(frozen=True)
class SimulationReport:
    corners: list[FighterRates]
    draws: Rate
    bars: list[Bar]
    median: int


def _describe_play(setup: Setup, plays: str) -> str:
    if plays in MANNER:
        return str(MANNER[plays])
    stunt = next(one for one in setup.stunts if one.key == plays)
    return _("%(stunt)s, every turn") % {"stunt": local(stunt.name)}


def report_of(simulation: Simulation) -> SimulationReport | None:
    """The results so far, or None if no fight has been simulated yet."""
    if not (fought := simulation.fought):
        return None
    corners = []
    setup = msgspec.json.decode(simulation.setup, type=Setup)
    plays = simulation.plays or ["plain"] * len(setup.entrants)
    for name, entrant, way in zip(simulation.names, setup.entrants, plays, strict=True):
        loadout, styles = (
            entrant.sheet.loadout,
            [one for one in entrant.sheet.styles if one.key == entrant.style],
        )
        kit = [local(item.name) for item in (loadout.main, loadout.off, loadout.armour, *styles) if item]
        wins, deaths = (
            Rate.of(tally.get(entrant.side, 0), fought) for tally in (simulation.wins, simulation.deaths)
        )
        corners.append(FighterRates(name, kit, wins, deaths, _describe_play(setup, way)))
    counts = [simulation.lengths.get(str(n), 0) for n in range(1, max(map(int, simulation.lengths)) + 1)]
    bars = [Bar(n, count, -(-CHART_HEIGHT * count // max(counts))) for n, count in enumerate(counts, 1)]
    median = next(n for n, so_far in enumerate(accumulate(counts), 1) if 2 * so_far >= fought)
    return SimulationReport(corners, Rate.of(fought - sum(simulation.wins.values()), fought), bars, median)
