"""What each of a mail server's refusals does to a notice's email, and the encrypted ways in."""

import shutil
import ssl
import subprocess

import pytest
from aiosmtpd.smtp import AuthResult

from campaigns.notices.services.mail_delivery import send_mail_due
from campaigns.notices.smtp import mail_fault
from campaigns.talk.services import post_remark
from tests.campaigns.notices.servers import PostOffice


@pytest.fixture(autouse=True)
def _owed_a_letter(duel):
    post_remark(user=duel.ana, campaign=duel.campaign, text=f"@{duel.ben}")


@pytest.mark.parametrize("step", ["MAIL", "RCPT", "DATA"])
@pytest.mark.parametrize(
    ("reply", "fault"),
    [
        ("554 5.7.1 <{}>: Relay access denied", "554 5.7.1"),
        ("530 Authentication required", "530"),
        ("550 5.4.5 Daily user sending limit exceeded", "550 5.4.5"),
        ("550 relay not permitted", "550"),
        ("550 5.1.0 Sender address rejected: User unknown", "550 5.1.0"),
        ("554 Message rejected: Email address is not verified", "554"),
        ("554 Host [198.5.1.1] is listed at Spamhaus", "554"),
    ],
)
def test_a_refusal_of_the_site_loses_nothing_and_is_reported(
    duel, post_office, clock, caplog, step, reply, fault
):
    post_office.refusals[duel.ben.email if step == "RCPT" else step] = reply.format(duel.ben.email)
    send_mail_due()
    assert mail_fault() == f"refused: {fault}"
    assert [record.levelname for record in caplog.records if fault in record.message] == ["ERROR"]
    assert duel.ben.email not in caplog.text

    post_office.refusals.clear()
    clock.shift(60)
    send_mail_due()
    assert (len(post_office.letters), mail_fault()) == (1, "")


@pytest.mark.parametrize(
    ("step", "reply"),
    [
        ("RCPT", "550 5.1.1 Recipient address rejected: User unknown in relay recipient table"),
        ("RCPT", "552 5.2.2 Mailbox full"),
        ("DATA", "552 5.3.4 Message too big"),
    ],
)
def test_a_refusal_of_one_email_drops_it_and_alarms_nobody(duel, post_office, clock, step, reply):
    post_office.refusals[duel.ben.email if step == "RCPT" else step] = reply
    send_mail_due()
    post_office.refusals.clear()
    clock.shift(3600)
    send_mail_due()
    assert (post_office.letters, mail_fault()) == ([], "")


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    if not shutil.which("openssl"):
        pytest.skip("It needs openssl.")
    pem = tmp_path_factory.mktemp("tls") / "mail.pem"
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=mail"
    names = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", pem, "-out", pem]
    subprocess.run([*command.split(), *names], check=True, capture_output=True)
    return pem


@pytest.mark.filterwarnings("ignore:Session.login_data", "ignore:Requiring AUTH")
@pytest.mark.parametrize("starttls", [True, False])
@pytest.mark.parametrize(
    ("trusted", "password", "fault"),
    [(True, "p@ss", ""), (True, "wrong", "refused: 535 5.7.8"), (False, "p@ss", "unreachable")],
)
def test_mail_goes_encrypted_with_a_login_and_only_to_a_trusted_server(
    settings, monkeypatch, certificate, starttls, trusted, password, fault
):
    context, encrypted = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH), []
    context.load_cert_chain(certificate)

    def admit(server, session, envelope, mechanism, login):
        encrypted.append(bool(server.transport.get_extra_info("ssl_object")))
        return AuthResult(success=(login.login, login.password) == (b"club", b"p@ss"), handled=False)

    security = {"tls_context" if starttls else "ssl_context": context, "auth_require_tls": starttls}
    office = PostOffice(authenticator=admit, auth_required=True, **security)
    if trusted:
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT, settings.EMAIL_TIMEOUT = "127.0.0.1", office.port, 10
    settings.EMAIL_USE_TLS, settings.EMAIL_USE_SSL = starttls, not starttls
    settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = "club", password
    office.controller.start()
    try:
        send_mail_due()
    finally:
        office.controller.stop()

    assert (len(office.letters), mail_fault()) == (0 if fault else 1, fault)
    assert set(encrypted) == ({True} if trusted else set())
