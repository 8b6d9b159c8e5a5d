"""`make bench`, or `python -m tests.benchmarks NAME...` for some. It exits 1 if a target is missed."""

import sys

from palestra.hosting.garbage import collect_garbage_seldom
from tests.benchmarks import balance, crowd, engine, ladder, live, moving, neighbours, pages, search

BENCHMARKS = (
    engine.simulator,
    engine.form_odds,
    engine.waits,
    balance.balance,
    pages.threads,
    pages.scenes,
    search.search,
    pages.leagues,
    crowd.crowd,
    ladder.ladder,
    pages.arena,
    crowd.arena_crowd,
    live.live,
    neighbours.neighbours,
    moving.moving,
)


class Report:
    missed = False

    def _row(self, work, measured, target, met):
        self.missed |= not met
        print(f"| {work} | {measured} | {target}{'' if met else ' MISSED'} |", flush=True)

    def figure(self, work, value, target=None, at_least=False):
        shown = f"{value:,.0f}" if value == int(value) or value >= 100 else f"{value:.3g}"
        if target is None:
            self._row(work, shown, "", True)
        else:
            met = value >= target if at_least else value <= target
            self._row(work, shown, f"{'≥' if at_least else '≤'} {target:,}", met)

    def ratio(self, work, target, ours, other):
        measured = f"{ours:.1f} / {other:.1f} ms = {ours / other:.2f}×"
        self._row(work, measured, f"≤ {target}×" if target else "", not target or ours / other <= target)


named = {benchmark.__name__: benchmark for benchmark in BENCHMARKS}
if unknown := set(sys.argv[1:]) - set(named):
    sys.exit(f"No benchmark {min(unknown)}. Choose among: {', '.join(named)}.")
# As every `palestra` command does.
collect_garbage_seldom()
report = Report()
print("| Work | Measured | Target |\n|---|---|---|")
for name in sys.argv[1:] or named:
    named[name](report)
sys.exit(report.missed)
