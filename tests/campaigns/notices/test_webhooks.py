import threading
import time
from datetime import timedelta

import pytest
from django.db import connection

from campaigns.notices import discord
from campaigns.notices.models import Webhook
from campaigns.notices.services.webhook_delivery import post_due
from campaigns.notices.services.webhooks import add_webhook, queue_message
from combat.fights.services.posts import post_aside
from tests.campaigns.notices.servers import TOKEN
from tests.combat.duels import SPECIAL, monks, words
from tests.factories import CampaignFactory, member


def hook(duel, channel, **options):
    options = {"name": "#arena", "url": channel.url, "language": "en"} | options
    return add_webhook(user=duel.referee, campaign=duel.campaign, **options)


def address(duel):
    return f"/campaigns/{duel.campaign.pk}/webhooks/"


def run(clock, seconds, step=1):
    for _ in range(seconds // step):
        post_due()
        clock.shift(step)


def fill(webhook, count):
    for number in range(count):
        queue_message(webhook, lambda number=number: f"n{number:03} " + "😀" * 1500, "/")


def test_a_referee_adds_a_webhook_and_never_sees_its_address_again(duel, channel):
    for status in (302, 422):
        sent = duel.post(duel.referee, address(duel), name="#arena", url=channel.url, language="es")
        assert sent.status_code == status
    post_due()
    assert "Los combates de The Pit" in channel.text
    shown = words(duel.get(duel.referee, address(duel)))
    assert "Working" in shown
    assert TOKEN not in shown


def test_only_its_own_referees_reach_a_webhook(duel, channel):
    webhook, elsewhere = hook(duel, channel), CampaignFactory()
    outsider = member(elsewhere, "referee")
    assert duel.get(duel.ana, address(duel)).status_code == 403
    for verb in ("try", "remove"):
        assert duel.post(duel.ana, f"{address(duel)}{webhook.pk}/{verb}/").status_code == 403
        assert (
            duel.post(outsider, f"/campaigns/{elsewhere.pk}/webhooks/{webhook.pk}/{verb}/").status_code == 404
        )
    duel.post(duel.referee, f"{address(duel)}{webhook.pk}/remove/")
    post_due()
    assert channel.requests == []


@pytest.mark.parametrize(
    "url",
    [
        "http://{allowed}/hook",
        "https://{other}/hook",
        "https://{allowed}@{other}/hook",
        "https://{other}\\@{allowed}/hook",
        "https://{other}#{allowed}/hook",
        "https://{allowed}",
        "https://{allowed}/a\0",
    ],
)
def test_only_https_on_an_allowed_host_is_accepted(duel, open_channel, settings, url):
    allowed, other = open_channel(), open_channel()
    settings.WEBHOOK_SCHEMES, settings.WEBHOOK_HOSTS = ["https"], [allowed.host]
    form = {"name": "x", "language": "en"}
    url = url.format(allowed=allowed.host, other=other.host)
    assert duel.post(duel.referee, address(duel), url=url, **form).status_code == 422
    assert duel.post(duel.referee, address(duel), url=f"https://{allowed.host}/a", **form).status_code == 302


def test_a_fight_is_told_in_order_with_no_ping_and_nothing_private(duel, open_channel, clock):
    channel, results = open_channel(), open_channel()
    hook(duel, channel)
    hook(duel, results, every_post=False)
    duel.start()
    post_aside(user=duel.ana, fight=duel.fight, text="MARKER", private_to=duel.ana)
    post_aside(user=duel.ana, fight=duel.fight, text="MARKER for the side thread")
    form = duel.form(duel.ana) | {"text": "@everyone <@&42> [win](x) **now**"}
    for _ in range(2):
        duel.post(duel.ana, "decide/", **form)
    duel.post(duel.referee, "intervene/", end="1", winner="blue", text="Foul play")
    duel.decide(duel.referee)
    run(clock, 20)

    prose = "@\u200beveryone \\<@\u200b&42\\> \\[win\\](x) **now**"
    places = [channel.text.index(said) for said in (duel.fight.commitment, prose, "Foul play", "is final")]
    assert places == sorted(places)
    assert channel.text.count(prose) == 1
    assert "MARKER" not in channel.text
    assert all(payload["allowed_mentions"] == {"parse": []} for payload in channel.accepted)
    assert "victory to Brennus" in results.text
    assert "Foul play" not in results.text


def test_a_backlog_keeps_its_order_and_to_the_limits_of_length_and_rate(duel, channel, clock):
    fill(hook(duel, channel), 40)
    run(clock, 60)
    assert 20 <= len(channel.requests) <= 30
    run(clock, 60)
    contents = [payload["content"] for payload in channel.accepted[1:]]
    assert [content[:4] for content in contents] == [f"n{number:03}" for number in range(40)]
    assert all(len(content.encode("utf-16-le")) <= 4000 for content in contents)
    assert contents[0].endswith("…\n<https://arena.example.org/>")


@pytest.mark.parametrize(
    "reply",
    [
        (429, {"Retry-After": "90"}, b"slow down"),
        (429, {"Retry-After": "nan"}, b'{"retry_after": 89.5}'),
        (204, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "90"}, b""),
    ],
)
def test_it_stays_away_for_as_long_as_it_is_asked(duel, channel, clock, reply):
    channel.replies = [reply]
    fill(hook(duel, channel), 1)
    run(clock, 90)
    assert len(channel.requests) == 1
    post_due()
    assert len(channel.accepted) == 2


def test_failures_back_off_and_then_wait_on_the_desk(duel, channel, clock, caplog):
    channel.replies = [(500, {}, b"")] * 6
    webhook = hook(duel, channel)
    for tries, minutes in enumerate((0.5, 2, 5, 15, 40), 1):
        assert "have stopped" not in words(duel.get(duel.referee, "/desk/"))
        post_due()
        clock.shift(timedelta(minutes=minutes, seconds=-1))
        post_due()
        assert len(channel.requests) == tries
        clock.shift(1)
    run(clock, 7200, step=3600)
    assert len(channel.requests) == 6
    desk = words(duel.get(duel.referee, "/desk/"))
    assert "The server answered with an error." in desk
    assert TOKEN not in desk + caplog.text

    duel.post(duel.referee, f"{address(duel)}{webhook.pk}/try/")
    post_due()
    assert len(channel.accepted) == 1
    assert "have stopped" not in words(duel.get(duel.referee, "/desk/"))


def test_a_message_that_is_always_refused_does_not_hold_up_the_rest(duel, channel, clock):
    channel.replies = [(400, {}, b"")] * 6
    webhook = hook(duel, channel)
    fill(webhook, 1)
    run(clock, 7200, step=300)
    assert "The server refused a message." in words(duel.get(duel.referee, "/desk/"))

    duel.post(duel.referee, f"{address(duel)}{webhook.pk}/try/")
    post_due()
    assert channel.accepted[0]["content"].startswith("n000")


def test_a_deleted_webhook_is_not_tried_again(duel, channel, clock):
    channel.replies = [(404, {}, b"")]
    hook(duel, channel)
    run(clock, 7200, step=600)
    assert (len(channel.requests), Webhook.objects.get().stopped) == (1, True)


def test_a_redirect_is_not_followed(duel, open_channel):
    channel, elsewhere = open_channel(), open_channel()
    channel.replies = [(307, {"Location": elsewhere.url}, b"")]
    hook(duel, channel)
    post_due()
    assert (elsewhere.requests, Webhook.objects.get().fault) == ([], "moved")


def test_a_host_struck_from_the_list_is_not_called(duel, channel, settings):
    hook(duel, channel)
    settings.WEBHOOK_HOSTS = []
    post_due()
    assert (channel.requests, Webhook.objects.get().stopped) == ([], True)


@pytest.mark.parametrize("manner", ["hang", "drip"])
def test_a_slow_server_holds_up_no_other_and_loses_nothing(duel, open_channel, clock, settings, manner):
    slow, quick = open_channel(), open_channel()
    slow.replies, settings.WEBHOOK_TIMEOUT = [manner], 2
    hook(duel, slow)
    fill(hook(duel, quick), 2)
    began = time.monotonic()
    post_due()
    assert time.monotonic() - began < 20
    assert (len(slow.accepted), len(quick.accepted)) == (0, 3)
    clock.shift(30)
    post_due()
    assert len(slow.accepted) == 1


def test_a_killed_workers_webhook_goes_on_when_its_lease_ends(duel, channel, clock, monkeypatch):
    def die(*arguments):
        raise SystemExit

    hook(duel, channel)
    with monkeypatch.context() as patch:
        patch.setattr(discord, "post", die)
        with pytest.raises(SystemExit):
            post_due()
    run(clock, 120, step=60)
    assert channel.requests == []
    post_due()
    assert len(channel.accepted) == 1


@pytest.mark.django_db(transaction=True)
def test_four_workers_at_once_post_each_message_once(duel, channel):
    fill(hook(duel, channel), 2)

    def work():
        post_due()
        connection.close()

    workers = [threading.Thread(target=work) for _ in range(4)]
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join()
    assert [payload["content"][:4] for payload in channel.accepted] == ["The ", "n000", "n001"]


def test_a_post_that_goes_on_after_its_authors_choice_is_told_with_its_outcome(db, faces, channel):
    duel = monks()
    hook(duel, channel)
    faces.update(attack=[SPECIAL, 40])
    duel.decide(duel.ana, option="grapple:1")

    duel.decide(duel.ana, option="hurt", text=f"Look, @{duel.referee}")
    post_due()

    assert "Aulus wrenches Brennus" in channel.text
    assert duel.referee.notices.filter(kind="mention").count() == 1


def test_discord_is_called_as_its_docs_ask(duel, channel):
    hook(duel, channel)
    post_due()
    assert channel.requests == [f"/api/v10/webhooks/1/{TOKEN}?wait=true"]
    assert channel.agent.startswith("DiscordBot (http")


def test_a_forum_channel_gets_one_thread_and_loses_nothing(duel, channel, clock):
    channel.replies = [(400, {}, b'{"code": 220001}'), (200, {}, b'{"channel_id": "77"}')]
    fill(hook(duel, channel), 2)
    run(clock, 20)
    assert channel.accepted[0]["thread_name"] == "The Pit"
    assert channel.requests[-1].endswith("thread_id=77")
    assert [channel.text.count(said) for said in ("n000", "n001")] == [1, 1]


def test_a_channels_link_is_not_taken_for_a_webhook(duel, channel):
    sent = duel.post(
        duel.referee, address(duel), name="x", language="en", url=f"http://{channel.host}/channels/1/2"
    )
    assert "not a webhook" in words(sent)
    assert not Webhook.objects.exists()
