import shutil
import socket
import sqlite3
import time
from contextlib import ExitStack
from io import StringIO
from types import SimpleNamespace

import httpx
import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.handlers import Sink
from django.core.management import CommandError, call_command

from campaigns.notices.heartbeat import record_heartbeat
from palestra.hosting import worker
from palestra.hosting.doctor import address, data, work
from palestra.hosting.environment import MailServer, Site
from palestra.management.commands.doctor import CHECKS
from tests.palestra.hosting.conftest import PATIENCE, Palestra
from tests.palestra.hosting.test_recipes import Proxy


def said(check):
    return "\n".join(f"{each.level} {each.found} {each.advice}" for each in check())


@pytest.mark.sqlite
@pytest.mark.parametrize(("version", "is_named"), [((3, 51, 2), True), ((3, 51, 3), False)])
def test_a_sqlite_with_the_wal_reset_bug_is_a_fault(db, monkeypatch, version, is_named):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", version)

    assert ("FAULT SQLite" in said(data.check_database)) == is_named


@pytest.mark.parametrize(("mib", "level"), [(49, "FAULT"), (500, "note"), (5000, "ok")])
def test_the_disk(monkeypatch, mib, level):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=mib * 2**20))

    assert said(data.check_disk).startswith(level)


def test_the_worker_and_the_exit_status(db, monkeypatch):
    for part in CHECKS.keys() - {"Worker"}:
        monkeypatch.delitem(CHECKS, part)
    assert "FAULT No worker has run" in said(work.check_worker)

    for name in {sweep.name for sweep in worker.SWEEPS} - {"mail"}:
        record_heartbeat(name)
    with pytest.raises(CommandError, match="Faults found: 1"):
        call_command("doctor", stdout=(output := StringIO()))
    assert "five minutes: mail." in output.getvalue()

    record_heartbeat("mail")
    call_command("doctor", stdout=(output := StringIO()))
    assert output.getvalue().endswith("No fault was found.\n")


def test_the_mail_server(settings):
    assert said(work.check_mail).startswith("note No mail server")
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = where = "127.0.0.1", Palestra.free_port()
    settings.MAIL_SERVER = MailServer(*where, "", "", starttls=False, ssl=False)

    with ExitStack() as held:
        server = Controller(Sink(), hostname=where[0], port=where[1], ready_timeout=PATIENCE)
        server.start()
        held.callback(server.stop)
        assert said(work.check_mail).startswith("ok")
        settings.EMAIL_USE_TLS = True
        assert "STARTTLS extension not supported" in said(work.check_mail)

    assert "cannot be used ([Errno" in said(work.check_mail)


def test_a_proxy_that_is_not_trusted_or_renames_the_site(db, client, settings, monkeypatch):
    settings.SITE = Site("arena.example.org", "https://arena.example.org", True)

    def through_proxy(url, headers, **options):
        return client.get("/healthz", REMOTE_ADDR="192.0.2.9", headers=headers | {"Host": "backend"})

    monkeypatch.setattr(httpx, "get", through_proxy)

    assert "Add 192.0.2.9 to PALESTRA_PROXIES" in said(address.check_address)
    assert "The proxy calls the site backend" in said(address.check_address)
    assert "request" not in client.get("/healthz", headers={"X-Palestra-Doctor": "a guess"}).json()


@pytest.mark.migrated
def test_a_site_behind_a_real_proxy(palestra, monkeypatch):
    with ExitStack() as held:
        proxy = Proxy(palestra, held)

        def doctor():
            return palestra.run("doctor", URL=proxy.url)

        stopped = doctor()
        assert stopped.returncode == 1
        assert "FAULT  Server: Nothing answers" in stopped.stdout
        assert "Renew the proxy's certificate" in stopped.stdout

        monkeypatch.setenv("SSL_CERT_FILE", str(proxy.folder / "fullchain.pem"))
        server = palestra.serve(URL=proxy.url, PROCESSES=1)
        while b'"worker": "ok"' not in server.fetch("/healthz").body:
            time.sleep(0.2)
        well = doctor().stdout
        assert f"ok     Address: {proxy.url} reaches this site." in well
        assert all("WAL-reset" in line for line in well.splitlines() if line.startswith("FAULT"))

        held.close()
        keys = (
            f"ssl_certificate {proxy.folder}/fullchain.pem; ssl_certificate_key {proxy.folder}/privkey.pem;"
        )
        passing = f"location / {{ proxy_pass http://127.0.0.1:{palestra.port}; }}"
        proxy.start(f"server {{ listen 127.0.0.1:{proxy.port} ssl; {keys} {passing} }}")
        careless = doctor().stdout
        assert "Have it set X-Forwarded-Proto" in careless
        assert "Have it set X-Forwarded-For" in careless


@pytest.mark.migrated
@pytest.mark.any_database
def test_the_server_listens_only_where_it_is_told(palestra):
    server = palestra.serve(HOST="127.0.0.2", PROCESSES=1)
    origin = f"http://127.0.0.2:{palestra.port}"

    assert f"Palestra is at {origin}/" in server.log.read_text()
    assert httpx.get(f"{origin}/accounts/login/", timeout=PATIENCE, trust_env=False).status_code == 200
    # The port is still free on the default address.
    socket.create_server(("127.0.0.1", palestra.port)).close()
