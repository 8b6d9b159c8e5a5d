"""Which devices may get pushes, and what ends one."""

from datetime import timedelta

import pytest
from django.test import Client

from campaigns.notices import web_push
from campaigns.notices.models import Device
from campaigns.notices.push_groups import Group
from campaigns.notices.services.devices import MAX_DEVICES
from palestra.accounts.services import delete_account
from palestra.hosting import environment
from palestra.operator.bans import ban, unban
from tests.campaigns.notices.phones import DEVICES, TURN, choose, send_test, turn_on
from tests.combat.duels import words
from tests.factories import PASSWORD


@pytest.mark.parametrize(
    ("address", "allowed"),
    [
        ("https://push.invalid/a:b", True),
        ("https://push.invalid:443/w/?token=a%2b", True),
        ("https://one.many.invalid/a", True),
        ("http://push.invalid/a", False),
        ("https://push.invalid:8443/a", False),
        ("https://push.invalid.other.invalid/a", False),
        ("https://push.invalid@other.invalid/a", False),
        ("https://other.invalid/.many.invalid/a", False),
        ("https://toomany.invalid/a", False),
        ("https://push.invalid/" + "a" * 2000, False),
        ("", False),
    ],
    ids=lambda value: str(value)[:40],
)
def test_only_a_push_services_address_is_stored(duel, settings, service, address, allowed):
    settings.PUSH_SCHEMES, settings.PUSH_HOSTS = ["https"], ["push.invalid", "*.many.invalid"]
    sent = duel.post(duel.ana, DEVICES, **service.subscribe("").subscription | {"endpoint": address})
    assert (sent.status_code, Device.objects.count()) == ((302, 1) if allowed else (422, 0))


def test_an_operator_adds_hosts_or_turns_push_off(monkeypatch):
    def hosts(value):
        monkeypatch.setenv("PALESTRA_PUSH_HOSTS", value)
        return environment.push_hosts()

    assert hosts("Push.invalid:443, *.many.invalid") == [*hosts(""), "push.invalid", "*.many.invalid"]
    assert hosts("none") == []
    for bad in ("*", "https://push.invalid/"):
        with pytest.raises(environment.BadSetting):
            hosts(bad)


@pytest.mark.parametrize(
    "keys", [{"auth": "c2hvcnQ"}, {"p256dh": "B" + "A" * 86}, {"p256dh": "ñ"}, {"auth": ""}]
)
def test_keys_that_cannot_be_used_are_refused(duel, service, keys):
    sent = duel.post(duel.ana, DEVICES, **service.subscribe("").subscription | keys)
    assert (sent.status_code, "keys that cannot be used" in words(sent)) == (422, True)


def test_the_sites_key_follows_its_secret_key_alone(settings):
    """A backup holds the secret key, so a restored site can push to the same devices."""
    keys = []
    for settings.SECRET_KEY in ("one", "two", "one"):
        keys.append(web_push.public_key())
    assert keys[0] == keys[2] != keys[1]


def test_a_browser_that_subscribes_again_keeps_its_choices(duel, service, phone):
    choose(phone, [Group.TURNS])
    again = turn_on(service, duel.ana, duel.client(duel.ana))
    assert (Device.objects.get(), "news" in again.device.muted) == (phone.device, True)


def test_a_user_has_a_limited_number_of_devices(duel, service):
    for _ in range(MAX_DEVICES):
        turn_on(service, duel.ana)
    assert "at most 10 devices" in words(duel.post(duel.ana, DEVICES, **service.subscribe("").subscription))


def test_signing_out_ends_that_device_alone(duel, service, phone):
    other = turn_on(service, duel.ana)
    duel.post(duel.ana, "/accounts/logout/")
    assert Device.objects.get() == other.device


def test_a_device_outlasts_its_session_but_not_anothers_sign_in(duel, phone, clock, work):
    clock.shift(timedelta(days=30))
    assert duel.get(duel.ana, DEVICES).status_code == 302
    duel.start()
    work()
    assert phone.titles == [TURN]
    duel.post(duel.ana, "/accounts/login/", login=duel.ben.username, password=PASSWORD)
    assert not Device.objects.exists()


def test_a_new_password_ends_the_other_devices(duel, service, phone, work):
    lost, new = turn_on(service, duel.ana), "a-laurel-and-a-palm"
    duel.post(duel.ana, "/accounts/password/change/", oldpassword=PASSWORD, password1=new, password2=new)
    duel.start()
    work()
    assert (phone.titles, lost.requests, Device.objects.get()) == ([TURN], [], phone.device)


@pytest.mark.parametrize("how", ["ban", "erasure", "button"])
def test_an_ended_device_gets_nothing_that_was_queued(duel, phone, work, how):
    send_test(phone)
    if how == "ban":
        ban(person=duel.ana)
        unban(person=duel.ana)
    elif how == "erasure":
        delete_account(user=duel.ana, password=PASSWORD)
    else:
        duel.post(duel.ana, f"{DEVICES}{phone.device.pk}/remove/")
    work()
    assert (phone.requests, Device.objects.count()) == ([], 0)


def test_the_service_workers_script_renews_the_cookie(duel, phone):
    cookie = duel.get(duel.ana, "/service-worker.js").cookies["device"]
    assert (cookie.value, cookie["httponly"]) == (phone.device.token, True)
    assert not Client().get("/service-worker.js").cookies
