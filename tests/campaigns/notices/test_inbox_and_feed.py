from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup

from campaigns.talk.services import post_remark

ATOM = "{http://www.w3.org/2005/Atom}"


def page(duel, user, path):
    return BeautifulSoup(duel.get(user, path).content, "html.parser")


def feed_path(duel, user):
    address = page(duel, user, "/accounts/preferences/").select_one(".feed-address a")["href"]
    return address.removeprefix("https://arena.example.org")


def entries(duel, path):
    return ElementTree.fromstring(duel.get(None, path).content).findall(f"{ATOM}entry")


def test_the_header_counts_what_is_unread_and_still_true_until_the_inbox_is_opened(duel):
    duel.start().decide(duel.ana)
    assert page(duel, duel.ben, "/").select_one("#unread-count").text == "1"
    inbox = page(duel, duel.ben, "/notices/")
    assert inbox.select_one(".is-new a")["href"] == duel.url
    assert "challenge" in inbox.select_one(".is-past").text
    assert page(duel, duel.ben, "/").select_one("#unread-count").text == ""


def test_what_is_on_later_pages_stays_unread_until_asked(duel):
    for number in range(32):
        post_remark(user=duel.ana, campaign=duel.campaign, text=f"@{duel.ben} {number}")
    assert page(duel, duel.ben, "/notices/?page=x").select_one("#unread-count").text == "2"
    duel.post(duel.ben, "/notices/read/")
    assert page(duel, duel.ben, "/").select_one("#unread-count").text == ""


def test_the_feed_needs_no_sign_in_and_keeps_text_as_text(duel):
    duel.ben.language = "es"
    duel.ben.save()
    duel.start().decide(duel.ana, text="<script>\x0b李慕白")
    (entry,) = entries(duel, feed_path(duel, duel.ben))
    assert entry.findtext(f"{ATOM}title") == "Te toca: Aulus contra Brennus"
    assert "&lt;script&gt;<br>李慕白" in entry.findtext(f"{ATOM}summary")
    assert duel.fight.commitment in entry.findtext(f"{ATOM}summary")


def test_resetting_the_feed_ends_the_old_address(duel):
    old = feed_path(duel.challenge(), duel.ben)
    duel.post(duel.ben, "/notices/feed/reset/")
    assert duel.get(None, old).status_code == 404
    assert len(entries(duel, feed_path(duel, duel.ben))) == 1


def test_whoever_leaves_a_private_campaign_loses_its_notices(duel):
    duel.campaign.public = False
    duel.campaign.save()
    post_remark(user=duel.ana, campaign=duel.campaign, text=f"@{duel.ben} MARKER")
    duel.campaign.members.filter(user=duel.ben).delete()
    assert entries(duel, feed_path(duel, duel.ben)) == []
    assert "MARKER" not in page(duel, duel.ben, "/notices/").text


@pytest.mark.parametrize("mail", ["", "hourly", "\0"])
def test_a_choice_that_is_not_offered_changes_nothing(duel, mail):
    duel.post(duel.ben, "/notices/mail/", mail=mail)
    chosen = page(duel, duel.ben, "/accounts/preferences/").select_one("[name=mail][checked]")
    assert chosen["value"] == "at_once"
