"""Several servers, web processes and workers on one database, and how they stop."""

import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.palestra.hosting.conftest import MANAGE, PATIENCE
from tests.palestra.hosting.test_serve import NEWCOMER, only_line
from tests.palestra.hosting.test_worker import (
    MENTION,
    is_worker,
    needs_proc,
    office,  # noqa: F401
)


def web_processes_of(server):
    lists = Path(f"/proc/{server.process.pid}/task").glob("*/children")
    return [pid for children in lists for pid in children.read_text().split() if not is_worker(pid)]


@needs_proc
def test_servers_that_start_together_migrate_once_and_serve_one_site(palestra):
    starting = [palestra.start(PROCESSES=3), palestra.start(PROCESSES=1, PORT=palestra.free_port())]
    first, second = (server.wait_until_ready() for server in starting)

    assert first.submit("/accounts/signup/", NEWCOMER).status == 302
    assert second.submit("/accounts/login/", {"login": "ana", "password": "sand-77!x"}).status == 302
    assert [len(web_processes_of(server)) for server in starting] == [3, 1]
    assert not (palestra.data / "backups").exists()
    for server in starting:
        server.process.terminate()
        assert server.process.wait(30) == 0
        assert "Traceback" not in server.log.read_text()


@pytest.mark.migrated
def test_workers_that_sweep_together_send_each_letter_once(palestra, office):  # noqa: F811
    more = "for n in range(29): post_remark(user=ana, campaign=campaign, text=f'{n}, @ben')"
    palestra.run("shell", "-c", MENTION + more)

    with ThreadPoolExecutor(3) as pool:
        done = list(pool.map(lambda _: palestra.run("worker", "--once", EMAIL_URL=office.url), range(3)))

    assert [(one.returncode, one.stderr) for one in done] == [(0, "")] * 3
    assert len(office.letters) == 30


@pytest.mark.parametrize("value", ["0", "65", "two"])
@pytest.mark.any_database
def test_a_bad_number_of_processes_gets_one_line(palestra, value):
    assert "PALESTRA_PROCESSES must be" in only_line(palestra.run("serve", PROCESSES=value))


@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGTERM], ids=lambda sent: sent.name)
@pytest.mark.migrated
@pytest.mark.any_database
def test_a_worker_stops_quietly_even_while_it_starts_its_threads(palestra, sent):
    program = f"""
import signal, sys, threading
sys.path.insert(0, {str(MANAGE.parent)!r})
signal.signal(signal.SIGINT, signal.default_int_handler)
start = threading.Thread.start
threading.Thread.start = lambda thread: (signal.raise_signal({int(sent)}), start(thread))
from palestra.cli import main
main()
"""
    command = [sys.executable, "-c", program, "worker"]
    done = subprocess.run(command, capture_output=True, timeout=PATIENCE, **palestra.options({}))
    assert (done.returncode, done.stderr) == (0, "")
