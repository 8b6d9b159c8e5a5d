import gzip
import os
import re
import signal
import socket
import sqlite3
import sys
import time
from contextlib import closing

import pytest

NEWCOMER = {"username": "ana", "email": "ana@example.org", "password1": "sand-77!x", "password2": "sand-77!x"}


def only_line(result):
    assert result.returncode != 0
    (line,) = (result.stdout + result.stderr).splitlines()
    return line


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.mark.smoke
@pytest.mark.any_database
def test_a_first_start_serves_the_whole_site(palestra):
    server = palestra.serve()

    page = server.fetch("/accounts/login/", headers={"Accept-Language": "es"})
    assert page.status == 200
    assert b'lang="es"' in page.body

    address = re.search(r"/static/css/theme\.[0-9a-f]{12}\.css", page.body.decode())[0]
    sheet = server.fetch(address, headers={"Accept-Encoding": "gzip"})
    assert b"--bronze" in gzip.decompress(sheet.body)
    assert "immutable" in sheet.headers["Cache-Control"]

    scripts = re.findall(r'<script src="([^"]+)"', page.body.decode())
    assert any("htmx" in script for script in scripts)
    assert {server.fetch(script).status for script in scripts} == {200}

    assert b"Nothing here but sand" in server.fetch("/nowhere/").body

    assert server.submit("/accounts/signup/", NEWCOMER).status == 302
    assert "/accounts/confirm-email/" in server.log.read_text()

    too_much = server.submit("/accounts/signup/", {"text": "a" * 21 * 1024 * 1024})
    assert (too_much.status, b"We could not read that" in too_much.body) == (400, True)


@pytest.mark.migrated
def test_accounts_and_sessions_outlive_a_restart(palestra):
    first = palestra.serve()
    session = re.search(r"sessionid=\w+", str(first.submit("/accounts/signup/", NEWCOMER).headers))[0]
    first.process.terminate()
    assert first.process.wait(30) == 0

    assert b"ana@example.org" in palestra.serve().fetch("/accounts/email/", headers={"Cookie": session}).body


@pytest.mark.migrated
def test_ctrl_c_stops_it_quietly_while_a_browser_keeps_a_connection_open(palestra):
    server = palestra.serve()
    with socket.create_connection(("127.0.0.1", server.port)) as idle:
        idle.sendall(b"GET /accounts/login/ HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert idle.recv(12) == b"HTTP/1.1 200"
        os.killpg(server.process.pid, signal.SIGINT)

        assert server.process.wait(30) == 0
    assert not listening(server.port)
    assert not re.search("Traceback|ERROR", server.log.read_text())


@pytest.mark.parametrize("sent", [signal.SIGTERM, signal.SIGHUP, signal.SIGKILL], ids=lambda sent: sent.name)
@pytest.mark.migrated
@pytest.mark.any_database
def test_no_worker_outlives_the_server(palestra, sent):
    # Under nohup the server would inherit the order to ignore a hang-up.
    inherited = signal.signal(signal.SIGHUP, signal.SIG_DFL)
    server = palestra.serve()
    signal.signal(signal.SIGHUP, inherited)
    server.process.send_signal(sent)
    server.process.wait(30)

    deadline = time.monotonic() + (0 if sent == signal.SIGTERM else 30)
    while listening(server.port) and time.monotonic() < deadline:
        time.sleep(0.1)
    assert not listening(server.port)


@pytest.mark.any_database
def test_a_port_held_by_another_program_gets_one_line(palestra):
    with socket.create_server(("127.0.0.1", palestra.port), reuse_port=True):
        assert f"Port {palestra.port} is already in use" in only_line(palestra.run("serve"))


@pytest.mark.sqlite
def test_a_port_held_by_another_palestra_gets_one_line(palestra, tmp_path):
    first = palestra.start()
    if sys.platform == "linux":
        # There, the port is claimed before the database is made, long before anything listens on it.
        while not (palestra.data / "palestra.sqlite3").exists() and first.process.poll() is None:
            time.sleep(0.02)
        assert "already in use" in only_line(palestra.run("serve", DATA=tmp_path / "other"))
    first.wait_until_ready()

    assert "already in use" in only_line(palestra.run("serve", DATA=tmp_path / "other"))
    assert first.fetch("/accounts/login/").status == 200


@pytest.mark.any_database
def test_an_unwritable_folder_gets_one_line(palestra):
    palestra.data.write_text("A file is in the way, which stops root too.")

    assert f"Cannot write to the data folder {palestra.data}" in only_line(palestra.run("serve"))


@pytest.mark.sqlite
def test_a_damaged_database_gets_one_line(palestra):
    palestra.data.mkdir()
    (palestra.data / "palestra.sqlite3").write_text("This is no database. " * 100)

    assert "Cannot use the database" in only_line(palestra.run("serve"))


@pytest.mark.any_database
def test_a_bad_setting_gets_one_line(palestra):
    assert "PALESTRA_PORT must be a number" in only_line(palestra.run("serve", PORT="eighty"))


@pytest.mark.sqlite
@pytest.mark.migrated
def test_a_crash_is_logged_and_the_visitor_sees_our_page(palestra):
    server = palestra.serve()
    with closing(sqlite3.connect(palestra.data / "palestra.sqlite3")) as database:
        database.execute("DROP TABLE accounts_user")

    crash = server.submit("/accounts/signup/", NEWCOMER)

    assert crash.status == 500
    assert b"We fumbled" in crash.body
    assert b"accounts_user" not in crash.body
    assert "no such table: accounts_user" in server.log.read_text()


@pytest.mark.migrated
@pytest.mark.any_database
def test_behind_an_https_proxy(palestra):
    server = palestra.serve(URL="https://arena.example.org")
    proxied = {
        "Host": "arena.example.org",
        "Origin": "https://arena.example.org",
        "X-Forwarded-Proto": "https",
        "X-Forwarded-For": "127.0.0.2",
    }

    welcome = server.submit("/accounts/signup/", NEWCOMER, proxied)

    assert welcome.status == 302
    assert re.search(r"sessionid=.*; Secure", str(welcome.headers))
    assert "https://arena.example.org/accounts/confirm-email/" in server.log.read_text()
    assert "From: Palestra <palestra@arena.example.org>" in server.log.read_text()
    assert server.fetch("/", headers=proxied | {"Host": "other.example.org"}).status == 400
