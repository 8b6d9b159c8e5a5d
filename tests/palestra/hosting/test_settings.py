import stat
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from palestra.hosting import data_folder, database, environment
from palestra.hosting.environment import BadSetting, MailServer, Site


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ("", None),
        ("https://Arena.Example.org/", Site("arena.example.org", "https://arena.example.org", True)),
        ("https://example.org:443", Site("example.org", "https://example.org", True)),
        ("http://example.org:8080", Site("example.org", "http://example.org:8080", False)),
        ("http://[::1]:8080", Site("[::1]", "http://[::1]:8080", False)),
        ("https://bücher.example", Site("xn--bcher-kva.example", "https://xn--bcher-kva.example", True)),
    ],
)
def test_the_public_address(monkeypatch, value, expected):
    monkeypatch.setenv("PALESTRA_URL", value)

    assert environment.site() == expected


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ("", None),
        ("smtp://localhost", MailServer("localhost", 25, "", "", starttls=False, ssl=False)),
        ("smtp+tls://a%40b:c%2Fd@localhost", MailServer("localhost", 587, "a@b", "c/d", True, False)),
        ("smtp://a+b:$c+\\$@localhost", MailServer("localhost", 25, "a+b", "$c+\\$", False, False)),
        ("smtps://a:b@localhost", MailServer("localhost", 465, "a", "b", starttls=False, ssl=True)),
        ("smtps://localhost:2465/", MailServer("localhost", 2465, "", "", starttls=False, ssl=True)),
    ],
)
def test_the_mail_server(monkeypatch, value, expected):
    monkeypatch.setenv("PALESTRA_EMAIL_URL", value)

    assert environment.mail_server() == expected


@pytest.mark.parametrize(("value", "expected"), [(" ", "default"), (" a ", "a"), ("$HOME/a", "$HOME/a")])
def test_a_blank_value_is_unset_and_a_dollar_is_only_a_dollar(monkeypatch, value, expected):
    monkeypatch.setenv("PALESTRA_DATA", value)

    assert environment.variable("PALESTRA_DATA", "default") == expected


def test_a_database_url_may_name_a_socket_and_a_schema():
    found = database.postgresql("postgres://%2Frun%2Fpostgresql/a+b?currentSchema=club")

    assert (found["HOST"], found["NAME"]) == ("/run/postgresql", "a+b")
    assert found["OPTIONS"]["options"] == "-c search_path=club"


READERS = {
    "PALESTRA_SIGNUP": environment.open_signup,
    "PALESTRA_LIMITS": environment.limits,
    "PALESTRA_PORT": environment.port,
    "PALESTRA_URL": environment.site,
    "PALESTRA_EMAIL_URL": environment.mail_server,
    "PALESTRA_EMAIL_FROM": lambda: environment.sender("localhost"),
}
BAD = {
    "PALESTRA_SIGNUP": ["closed", "1", "$UNSET"],
    "PALESTRA_LIMITS": ["60", "posts", "posts=0", "posts=-1", "posts=²", "likes=5"],
    "PALESTRA_PORT": ["0", "65536", "-1", "80.5", "²", "8\n0"],
    "PALESTRA_URL": [
        "example.org",
        "ftp://a",
        "https://",
        "https://a/b",
        "https://a/;b",
        "https://a:x",
        "http://[",
        "http://*",
    ],
    "PALESTRA_EMAIL_URL": ["localhost:25", "smtp://me@a", "smtp://me:hunter2/x@a", "imap://me:hunter2@a"],
    "PALESTRA_EMAIL_FROM": [
        "club",
        "a@example.org\nBcc: b@example.org",
        "a@example.org, b@example.org",
        "Club: Arena <a@example.org>",
        "Club [Madrid] <a@example.org>",
        "Club <a@example.org> Madrid",
        "Club <a@example..org>",
    ],
}


@pytest.mark.parametrize(("name", "value"), [(name, value) for name in BAD for value in BAD[name]])
def test_a_bad_value_gets_one_line_with_no_password_in_it(monkeypatch, name, value):
    monkeypatch.setenv(name, value)

    with pytest.raises(BadSetting, match=rf"\A{name} must [^\n]*\Z") as refusal:
        READERS[name]()
    assert "hunter2" not in str(refusal.value)


def test_the_data_folder_and_the_key_are_their_owners_alone(monkeypatch, tmp_path):
    monkeypatch.setenv("PALESTRA_DATA", str(tmp_path / "new"))

    folder = data_folder.prepare()
    key = data_folder.secret_key(folder)

    assert len(key) >= 50
    assert key != data_folder.secret_key(tmp_path)
    assert stat.S_IMODE(folder.stat().st_mode) == 0o700
    assert stat.S_IMODE((folder / "secret_key").stat().st_mode) == 0o600


def test_those_who_start_together_agree_on_one_key(tmp_path):
    together = Barrier(16)

    def start(_):
        together.wait()
        return data_folder.secret_key(tmp_path)

    with ThreadPoolExecutor(16) as pool:
        assert set(pool.map(start, range(16))) == {data_folder.secret_key(tmp_path)}
    assert [path.name for path in tmp_path.iterdir()] == ["secret_key"]


def test_an_empty_key_is_refused(tmp_path):
    (tmp_path / "secret_key").touch()

    with pytest.raises(BadSetting, match="is empty"):
        data_folder.secret_key(tmp_path)


@pytest.mark.parametrize(
    "sender", ["a@example.org", "J. Peña <a@example.org>", '"Club, Madrid" <a@peña.example.org>']
)
def test_an_ordinary_sender_is_accepted(monkeypatch, sender):
    monkeypatch.setenv("PALESTRA_EMAIL_FROM", sender)
    assert environment.sender("localhost") == sender
