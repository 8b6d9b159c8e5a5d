from datetime import timedelta

from django.utils import timezone

from campaigns.notices.heartbeat import last_sweep
from palestra.hosting import worker


def test_a_failing_sweep_stops_no_other_and_has_no_heartbeat(db, clock, monkeypatch):
    monkeypatch.setattr(worker, "SWEEPS", [worker.Sweep("broken", lambda: 1 / 0, 1), *worker.SWEEPS])
    assert worker.sweep_once() == ["broken"]
    assert last_sweep("mail") == timezone.now()
    assert worker.stalled_sweeps() == ["broken"]


def test_a_worker_that_has_gone_quiet_is_noticed(db, clock):
    worker.sweep_once()
    assert worker.stalled_sweeps() == []
    clock.shift(timedelta(minutes=5))
    assert "mail" in worker.stalled_sweeps()
