"""Mail from the real server to a real SMTP server on loopback."""

import re
import time
from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

NEWCOMER = {"username": "ana", "email": "ana@example.org", "password1": "sand-77!x", "password2": "sand-77!x"}


class PostOffice:
    def __init__(self):
        self.letters = []
        self.logins = []

    async def handle_DATA(self, server, session, envelope):
        self.letters.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"

    def admit(self, server, session, envelope, mechanism, login):
        self.logins.append((login.login, login.password))
        return AuthResult(success=True)


def eventually(is_so):
    deadline = time.monotonic() + 120
    while not is_so():
        assert time.monotonic() < deadline
        time.sleep(0.1)


@pytest.fixture
def post_office(palestra):
    office = PostOffice()
    office.port = palestra.free_port()
    controller = Controller(
        office, "127.0.0.1", office.port, ready_timeout=30, authenticator=office.admit, auth_require_tls=False
    )
    controller.start()
    yield office
    controller.stop()


@pytest.mark.filterwarnings("ignore:Session.login_data")
@pytest.mark.migrated
def test_a_forgotten_password_is_reset_by_mail(palestra, post_office):
    server = palestra.serve(
        EMAIL_URL=f"smtp://club:p%40ss@127.0.0.1:{post_office.port}", EMAIL_FROM="Club <club@example.org>"
    )
    server.submit("/accounts/signup/", NEWCOMER)
    server.submit("/accounts/password/reset/", {"email": "ana@example.org"})

    eventually(lambda: len(post_office.letters) == 2)
    letter = post_office.letters[-1]
    assert (letter["From"], letter["To"]) == ("Club <club@example.org>", "ana@example.org")
    assert post_office.logins[-1] == (b"club", b"p@ss")
    link = re.search(r"/accounts/password/reset/key/\S+", letter.get_body(["plain"]).get_content())[0]
    assert link not in server.log.read_text()

    opened = server.fetch(link)
    session = re.search(r"sessionid=\w+", str(opened.headers))[0]
    fields = {"password1": "bronze-88!y", "password2": "bronze-88!y"}
    server.submit(opened.headers["Location"], fields, {"Cookie": session})

    assert server.submit("/accounts/login/", {"login": "ana", "password": "bronze-88!y"}).status == 302
    assert server.submit("/accounts/login/", {"login": "ana", "password": "sand-77!x"}).status != 302


@pytest.mark.migrated
@pytest.mark.any_database
def test_nobody_is_locked_out_while_the_mail_server_is_down(palestra):
    server = palestra.serve(EMAIL_URL=f"smtp://127.0.0.1:{palestra.free_port()}")

    assert server.submit("/accounts/signup/", NEWCOMER).status == 302
    signed_in = server.submit("/accounts/login/", {"login": "ana", "password": "sand-77!x"})
    assert signed_in.headers["Location"] == "/"
    assert server.submit("/accounts/password/reset/", {"email": "ana@example.org"}).status == 302
    eventually(lambda: "Check PALESTRA_EMAIL_URL" in server.log.read_text())


@pytest.mark.parametrize(
    ("scheme", "expected"),
    [("smtp", "25 False False"), ("smtp+tls", "587 True False"), ("smtps", "465 False True")],
)
@pytest.mark.migrated
@pytest.mark.any_database
def test_the_scheme_chooses_the_encryption(palestra, scheme, expected):
    script = "from django.core import mail; c = mail.get_connection(); print(c.port, c.use_tls, c.use_ssl)"

    result = palestra.run("shell", "--no-imports", "-c", script, EMAIL_URL=f"{scheme}://127.0.0.1")

    assert result.stdout.strip() == expected
