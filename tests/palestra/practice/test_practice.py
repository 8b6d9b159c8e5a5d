import pytest

from combat.models import Fight
from palestra.home.selectors import waiting_count
from tests.combat.duels import Forms
from tests.factories import UserFactory
from warriors.models import Warrior

pytestmark = pytest.mark.django_db


@pytest.fixture
def user(client, monkeypatch):
    monkeypatch.setattr("combat.challenges.services.proposing.secrets.token_bytes", bytes)
    user = UserFactory()
    client.force_login(user)
    return user


@pytest.mark.parametrize("school", ["swordsman", "monk"])
def test_a_practice_duel_needs_nobody_else_and_counts_toward_nothing(client, user, school):
    url = client.post("/practice/", {"school": school}).url
    sheets = list(Warrior.objects.order_by("pk").values())
    assert client.post("/practice/", {"school": school}).url == url
    assert waiting_count(user) == 0
    while Fight.objects.get().status != "closed":
        assert client.post(*Forms(client.get(url)).found["decision"]).status_code == 302
    assert client.post("/practice/", {"school": school}).url != url
    assert list(Warrior.objects.order_by("pk").values()) == sheets


def test_nobody_else_sees_it(client, user):
    url = client.post("/practice/").url
    client.force_login(UserFactory())
    assert client.get(url).status_code == 404


def test_an_unknown_school_is_refused(client, user):
    assert client.post("/practice/", {"school": "wizard"}).status_code == 422
    assert not Fight.objects.exists()
