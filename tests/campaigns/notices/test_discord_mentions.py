import pytest

from campaigns.notices.models import Dispatch, Webhook
from campaigns.notices.services.alerts import queue_alerts
from campaigns.notices.services.webhook_delivery import post_due
from campaigns.notices.services.webhooks import add_webhook
from combat.fights.services.posts import post_story
from combat.services.notices import remind
from palestra.accounts.services import delete_account
from tests.combat.duels import words
from tests.factories import PASSWORD

ADDRESS = "/notices/discord/"
ANA, BEN = "80351110224678912", "1234567890123456789"


@pytest.fixture
def work(duel, channel, clock):
    add_webhook(user=duel.referee, campaign=duel.campaign, name="#arena", url=channel.url, language="en")
    assert duel.post(duel.ana, ADDRESS, discord_id=f" {ANA} ").status_code == 302

    def run():
        for _ in range(3):
            clock.shift(15)
            queue_alerts()
            post_due()

    return run


def pings(channel):
    assert all(one["allowed_mentions"]["parse"] == [] for one in channel.accepted)
    return [one for one in channel.accepted if "users" in one["allowed_mentions"]]


def test_he_alone_is_mentioned_once_for_each_turn_of_his(duel, channel, work):
    duel.start()
    work()
    post_story(user=duel.ben, fight=duel.fight, text=f"<@{ANA}> <@{BEN}> @everyone")
    remind(duel.now, duel.ana)
    work()
    [ping] = pings(channel)
    assert ping["allowed_mentions"] == {"parse": [], "users": [ANA]}
    link = f"<https://arena.example.org{duel.url}#decision>"
    assert ping["content"] == f"<@{ANA}> Your turn: Aulus against Brennus\n{link}"
    duel.decide(duel.ana)
    work()
    assert len(pings(channel)) == 1
    duel.decide(duel.ben)
    work()
    assert (duel.now.waits_for, len(pings(channel))) == (duel.ana, 2)


def test_several_channels_make_one_mention(duel, channel, open_channel, work):
    second = open_channel()
    add_webhook(user=duel.referee, campaign=duel.campaign, name="#more", url=second.url, language="es")
    duel.ana.language = "es"
    duel.ana.save()
    duel.start()
    work()
    assert (len(pings(channel)), len(pings(second))) == (0, 1)


@pytest.mark.parametrize("then", ["plays", "opts out", "is erased"])
def test_a_mention_that_has_waited_is_dropped_if_he(duel, channel, clock, work, then):
    duel.start()
    post_due()
    clock.shift(15)
    queue_alerts()
    assert Dispatch.objects.filter(mention=ANA).exists()
    if then == "plays":
        duel.decide(duel.ana)
    elif then == "opts out":
        duel.post(duel.ana, ADDRESS, discord_id="")
    else:
        delete_account(user=duel.ana, password=PASSWORD)
    work()
    assert (pings(channel), Dispatch.objects.count(), Webhook.objects.get().lease) == ([], 0, "")


@pytest.mark.parametrize("typed", ["ana#1234", "123", f"&{ANA}", "9" * 20, "٣" * 18])
def test_only_a_users_id_is_taken(duel, typed):
    sent = duel.post(duel.ana, ADDRESS, discord_id=typed)
    assert (sent.status_code, "17 to 20 digits" in words(sent), typed in words(sent)) == (422, True, True)
