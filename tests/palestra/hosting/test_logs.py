import json
import logging
import re
import secrets
import sys
import threading
import time
from contextlib import ExitStack
from urllib.parse import quote

import pytest
from django.urls import URLResolver, get_resolver

from palestra.hosting import logs
from tests.campaigns.notices.servers import TOKEN, Channel, PostOffice
from tests.factories import PASSWORD

WORLD = """
import json
from campaigns.models import Invitation
from campaigns.notices.services.subscriptions import subscription_of
from campaigns.notices.services.webhooks import add_webhook
from tests.combat.duels import Duel
from tests.factories import WarriorFactory
from warriors.models import Claim

duel = Duel()
add_webhook(user=duel.referee, campaign=duel.campaign, name="arena", url="%s", language="en")
duel.start()
invitation = Invitation.objects.create(campaign=duel.campaign, role="player")
claim = Claim.objects.create(warrior=WarriorFactory(campaign=duel.campaign, owner=None))
his = subscription_of(duel.ana)
links = {
    "/invitations/{}/": invitation.token,
    "/claim/{}/": claim.token,
    "/notices/feed/{}.atom": his.feed_token,
    "/notices/stop/{}/": his.unsubscribe_token,
}
print(json.dumps([links, duel.url, duel.now.seed]))
"""
BREAK = """
from django.db import connection
for table in "accounts_user campaigns_campaign notices_subscription notices_heartbeat".split():
    connection.cursor().execute(f"ALTER TABLE {table} RENAME TO lost_{table}")
"""


def eventually(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def shell(palestra, script, **variables):
    done = palestra.run("shell", "-v0", "-c", script, **variables)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture
def neighbours():
    office, channel = PostOffice(), Channel()
    with ExitStack() as held:
        office.controller.start()
        held.callback(office.controller.stop)
        held.enter_context(channel)
        threading.Thread(target=channel.serve_forever, args=(0.02,), daemon=True).start()
        held.callback(channel.shutdown)
        yield office, channel


@pytest.mark.migrated
def test_a_real_server_whose_database_breaks_logs_no_secret(palestra, neighbours):
    office, channel = neighbours
    variables = {"EMAIL_URL": f"smtp://127.0.0.1:{office.port}", "WEBHOOK_HOSTS": channel.host}
    # The channel does not speak TLS, so its webhook fails.
    world = shell(palestra, WORLD % channel.url.replace("http:", "https:"), **variables)
    links, fight, seed = json.loads(world)
    server = palestra.serve(**variables)
    details = {"username": "ana", "email": "ana@example.org", "password1": PASSWORD, "password2": PASSWORD}
    server.submit("/accounts/signup/", details)
    server.submit("/accounts/password/reset/", details)
    eventually(lambda: len(office.letters) == 2)
    for letter in office.letters:
        start, token = re.search(r"(/accounts/\S+/)(\S+)/", letter.get_content()).groups()
        links[start + "{}/"] = token
    assert len(links) == 6
    eventually(lambda: json.loads(server.fetch("/healthz").body) == {"database": "ok", "worker": "ok"})
    eventually(lambda: "Webhook 1 failed" in server.log.read_text())

    shell(palestra, BREAK)

    for link, token in links.items():
        assert server.fetch(link.format(token)).status == 500, link
        assert server.fetch(link.format(token), headers={"Host": "other.example.org"}).status == 400
    assert server.fetch(fight).status == 500
    assert server.submit("/accounts/login/", {"login": "ana", "password": PASSWORD}).status == 500
    assert server.fetch("/healthz").status == 503
    log = server.log.read_text()
    assert all(link.format("[hidden]") in log for link in links)
    assert "Traceback" in log
    key = (palestra.data / "secret_key").read_text().strip()
    assert [secret for secret in [*links.values(), TOKEN, PASSWORD, seed, key] if secret in log] == []


def routes(patterns, start="/"):
    for one in patterns:
        route = start + str(one.pattern).strip("^$")
        yield from routes(one.url_patterns, route) if isinstance(one, URLResolver) else [route]


def test_every_address_that_holds_a_token_is_known():
    token, slot = secrets.token_urlsafe(16), r"<\w+:token>|\(\?P<(key|uidb36)>.*\)"
    paths = [re.sub(slot, token, one) for one in routes(get_resolver().url_patterns) if re.search(slot, one)]

    assert len(paths) >= 6
    for path in paths:
        assert token not in logs.redact(f"{path} /accounts/login/?next={quote(path, safe='')}")


SEED = bytes(range(100, 132))


@pytest.mark.parametrize(
    ("message", "secret"),
    [
        ("POST https://discord.com/api/webhooks/1/abc-def", "abc-def"),
        ("POST https://chat.example.org/hooks/abc-def", "abc-def"),
        ("postgres://club:hunter2@127.0.0.1/arena", "hunter2"),
        ("535 wrong password m/ail pass", "m/ail pass"),
        (f"seed {SEED.hex()}", SEED.hex()),
        (f"seed {SEED!r}", "defghijk"),
        ("refused\nDETAIL:  Key (token)=(abc-def) already exists.", "abc-def"),
    ],
)
def test_a_secret_that_an_error_quotes_is_hidden(settings, message, secret):
    settings.WEBHOOK_HOSTS, settings.EMAIL_HOST_PASSWORD = ["chat.example.org"], "m/ail pass"
    try:
        raise ValueError(message)
    except ValueError:
        record = logging.makeLogRecord({"msg": "It failed", "exc_info": sys.exc_info()})

    line = logs.Formatter().format(record)

    assert secret not in line
    assert re.search(r"It failed.*ValueError: .*\[hidden\]", line, re.DOTALL)
