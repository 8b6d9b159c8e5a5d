"""The real `worker` command, alone and under `serve`."""

import os
import signal
import ssl
import subprocess
import sys
import time
from pathlib import Path

import pytest
from aiosmtpd.smtp import AuthResult

from tests.campaigns.notices.servers import PostOffice

MENTION = """
from allauth.account.models import EmailAddress
from campaigns.accounts.models import User
from campaigns.models import Campaign
from campaigns.talk.services import post_remark

campaign = Campaign.objects.create(name="The Pit")
ana, ben = (User.objects.create(username=name) for name in ("ana", "ben"))
for user in (ana, ben):
    campaign.members.create(user=user, role="player")
EmailAddress.objects.create(user=ben, email="ben@example.org", verified=True)
post_remark(user=ana, campaign=campaign, text="Ave, @ben")
"""

RETRY_NOW = """
from campaigns.notices.models import Notice

Notice.objects.update(mail_due=Notice.objects.get().created)
"""

needs_proc = pytest.mark.skipif(sys.platform != "linux", reason="It finds the worker through /proc.")


@pytest.fixture
def office():
    office = PostOffice()
    office.controller.start()
    office.url = f"smtp://127.0.0.1:{office.port}"
    yield office
    office.controller.stop()


def eventually(look):
    deadline = time.monotonic() + 90
    while not (found := look()) and time.monotonic() < deadline:
        time.sleep(0.1)
    return found


def is_worker(pid):
    try:
        return b"\0worker\0" in Path(f"/proc/{pid}/cmdline").read_bytes()
    except OSError:
        return False


def workers_of(server):
    lists = Path(f"/proc/{server.process.pid}/task").glob("*/children")
    return [int(pid) for children in lists for pid in children.read_text().split() if is_worker(pid)]


@pytest.mark.migrated
def test_once_sends_what_is_owed_and_exits(palestra, office):
    palestra.run("shell", "-c", MENTION)
    done = palestra.run("worker", "--once", EMAIL_URL=office.url, URL="https://arena.example.org")
    assert (done.returncode, done.stderr) == (0, "")
    (letter,) = office.letters
    assert "https://arena.example.org/campaigns/1/talk/" in letter.get_content()


def test_serve_lets_other_workers_know_that_it_is_up(palestra):
    look = "from campaigns.notices.heartbeat import last_sweep; print('up:', bool(last_sweep('server')))"
    assert palestra.run("worker", "--once").returncode == 0
    assert "up: False" in palestra.run("shell", "-c", look).stdout
    palestra.serve()
    assert eventually(lambda: "up: True" in palestra.run("shell", "-c", look).stdout)


@pytest.mark.any_database
def test_a_bad_list_of_hosts_gets_one_line(palestra):
    done = palestra.run("worker", "--once", WEBHOOK_HOSTS="https://chat.example.org/")
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)


@needs_proc
@pytest.mark.parametrize("sent", [signal.SIGTERM, signal.SIGKILL], ids=lambda sent: sent.name)
@pytest.mark.migrated
@pytest.mark.any_database
def test_serve_replaces_a_dead_worker_and_leaves_none_behind(palestra, office, sent):
    server = palestra.serve(EMAIL_URL=office.url)
    (first,) = workers_of(server)
    os.kill(first, signal.SIGKILL)
    palestra.run("shell", "-c", MENTION)
    assert eventually(lambda: office.letters)

    (second,) = workers_of(server)
    server.process.send_signal(sent)
    server.process.wait(30)
    assert eventually(lambda: not is_worker(second))


@pytest.mark.filterwarnings("ignore::DeprecationWarning:aiosmtpd")
@pytest.mark.parametrize("scheme", ["smtp+tls", "smtps"])
@pytest.mark.migrated
@pytest.mark.any_database
def test_mail_goes_encrypted_with_its_login_and_only_to_a_trusted_server(palestra, scheme, monkeypatch):
    key, certificate = palestra.folder / "key.pem", palestra.folder / "certificate.pem"
    request = "req -x509 -nodes -newkey rsa:2048 -subj /CN=office -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(
        ["openssl", *request.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True
    )
    context, logins = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), []
    context.load_cert_chain(certificate, key)

    def admit(server, session, envelope, mechanism, login):
        logins.append(tuple(login))
        return AuthResult(success=True)

    # It counts only STARTTLS as encryption.
    security = {"ssl_context": context, "auth_require_tls": False}
    if scheme == "smtp+tls":
        security = {"tls_context": context, "require_starttls": True}
    office = PostOffice(authenticator=admit, **security)
    url = f"{scheme}://club%40example.org:p%3Ass@127.0.0.1:{office.port}"
    assert palestra.run("shell", "-c", MENTION).returncode == 0
    office.controller.start()
    try:
        distrusted = palestra.run("worker", "--once", EMAIL_URL=url)
        assert ("SSLCertVerificationError" in distrusted.stderr, logins) == (True, [])
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        palestra.run("shell", "-c", RETRY_NOW)
        palestra.run("worker", "--once", EMAIL_URL=url)
    finally:
        office.controller.stop()

    assert logins == [(b"club@example.org", b"p:ss")]
    assert [letter["To"] for letter in office.letters] == ["ben@example.org"]
