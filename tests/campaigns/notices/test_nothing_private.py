"""Whatever a rival or a stranger can reach or is sent, swept for what a player keeps from him."""

import re
from functools import partial
from io import BytesIO
from urllib.parse import urljoin, urlsplit
from zipfile import ZipFile

import pytest
from bs4 import BeautifulSoup

from campaigns.notices.services.mail_delivery import send_mail_due
from campaigns.notices.services.subscriptions import subscription_of
from campaigns.notices.services.webhook_delivery import post_due
from campaigns.notices.services.webhooks import add_webhook
from combat.engine.decisions import Option
from combat.fights.services.posts import post_aside
from combat.orders.services import give_orders, queue_action
from combat.policies.standing_orders import Order
from combat.refereeing.services.interventions import end_fight
from tests.jobs import when_ready

# An order comes from menus, so its marker is its number.
SECRETS = {
    "question": "psst-question",
    "answer": "psst-answer",
    "queued": "psst-queued",
    "order": r"(amount|most)\D{1,15}987",
}


def secrets_in(text):
    return {name for name, pattern in SECRETS.items() if re.search(pattern, text)}


def text_of(reply):
    if not reply.streaming:
        return reply.content.decode()
    with ZipFile(BytesIO(b"".join(reply.streaming_content))) as archive:
        return "".join(archive.read(name).decode(errors="ignore") for name in archive.namelist())


def everything_read_by(duel, user):
    """By address: every page, fragment and file that links lead to, and those that he could guess."""
    guessed = ["", "?side=all", "?revision=0", "export.json", "fighters/0/orders/", "act-for/", "odds/"]
    for post in duel.fight.posts.filter(private=True):
        guessed += [f"posts/{post.pk}/", f"posts/{post.pk}/edit/"]
    queue, read = ["/", "/desk/", *(duel.url + path for path in guessed)], {}
    if user:
        queue.append(urlsplit(subscription_of(user).feed_url).path)
    while queue:
        if (address := queue.pop()) in read:
            continue
        headers = {"hx-request": "true"} if "revision=" in address else {}
        reply = when_ready(partial(duel.get, user, address, headers=headers))
        read[address] = text_of(reply)
        if "html" in reply.get("Content-Type", ""):
            for tag in BeautifulSoup(read[address], "html.parser").select("a[href], [hx-get]"):
                link = urljoin(address, tag.get("href") or tag["hx-get"]).partition("#")[0]
                if link.startswith("/") and "next=" not in link:
                    queue.append(link)
    return read


def leaks(duel, user):
    read = everything_read_by(duel, user)
    wanted = [
        "replay/",
        "forum/",
        "chronicle/",
        "export.json",
        *(["export.zip", "data.json"] if user else []),
    ]
    assert [end for end in wanted if not any(address.endswith(end) for address in read)] == []
    return {address: found for address, text in read.items() if (found := secrets_in(text))}


@pytest.mark.slow
@pytest.mark.any_database
def test_a_private_question_and_orders_reach_no_rival_and_no_stranger(duel, post_office, channel):
    ana, ben, referee = duel.ana, duel.ben, duel.referee
    add_webhook(user=referee, campaign=duel.campaign, name="#pit", url=channel.url, language="en")
    fight = duel.start().fight
    post_aside(user=ana, fight=fight, text=f"psst-question @{ben} @{referee}", private_to=ana)
    # Before the answer, which withdraws the question's notice.
    send_mail_due()
    post_aside(user=referee, fight=fight, text=f"psst-answer @{ben} @{ana}", private_to=ana)
    give_orders(user=ana, fight=fight, fighter=0, orders=[Order("hp_at_most", "attack_first", 987)])
    queue_action(user=ana, fight=fight, fighter=0, option=Option("pass"), text="psst-queued")
    assert duel.waiting == ("turn", ben)
    send_mail_due()

    # Read first, so that whatever is cached has been drawn for her.
    assert secrets_in("".join(everything_read_by(duel, ana).values())) == SECRETS.keys()
    assert leaks(duel, ben) == leaks(duel, None) == {}
    assert set().union(*leaks(duel, referee).values()) == {"question", "answer"}

    end_fight(user=referee, fight=fight, winner=None, reason="Dusk")
    duel.decide(referee)
    send_mail_due()
    post_due()

    assert (duel.now.status, leaks(duel, ben)) == ("closed", {})
    assert "Dusk" in channel.text
    assert secrets_in(channel.text) == set()
    assert [secrets_in(letter.get_content()) for letter in post_office.to(ben)] == [set(), set()]
    assert "question" in secrets_in("".join(letter.get_content() for letter in post_office.to(referee)))
