import re

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from campaigns.models import Role
from combat.engine.decisions import Answer, Option
from combat.fights.services.playing import answer
from combat.orders.services import queue_action
from tests.combat.duels import Duel, Forms, words
from tests.factories import member
from tests.palestra.api.calling import Bot

HTMX = {"hx-request": "true"}
ADDRESSES = ["accept", "approve", "call-off", "decide", "intervene", "story", "aside", "posts/1/edit"]
ADDRESSES += [f"fighters/0/{control}" for control in ("phrase", "preferences", "style", "draw")]


def test_a_poll_with_no_news_is_empty_and_cheap(duel, django_assert_num_queries):
    path = f"?revision={duel.now.revision}"
    duel.client(duel.ben)
    # The session, the user and the revision.
    with django_assert_num_queries(3):
        assert duel.get(duel.ben, path, headers=HTMX).status_code == 204


def test_a_poll_brings_the_post_the_form_and_the_count(duel):
    path = f"?revision={duel.now.revision}"
    duel.decide(duel.ana, text="I lunge")
    response = duel.get(duel.ben, path, headers=HTMX)
    assert "I lunge" in words(response)
    assert ("decision" in Forms(response).found, response["X-Waiting"]) == (True, "1")


def test_a_side_post_does_not_redraw_a_form_in_use(duel):
    path = f"?revision={duel.now.revision}&asking={duel.get(duel.ana).context['asking']}"
    duel.post(duel.ben, "aside/", text="Hurry up")
    response = duel.get(duel.ana, path, headers=HTMX)
    assert ("Hurry up" in words(response), Forms(response).found) == (True, {})


def test_an_open_page_stops_saying_that_a_turn_is_queued_once_it_is_played(duel):
    queue_action(user=duel.ben, fight=duel.fight, fighter=1, option=Option("pass"))
    before = duel.get(duel.ben)
    path = f"?revision={duel.now.revision}&asking={before.context['asking']}"
    duel.decide(duel.ana, option="pass")
    news = words(duel.get(duel.ben, path, headers=HTMX))
    assert (duel.waiting, "A turn is queued" in words(before)) == (("turn", duel.ana), True)
    assert ("Queue a turn" in news, "A turn is queued" in news) == (True, False)


def test_the_page_costs_the_same_however_long_the_thread(duel):
    counts = []
    for _ in range(2):
        for user in (duel.ana, duel.ben) * 2:
            duel.decide(user)
        duel.get(duel.ana)
        with CaptureQueriesContext(connection) as queries:
            duel.get(duel.ana)
        counts.append(len(queries))
    assert counts == [8, 8]


def test_a_page_with_a_post_never_drawn_before_costs_two_queries_more(duel, django_assert_num_queries):
    duel.get(duel.ben)
    duel.decide(duel.ana)
    # The post's events, and the bookmark.
    with django_assert_num_queries(10):
        duel.get(duel.ben)


def test_a_thread_opens_at_the_first_unread_post(duel):
    def opens_at(user):
        return duel.get(user).context["window"].focus

    assert (opens_at(duel.ana), opens_at(duel.ben)) == (None, None)
    turn = duel.now.thread_length + 1
    duel.decide(duel.ana)
    assert (opens_at(duel.ana), opens_at(duel.ben), opens_at(duel.ben)) == (None, turn, None)

    # Playing from a stale page does not mark as read what came in between.
    duel.post(duel.ana, "story/", text="I wait")
    story = duel.now.thread_length
    asked = duel.state.decision
    answer(user=duel.ben, fight=duel.now, reply=Answer(asked.id, asked.default))
    assert opens_at(duel.ben) == story


@pytest.mark.parametrize("query", ["post=0", "post=999999999", "post=%00", "revision=0&first=99999&last=1"])
def test_odd_numbers_in_the_address_still_give_a_page(duel, query):
    assert duel.get(duel.ana, f"?{query}", headers=HTMX).status_code == 200


@pytest.mark.django_db
@pytest.mark.parametrize(("public", "refusals"), [(False, {404}), (True, {403, 404})])
def test_another_campaigns_referee_is_refused_everywhere(public, refusals):
    duel, stranger = Duel(public=public).start(), Duel().referee
    before = duel.trace
    assert {duel.post(stranger, f"{path}/", text="Hi").status_code for path in ADDRESSES} <= refusals
    poll = duel.get(stranger, f"?revision={duel.now.revision}", headers=HTMX)
    assert (poll.status_code, duel.trace) == (204 if public else 404, before)


@pytest.mark.django_db
def test_any_name_is_listed_and_shown():
    duel = Duel()
    duel.red, duel.blue = (
        duel.warrior("李慕白", 13, owner=duel.ana),
        duel.warrior("¡¡Íñigo!!", owner=duel.ben),
    )
    duel.start()
    for path in ("", "/", f"/campaigns/{duel.campaign.pk}/", f"/campaigns/{duel.campaign.pk}/fights/"):
        assert "李慕白 against ¡¡Íñigo!!" in words(duel.get(duel.ana, path))


@pytest.mark.django_db
@pytest.mark.parametrize("stage", ["challenge", "approval", "fight"])
def test_every_form_shown_works_for_whoever_is_shown_it(stage, dice):
    duel = Duel(fights_need_approval=stage == "approval")
    duel.challenge() if stage == "challenge" else duel.start()
    for user in (duel.ana, duel.ben, duel.referee, member(duel.campaign, Role.SPECTATOR)):
        forms = [form for form in Forms(duel.get(user)).found.values() if form[0].startswith(duel.url)]
        assert forms
        for address, fields in forms:
            with transaction.atomic():
                assert duel.post(user, address, **fields | {"text": "Words"}).status_code == 302, address
                transaction.set_rollback(True)


@pytest.mark.parametrize("path", ["{url}", "{url}export.json", "/api/v1/fights/{pk}"])
def test_a_live_fights_players_are_read_in_one_query(duel, path):
    client = Bot(duel.referee).client if "api" in path else duel.client(duel.referee)
    with CaptureQueriesContext(connection) as queries:
        reply = client.get(path.format(url=duel.url, pk=duel.fight.pk))
    assert duel.ben.username in reply.text
    wanted = [re.search(r"FROM .?accounts_user\b.* WHERE (.*)", one["sql"]) for one in queries]
    asked_for = [set(map(int, re.findall(r"\d+", one[1].partition("LIMIT")[0]))) for one in wanted if one]
    assert [ids for ids in asked_for if duel.ben.pk in ids] == [{duel.ana.pk, duel.ben.pk}]
