import socket
from types import SimpleNamespace

import pytest
from django.db import OperationalError, connection
from django.test import Client

from campaigns.notices.services.letter_delivery import send_letters_due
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


def test_a_disk_that_is_full_or_unwritable_is_not_well(db, client, settings, monkeypatch, tmp_path):
    worker.sweep_once()
    with monkeypatch.context() as patch:
        patch.setattr("shutil.disk_usage", lambda folder: SimpleNamespace(free=49 * 1024 * 1024))
        assert health(client) == (503, {"database": "ok", "worker": "ok", "disk": "full"})
    settings.DATA = tmp_path / "unmounted"
    assert health(client) == (503, {"database": "ok", "worker": "ok", "disk": "unwritable"})


def test_mail_that_is_refused_is_reported(db, client, post_office):
    worker.sweep_once()
    post_office.refusals["MAIL"] = "530 5.7.0 Authentication required"
    client.post("/accounts/password/reset/", {"email": "ana@example.org"})
    send_letters_due()
    assert health(client) == (200, {"database": "ok", "worker": "ok", "mail": "refused: 530 5.7.0"})


@pytest.mark.postgresql
def test_a_postgresql_that_hangs_is_down_though_a_connection_is_open(db, client, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as silent, monkeypatch.context() as patch:
        patch.setitem(connection.settings_dict, "HOST", "127.0.0.1")
        patch.setitem(connection.settings_dict, "PORT", silent.getsockname()[1])
        assert health(client) == (503, {"database": "down", "worker": "unknown"})
