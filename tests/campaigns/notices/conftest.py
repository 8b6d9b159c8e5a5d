import threading
from datetime import UTC, datetime

import pytest
from allauth.account.models import EmailAddress

from campaigns.notices.services.alerts import queue_alerts
from campaigns.notices.services.push_delivery import push_due
from tests.campaigns.notices.phones import turn_on
from tests.campaigns.notices.push_service import running_push_service
from tests.campaigns.notices.servers import Channel, PostOffice
from tests.combat.duels import Duel, script_dice


@pytest.fixture(autouse=True)
def _only_our_own_servers(settings):
    settings.WEBHOOK_HOSTS = []
    settings.ORIGIN = "https://arena.example.org"


@pytest.fixture
def clock(time_machine):
    """It stands still at noon on the Friday before Madrid's clocks go forward."""
    time_machine.move_to(datetime(2027, 3, 26, 12, tzinfo=UTC), tick=False)
    return time_machine


@pytest.fixture
def faces(monkeypatch):
    return script_dice(monkeypatch)


@pytest.fixture
def duel(db, clock, faces):
    """Not yet challenged. Everyone's address is confirmed."""
    duel = Duel(name="The Pit")
    for user in (duel.ana, duel.ben, duel.referee):
        EmailAddress.objects.create(user=user, email=user.email, primary=True, verified=True)
    return duel


@pytest.fixture
def post_office(settings):
    office = PostOffice()
    office.controller.start()
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT, settings.EMAIL_TIMEOUT = "127.0.0.1", office.port, 10
    yield office
    office.controller.stop()


@pytest.fixture
def open_channel(settings, _only_our_own_servers):
    opened = []

    def open_one():
        channel = Channel()
        threading.Thread(target=channel.serve_forever, args=(0.02,), daemon=True).start()
        opened.append(channel)
        settings.WEBHOOK_SCHEMES, settings.WEBHOOK_HOSTS = ["http"], [one.host for one in opened]
        return channel

    yield open_one
    for channel in opened:
        channel.closing.set()
        channel.shutdown()
        channel.server_close()


@pytest.fixture
def channel(open_channel):
    return open_channel()


@pytest.fixture
def service(settings):
    with running_push_service(settings) as running:
        yield running


@pytest.fixture
def phone(duel, service):
    """Ana's, who acts first."""
    return turn_on(service, duel.ana, duel.client(duel.ana))


@pytest.fixture
def work(clock):
    def run(*pauses):
        for seconds in pauses or (10, 15):
            clock.shift(seconds)
            queue_alerts()
            push_due()

    return run
