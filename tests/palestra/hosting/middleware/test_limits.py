import pytest
from bs4 import BeautifulSoup
from django.test import Client, RequestFactory
from django.urls import reverse
from django_ratelimit.core import get_usage

from campaigns.accounts.models import User
from palestra.hosting import rate_limit
from tests.combat.exports.sample_fights import finish
from tests.factories import PASSWORD, WarriorFactory

# With the clock stopped, no test meets the end of a minute by chance.
pytestmark = pytest.mark.usefixtures("clock")


def kept(response):
    return [
        area.text.removeprefix("\n") for area in BeautifulSoup(response.content, "html.parser")("textarea")
    ]


def sent_by(user):
    request = RequestFactory().post("/")
    request.user = user
    return request


def start_a_minute(clock, user):
    """Each user's minutes begin at a fixed second of the clock's."""
    clock.shift(get_usage(sent_by(user), group="any", key="user", rate="1/m")["time_left"] + 1)


def test_a_post_over_the_limit_is_refused_with_its_text_until_the_minute_ends(duel, settings, clock):
    start_a_minute(clock, duel.ana)
    settings.LIMITS = settings.LIMITS | {"posts": 2}
    talk = reverse("talk", args=[duel.campaign.pk])

    *taken, refused = (duel.post(duel.ana, talk, text=f"<b>boast {number}") for number in range(3))

    assert [reply.status_code for reply in taken] == [302, 302]
    assert (refused.status_code, refused["Retry-After"], kept(refused)) == (429, "60", ["<b>boast 2"])
    assert duel.campaign.remarks.count() == 2
    assert duel.get(duel.ana, talk).status_code == 200
    assert duel.post(duel.ben, talk, text="From the same address").status_code == 302
    clock.shift(59)
    assert duel.post(duel.ana, talk, text="Too soon").status_code == 429
    clock.shift(2)
    assert duel.post(duel.ana, talk, text="<b>boast 2").status_code == 302


def test_other_prose_is_shown_back_but_no_password(duel, settings):
    settings.LIMITS = settings.LIMITS | {"posts": 1}
    duel.post(duel.ana, reverse("read_notices"))

    refused = duel.post(duel.ana, reverse("found"), description="Sand", name="The Pit", password="two words")

    assert kept(refused) == ["Sand", "The Pit"]
    assert duel.post(duel.ana, reverse("account_logout")).status_code == 302


def test_too_much_talk_does_not_stop_a_fight(duel, settings):
    settings.LIMITS = settings.LIMITS | {"posts": 1}
    duel.start(round_limit=2)
    assert [duel.post(duel.ana, reverse("read_notices")).status_code for _ in range(2)] == [302, 429]

    finish(duel)


def test_a_refused_turn_rolls_nothing(duel, settings):
    settings.LIMITS = settings.LIMITS | {"turns": 1}
    duel.start()
    duel.decide(duel.ana)
    duel.decide(duel.ben)
    before = duel.trace

    refused = duel.decide(duel.ana, text="He lunges")

    assert (refused.status_code, kept(refused), duel.trace) == (429, ["He lunges"], before)


def test_invitations_and_claim_links_share_a_limit(duel, settings):
    settings.LIMITS = settings.LIMITS | {"invitations": 2}
    invite = reverse("invite", args=[duel.campaign.pk])
    claim = reverse("claim_link", args=[WarriorFactory(campaign=duel.campaign, owner=None).pk])

    replies = [duel.post(duel.referee, path, role="player") for path in (invite, claim, invite, claim)]

    assert [reply.status_code for reply in replies] == [302, 302, 429, 429]
    assert duel.campaign.invitations.count() == 1


def test_forty_turns_a_second_pass_with_no_query(db, django_assert_num_queries):
    request = sent_by(User(pk=1))

    with django_assert_num_queries(0):
        assert not any(rate_limit.is_over_limit(request, "turns") for _ in range(40 * 60))


@pytest.mark.parametrize(("path", "allowed"), [("/accounts/signup/", 200), ("/accounts/login/", 300)])
def test_one_address_signs_up_and_in_only_so_often(db, clock, path, allowed):
    client = Client()
    assert {client.post(path).status_code for _ in range(allowed)} == {200}
    details = {"username": "ana", "email": "ana@example.org", "password1": PASSWORD, "password2": PASSWORD}

    assert client.post(path, details).status_code == 429
    assert not User.objects.exists()
    assert client.post(path, REMOTE_ADDR="127.0.0.2").status_code == 200
