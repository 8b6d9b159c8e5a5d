"""The settings for another address, for proxies and for several machines."""

import pytest

from palestra.hosting import data_folder, listening
from palestra.hosting.environment import BadSetting
from palestra.hosting.sharing import addresses

READERS = {
    "PALESTRA_HOST": listening.host,
    "PALESTRA_PROXIES": lambda: listening.proxies(listening.host()),
    "PALESTRA_REDIS_URL": addresses.redis_url,
    "PALESTRA_S3_URL": addresses.bucket,
}
BAD = {
    "PALESTRA_HOST": ["arena.example.org", "0.0.0.0:8000", "*"],
    "PALESTRA_PROXIES": ["nginx", "10.0.0.0/33"],
    "PALESTRA_REDIS_URL": ["localhost", "http://a", "redis://:hush@", "redis://:hush@a:x", "redis://a/b"],
    "PALESTRA_S3_URL": [
        "s3://club",
        "https://a/club",
        "https://key@a/club",
        "https://key:hush@a",
        "https://key:hush/hush@a/club",
        "https://key:hush@a/club?zone=1",
    ],
}


@pytest.mark.parametrize(("name", "value"), [(name, value) for name in BAD for value in BAD[name]])
def test_a_bad_value_is_refused_by_name_and_without_its_password(monkeypatch, name, value):
    monkeypatch.setenv(name, value)

    with pytest.raises(BadSetting, match=name) as refusal:
        READERS[name]()

    assert "hush" not in str(refusal.value)


@pytest.mark.parametrize(
    ("value", "listens", "reached"),
    [
        ("", "127.0.0.1", "127.0.0.1"),
        ("localhost", "127.0.0.1", "127.0.0.1"),
        ("0.0.0.0", "0.0.0.0", "127.0.0.1"),
        ("[::]", "::", "[::1]"),
        ("192.0.2.7", "192.0.2.7", "192.0.2.7"),
    ],
)
def test_the_address_to_listen_on(monkeypatch, value, listens, reached):
    monkeypatch.setenv("PALESTRA_HOST", value)

    assert (str(listening.host().address), listening.host().name) == (listens, reached)


def test_a_bucket_may_have_a_region_and_a_prefix(monkeypatch):
    monkeypatch.setenv("PALESTRA_S3_URL", "https://key:a%2Fb+c@s3.example.org:9000/club/a/b?region=eu-west-1")

    assert addresses.storage_in(addresses.bucket(), "jobs")["OPTIONS"] == {
        "endpoint_url": "https://s3.example.org:9000",
        "access_key": "key",
        "secret_key": "a/b+c",
        "region_name": "eu-west-1",
        "bucket_name": "club",
        "location": "a/b/jobs",
    }


def test_a_given_key_is_kept_in_the_folder_and_never_replaces_another(monkeypatch, tmp_path):
    monkeypatch.setenv("PALESTRA_SECRET_KEY", "short")
    with pytest.raises(BadSetting, match="at least 50"):
        data_folder.secret_key(tmp_path)

    monkeypatch.setenv("PALESTRA_SECRET_KEY", "a" * 50)
    assert data_folder.secret_key(tmp_path) == (tmp_path / "secret_key").read_text().strip() == "a" * 50

    monkeypatch.setenv("PALESTRA_SECRET_KEY", "b" * 50)
    with pytest.raises(BadSetting, match="is not the key in"):
        data_folder.secret_key(tmp_path)


@pytest.mark.parametrize(
    ("peer", "status"),
    [("127.0.0.1", 200), ("192.0.2.9", 200), ("::ffff:192.0.2.9", 200), ("192.0.2.99", 400)],
)
def test_only_a_listed_proxy_is_believed(db, client, settings, monkeypatch, peer, status):
    monkeypatch.setenv("PALESTRA_PROXIES", "192.0.2.8/29")
    settings.PROXIES = listening.proxies(listening.host())
    settings.SECURE_PROXY_SSL_HEADER, settings.SECURE_SSL_REDIRECT = ("HTTP_X_FORWARDED_PROTO", "https"), True

    reply = client.get("/accounts/login/", REMOTE_ADDR=peer, headers={"X-Forwarded-Proto": "https"})

    assert reply.status_code == status
    assert ("192.0.2.99, which is not in PALESTRA_PROXIES" in reply.text) == (status == 400)
    assert client.get("/accounts/login/", REMOTE_ADDR=peer).status_code == 301
