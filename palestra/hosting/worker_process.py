"""Runs one `palestra worker` beside the web server, restarts it if it dies, and stops it with the server."""

import logging
import os
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

POLL_SECONDS = 2
SECONDS_TO_FINISH = 3
# Ctrl-C reaches the whole group, and would print a traceback from a worker that is still starting.
PROGRAM = "import signal; signal.signal(signal.SIGINT, signal.SIG_IGN); from palestra.cli import main; main()"

logger = logging.getLogger(__name__)


def _launch() -> subprocess.Popen:
    return subprocess.Popen(
        [sys.executable, "-P", "-c", PROGRAM, "worker", "--parent", str(os.getpid())],
        stdin=subprocess.DEVNULL,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
    )


@contextmanager
def supervise() -> Iterator[None]:
    process, stopping = _launch(), threading.Event()

    def watch() -> None:
        nonlocal process
        while not stopping.wait(POLL_SECONDS):
            # A signal to the whole group ends the worker a moment before it ends the server.
            if process.poll() is not None and not stopping.wait(POLL_SECONDS):
                logger.warning("The worker ended with status %s. Starting another.", process.returncode)
                try:
                    process = _launch()
                except OSError:
                    logger.exception("Could not start the worker")

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield
    finally:
        stopping.set()
        watcher.join()
        process.terminate()
        try:
            process.wait(SECONDS_TO_FINISH)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()
