"""1,000 fights move in at most 12 times the time and twice the memory of 100, and delay nobody's turn."""

import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.benchmarks.browser import PALESTRA, palestra, printed
from tests.benchmarks.neighbours import turn_taker

SIZES = (100, 1000)
# A process inherits its parent's peak of memory, so a small parent starts the command.
PRINT_PEAK = """
import resource, subprocess, sys
done = subprocess.run(sys.argv[1:], capture_output=True, text=True)
assert not done.returncode, done.stderr
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def _environment(data):
    kept = {
        name: value for name, value in os.environ.items() if not name.startswith(("PALESTRA", "DATABASE"))
    }
    return kept | {"PALESTRA_DATA": str(data)}


def _run(data, *arguments):
    """The command's milliseconds, and its peak of resident megabytes."""
    began = time.perf_counter()
    peak = printed([sys.executable, "-c", PRINT_PEAK, PALESTRA, *map(str, arguments)], _environment(data))
    return 1000 * (time.perf_counter() - began), peak / 1024


def moving(report):
    with TemporaryDirectory() as data:
        made = printed(
            [sys.executable, "-m", "tests.benchmarks.worlds", "histories", *map(str, SIZES)],
            _environment(data),
        )
        files = {size: Path(data, f"{size}.palestra") for size in SIZES}
        exports = [_run(data, "export_campaign", made[str(size)], files[size]) for size in SIZES]
        imports = [_run(data, "import_campaign", files[size], "--referee", "player0") for size in SIZES]
        for work, (few, many) in (("export", exports), ("import", imports)):
            report.ratio(f"{work} of 1,000 fights / of 100", 12, many[0], few[0])
            report.figure(f"its peak memory, {many[1]:.0f} MB / {few[1]:.0f} MB", many[1] / few[1], 2)
        report.figure("MB in the file of 1,000 fights", files[1000].stat().st_size / 2**20)
        _beside_turns(report, files[100])


def _beside_turns(report, file):
    with palestra("duels") as site, ThreadPoolExecutor(1) as pool:
        turn = turn_taker(site)
        usual = median([turn() for _ in range(20)][10:])
        heavy = pool.submit(_run, site.data, "import_campaign", file, "--referee", "player0")
        slowest = turn()
        while not heavy.done():
            slowest = max(slowest, turn())
        heavy.result()
        report.figure("ms more for a turn at the worst, beside an import", max(0, slowest - usual), 1000)
