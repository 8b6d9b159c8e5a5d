from django.db import OperationalError, connection
from django.test import Client

from palestra.hosting import worker


def health(client):
    response = client.get("/healthz", headers={"Host": "unlisted.example.org"})
    return response.status_code, response.json()


def test_it_is_well_only_while_a_worker_sweeps(db, client, clock, settings):
    settings.SECURE_SSL_REDIRECT = True
    assert health(client)[0] == 503

    assert not worker.sweep_once()
    assert health(client) == (200, {"database": "ok", "worker": "ok"})

    clock.shift(301)
    for sweep in worker.SWEEPS:
        if sweep.name != "mail":
            worker.run_sweep(sweep)
    assert health(client) == (503, {"database": "ok", "worker": "stalled: mail"})


def test_a_worker_has_a_while_to_start(db, settings, monkeypatch):
    settings.SECONDS_FOR_WORKER_TO_START = 30
    monkeypatch.setattr("palestra.hosting.health.monotonic", iter([100, 129, 131]).__next__)
    client = Client()

    assert health(client) == (200, {"database": "ok", "worker": "starting"})
    assert health(client)[0] == 503


def test_a_database_that_fails_is_reported_without_its_words(db, client, settings):
    settings.SECONDS_FOR_WORKER_TO_START = 30

    def fail(*_):
        raise OperationalError("disk I/O error")

    with connection.execute_wrapper(fail):
        assert health(client) == (503, {"database": "down", "worker": "unknown"})
