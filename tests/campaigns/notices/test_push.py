"""What is pushed, when, and what happens if the push service fails."""

import json
import subprocess
import sys
import threading
import time
from datetime import UTC, datetime, timedelta
from datetime import time as at

import pytest
from django.db import connection
from django.utils.http import http_date

from campaigns.notices import web_push
from campaigns.notices.models import Device, Kind, Push
from campaigns.notices.push_groups import Group
from campaigns.notices.services import push_delivery
from campaigns.notices.services.alerts import queue_alerts
from campaigns.notices.services.notify import tell
from campaigns.notices.services.push_delivery import push_due
from campaigns.scenes.services.posts import post_in_scene
from campaigns.scenes.services.scenes import open_scene
from combat.fights.services.posts import post_aside, post_story
from combat.refereeing.services.interventions import end_fight
from palestra.accounts.personal_data import data_of
from palestra.hosting.logs import redact
from tests.campaigns.notices.phones import DEVICES, TURN, choose, send_test, turn_on
from tests.campaigns.notices.push_service import running_push_service
from tests.combat.duels import words
from tests.factories import UserFactory


def test_one_turn_gives_one_notice_that_opens_the_decision(duel, phone, work):
    duel.start()
    work(10, 10, 3600)
    [notice] = phone.received
    assert (notice["title"], notice["path"], notice["waiting"]) == (TURN, f"{duel.url}#decision", 1)
    assert notice["body"].startswith("The Pit\nYou have until ")
    left = duel.now.due - duel.ana.notices.get(kind=Kind.TURN).created - timedelta(seconds=10)
    assert (int(phone.requests[0]["TTL"]), phone.requests[0]["Urgency"]) == (left.total_seconds(), "high")


def test_it_is_in_its_readers_language(duel, phone, work):
    duel.ana.language = "es"
    duel.ana.save()
    duel.start()
    work()
    assert (phone.received[0]["lang"], "Tienes hasta" in phone.received[0]["body"]) == ("es", True)


def test_nothing_is_pushed_to_one_whose_open_page_fetched_the_turn(duel, service, clock, work):
    duel.start()
    phone, revision = turn_on(service, duel.ben), duel.now.revision
    duel.decide(duel.ana)
    assert duel.now.waits_for == duel.ben
    work(1)
    duel.get(duel.ben, f"?revision={revision}", headers={"HX-Request": "true"})
    work()
    assert (phone.requests, Push.objects.count()) == ([], 0)


def test_one_who_left_just_before_his_turn_is_told(duel, service, clock, work):
    duel.start()
    phone = turn_on(service, duel.ben)
    duel.get(duel.ben)
    clock.shift(1)
    duel.decide(duel.ana)
    work()
    assert phone.titles == [TURN]


@pytest.mark.parametrize("reads", [True, False])
def test_a_scene_is_pushed_unless_it_was_read(duel, phone, clock, work, reads):
    scene = open_scene(user=duel.referee, campaign=duel.campaign, title="The inn")
    post_in_scene(user=duel.referee, scene=scene, text=f"Hail, @{duel.ana}")
    clock.shift(1)
    if reads:
        duel.get(duel.ana, scene.get_absolute_url())
    work()
    assert set(phone.titles) == (
        set() if reads else {f"{duel.referee} mentioned you", "New posts in The inn"}
    )


def test_the_result_takes_the_place_of_the_turn(duel, phone, work):
    duel.start()
    work()
    end_fight(user=duel.referee, fight=duel.fight, winner=None, reason="Rain")
    work(1, 6, 15, 15)
    assert phone.titles == [TURN, "The fight is over: Aulus against Brennus"]
    assert len({one["tag"] for one in phone.received}) == len({one["Topic"] for one in phone.requests}) == 1
    assert phone.received[1]["waiting"] == 0


def test_a_challenge_that_is_withdrawn_is_replaced_without_a_sound(duel, service, work):
    phone = turn_on(service, duel.ben)
    choose(phone, [Group.REQUESTS])
    duel.challenge()
    work()
    assert duel.post(duel.ana, "call-off/").status_code == 302
    work(1, 15, 15)
    first, second = phone.received
    assert second["title"] == "No longer waiting for you: Aulus against Brennus"
    assert (second["tag"], second["silent"], second["waiting"]) == (first["tag"], True, 0)
    assert not Push.objects.exists()


def test_a_turn_that_he_answers_himself_causes_no_second_push(duel, phone, work):
    duel.start()
    work()
    duel.decide(duel.ana)
    work(1, 15, 15)
    assert (phone.titles, Push.objects.count()) == ([TURN], 0)


def test_no_prose_is_in_a_push(duel, phone, work):
    duel.start()
    post_story(user=duel.ben, fight=duel.fight, text=f"OPENWORD @{duel.ana}")
    post_story(user=duel.ben, fight=duel.fight, text=f"[private={duel.ana}]HIDDENWORD[/private] So.")
    post_aside(user=duel.ben, fight=duel.fight, text="ASIDEWORD")
    work()
    assert {TURN, f"{duel.ben} mentioned you", f"{duel.ben} sent you a secret"} <= set(phone.titles)
    assert "WORD" not in json.dumps(phone.received)


def test_the_longest_names_fit(duel, phone, work):
    tell([duel.ana], Kind.PRIZE, duel.campaign, "prize:1", "/", name="😀" * 2000, prize="x")
    work()
    assert len(phone.received) == 1


def test_a_notice_that_cannot_be_worded_holds_up_no_other(duel, phone, work):
    tell([duel.ana], Kind.PRIZE, duel.campaign, "prize:1", "/", name="Aulus")
    duel.start()
    work()
    assert phone.titles == [TURN]


def test_each_device_chooses_its_kinds(duel, service, phone, work):
    desk = turn_on(service, duel.ana)
    form = duel.form(duel.ana, "device", f"{DEVICES}{desk.device.pk}/") | {"groups": ["news"]}
    assert duel.post(duel.ana, f"{DEVICES}{desk.device.pk}/", **form).status_code == 302
    duel.start()
    tell([duel.ana], Kind.HEALED, duel.campaign, "healed:1", "/", name="Aulus")
    work()
    assert (set(phone.titles), desk.titles) == ({TURN, "Aulus has been healed"}, ["Aulus has been healed"])


def test_quiet_hours_hold_a_notice_until_morning_in_his_zone_across_a_change_of_clocks(
    duel, phone, clock, work
):
    duel.ana.time_zone = "Europe/Madrid"
    duel.ana.save()
    choose(phone, quiet_from=at(23), quiet_until=at(8))
    clock.move_to(datetime(2027, 3, 27, 22, 30, tzinfo=UTC), tick=False)
    duel.start()
    send_test(phone)
    work()
    # Madrid is two hours ahead of UTC by then.
    clock.move_to(datetime(2027, 3, 28, 5, 59, tzinfo=UTC), tick=False)
    work(59)
    assert phone.titles == ["Notices work on this device"]
    work(1)
    assert phone.titles[1:] == [TURN]


@pytest.mark.parametrize(
    ("start", "end", "quiet"), [(12, 13, True), (9, 12, False), (22, 13, True), (13, 0, False)]
)
def test_which_hours_are_quiet(duel, phone, work, start, end, quiet):
    choose(phone, quiet_from=at(start), quiet_until=at(end))
    duel.start()
    work()
    assert phone.titles == ([] if quiet else [TURN])
    choose(phone)
    work()
    assert phone.titles == [TURN]


def test_what_lapses_in_the_quiet_hours_is_never_sent(duel, phone, work):
    choose(phone, [Group.TURNS], quiet_from=at(12), quiet_until=at(13))
    duel.start()
    work()
    end_fight(user=duel.referee, fight=duel.fight, winner=None, reason="Rain")
    work(10, 3600)
    assert phone.requests == []


@pytest.mark.parametrize(
    ("hours", "error"),
    [(("22:00", ""), "Give both times"), (("22:00", "22:00"), "cannot end when they begin")],
)
def test_bad_quiet_hours_are_refused(duel, phone, hours, error):
    sent = duel.post(
        duel.ana, f"{DEVICES}{phone.device.pk}/", name="Mine", quiet_from=hours[0], quiet_until=hours[1]
    )
    assert (sent.status_code, error in words(sent), 'value="Mine"' in sent.text) == (422, True, True)


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_is_gone_is_deleted(phone, work, status):
    phone.replies = [(status, {})]
    send_test(phone)
    work()
    assert (len(phone.requests), Device.objects.count()) == (1, 0)


@pytest.mark.parametrize(("asked", "seconds"), [("120", 120), ("date", 300), ("soon", 60)])
def test_a_service_that_asks_us_to_wait_is_obeyed(phone, work, asked, seconds):
    phone.replies = [(429, {"Retry-After": http_date(time.time() + 300) if asked == "date" else asked})]
    send_test(phone)
    work(0)
    send_test(phone)
    work(seconds - 1)
    assert len(phone.requests) == 1
    work(1)
    assert len(phone.received) == 1


@pytest.mark.parametrize("status", [400, 403, 307])
def test_a_refusal_is_shown_and_neither_repeated_nor_followed(duel, service, phone, work, caplog, status):
    other = service.subscribe(web_push.public_key())
    phone.replies = [(status, {"Location": other.endpoint})]
    send_test(phone)
    work(0, 3600)
    assert (len(phone.requests), other.requests) == (1, [])
    shown = words(duel.get(duel.ana, DEVICES))
    assert "refused the last notice" in shown
    assert "s3cr3t" not in shown + caplog.text + redact(phone.endpoint) + str(data_of(duel.ana))


@pytest.mark.parametrize("reply", ["hang", "drip", (503, {})])
def test_a_failure_is_tried_again(settings, phone, work, reply):
    settings.PUSH_TIMEOUT, phone.replies = 0.5, [reply]
    send_test(phone)
    work(0, 29)
    assert phone.received == []
    settings.PUSH_TIMEOUT = 10
    work(1)
    assert len(phone.received) == 1


def test_a_push_is_given_up_after_six_tries(phone, work):
    phone.replies = [(500, {})] * 10
    send_test(phone)
    work(*[3600] * 8)
    assert (len(phone.requests), Push.objects.count(), Device.objects.count()) == (6, 0, 1)


def wait_until(condition):
    for _ in range(2000):
        if condition():
            return
        time.sleep(0.01)
    raise AssertionError("It did not happen.")


def in_thread(function):
    def run():
        try:
            function()
        finally:
            connection.close()

    thread = threading.Thread(target=run)
    thread.start()
    return thread


def test_a_hung_service_delays_nobody_else(transactional_db, settings, service):
    settings.PUSH_TIMEOUT, most = 60, push_delivery.REQUESTS_FOR_EACH_SERVICE
    with running_push_service(settings) as hung:
        stuck = [turn_on(hung, UserFactory()) for _ in range(most + 2)]
        for one in stuck:
            one.replies = ["hang"]
            send_test(one)
        worker = in_thread(push_due)
        wait_until(lambda: sum(len(one.requests) for one in stuck) == most)
        phone = turn_on(service, UserFactory())
        send_test(phone)
        wait_until(lambda: phone.received)
        assert (sum(len(one.requests) for one in stuck), Device.objects.exclude(fault="").count()) == (
            most,
            0,
        )
    worker.join()


def test_two_workers_send_a_notice_once(transactional_db, duel, phone, clock):
    duel.start()
    clock.shift(10)
    for worker in [in_thread(lambda: (queue_alerts(), push_due())) for _ in range(2)]:
        worker.join()
    assert phone.titles == [TURN]


def test_a_host_that_is_no_longer_allowed_is_not_called(settings, phone, work):
    settings.PUSH_HOSTS = []
    send_test(phone)
    work()
    assert (phone.requests, Device.objects.get().fault) == ([], Device.Fault.FORBIDDEN)


def test_one_who_has_lost_his_seat_is_not_called_to_it(duel, phone, work):
    phone.replies = [(429, {})]
    duel.start()
    work(10)
    duel.ana.memberships.all().delete()
    work(60)
    assert (len(phone.requests), phone.received) == (1, [])


@pytest.mark.slow
def test_starting_the_site_loads_no_library_of_push():
    script = "import sys, django; django.setup(); import palestra.urls, palestra.hosting.worker"
    script += "; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert "campaigns.notices.web_push" in loaded.split()
    assert not {"pywebpush", "aiohttp", "py_vapid"} & set(loaded.split())
