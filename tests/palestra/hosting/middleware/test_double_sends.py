"""What counts as a repeat. `tests/every_address` sends every form twice."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection
from django.test import Client
from django.urls import reverse

from campaigns.models import Role
from tests.combat.duels import Duel, Forms, words
from tests.factories import CampaignFactory, member

ARRIVED = "had already arrived"


def browser_of(user):
    browser = Client(headers={"accept-language": "en"})
    browser.force_login(user)
    return browser


def drawn(browser, path):
    """The button that rolls a warrior sends nothing but its page's token."""
    return Forms(browser.get(path)).token


def test_a_repeat_leads_where_the_first_did_and_a_fresh_page_is_no_repeat(db):
    campaign = CampaignFactory()
    browser, path = browser_of(member(campaign, Role.PLAYER)), reverse("new_warrior", args=[campaign.pk])
    form = drawn(browser, path)

    first, second = (browser.post(path, form, follow=True) for _ in range(2))

    assert second.redirect_chain == first.redirect_chain
    assert (ARRIVED in words(first), ARRIVED in words(second)) == (False, True)
    assert campaign.warriors.count() == 1
    browser.post(path, drawn(browser, path))
    assert campaign.warriors.count() == 2


@pytest.mark.django_db(transaction=True)
def test_sends_at_the_same_instant_take_effect_once(settings):
    campaign, together = CampaignFactory(), Barrier(4)
    user, path = member(campaign, Role.PLAYER), reverse("new_warrior", args=[campaign.pk])
    browsers = [browser_of(user) for _ in range(4)]
    form = drawn(browsers[0], path)

    def send(browser):
        together.wait()
        try:
            return browser.post(path, form)["Location"]
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        places = set(pool.map(send, browsers))
    assert places == {reverse("outfit", args=[campaign.warriors.get().pk])}
    assert list((settings.DATA / "cache").glob("*.lock")) == []


def test_going_back_to_an_earlier_choice_is_no_repeat(db):
    duel = Duel().start()
    form = duel.form(duel.ana, duel.url + "fighters/0/preferences/") | Forms(duel.get(duel.ana)).token

    for reaction in ("dodge", "ask", "dodge"):
        duel.post(duel.ana, "fighters/0/preferences/", **form | {"reaction": reaction})

    assert duel.fight.combatants.get(number=0).preferences["reaction"] == "dodge"


def test_a_button_that_was_refused_may_be_pressed_again(db):
    duel = Duel().start()
    draw = duel.url + "fighters/0/draw/"
    form = Forms(duel.get(duel.ana)).token
    duel.post(
        duel.referee,
        "intervene/",
        **duel.form(duel.referee, "pause", "intervene/") | {"pause": 1, "text": "Rain"},
    )
    duel.post(duel.ana, draw, **form)
    assert "The fight is paused" in words(duel.get(duel.ana))
    duel.post(duel.referee, "resume/")

    duel.post(duel.ana, draw, **form)

    assert list(duel.state.draw_offers) == [0]
