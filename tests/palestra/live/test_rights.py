import pytest
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.models import Session
from django.http import Http404

from campaigns.accounts.models import User
from campaigns.models import Campaign
from campaigns.scenes.services.scenes import change_scene
from palestra.leaving.services import remove_member
from palestra.live.selectors import review, watch_for
from tests.campaigns.scenes.tavern import Tavern
from tests.factories import member


@pytest.fixture
def inn(db):
    return Tavern().start()


def watch(inn, user, kind, thing):
    session = inn.browser(user).session.session_key if user else None
    return watch_for(User.objects.get(pk=user.pk) if user else AnonymousUser(), session, kind, thing.pk)


LOSSES = {
    "signs out": lambda inn: Session.objects.all().delete(),
    "is banned": lambda inn: User.objects.filter(pk=inn.carla.pk).update(is_active=False),
    "has a new password": lambda inn: User.objects.filter(pk=inn.carla.pk).update(password="other"),
    "is removed": lambda inn: remove_member(user=inn.referee, campaign=inn.campaign, person=inn.carla),
}


@pytest.mark.parametrize("loss", LOSSES)
def test_a_stream_is_lost_with_the_right_to_read(inn, loss):
    Campaign.objects.update(public=False)
    watches = {watch(inn, inn.carla, "fight", inn.fight), watch(inn, inn.carla, "scene", inn.scene)}
    assert review(watches, changed=False) == (set(), set())
    LOSSES[loss](inn)
    assert review(watches, changed=True) == (watches, set())


def test_making_a_campaign_private_ends_only_the_strangers_streams(inn):
    stranger, member = (watch(inn, user, "fight", inn.fight) for user in (None, inn.spectator))
    Campaign.objects.update(public=False)
    assert review([stranger, member], changed=True) == ({stranger}, {member})


def test_anothers_secret_post_is_no_news(inn):
    ana, ben, stranger = (watch(inn, user, "scene", inn.scene) for user in (inn.ana, inn.ben, None))
    inn.say(inn.referee, "Run", readers=[inn.ana.pk])
    assert review([ana, ben, stranger], changed=True) == (set(), {ana})
    inn.say(inn.referee, "Dawn")
    assert review([ana, ben, stranger], changed=True) == (set(), {ana, ben, stranger})


def test_leaving_a_scenes_cast_ends_its_stream(inn):
    cellar = inn.open("The cellar", inn.red)
    ana = watch(inn, inn.ana, "scene", cellar)
    change_scene(user=inn.referee, scene=cellar, title="The cellar", chapter="", for_everyone=False, cast=[])
    assert review([ana], changed=False) == ({ana}, set())


def test_nobody_watches_anothers_counts(inn):
    with pytest.raises(Http404):
        watch(inn, inn.ana, "user", inn.ben)


def test_the_onlookers_shared_news_ends_when_the_campaign_goes_private(inn):
    def poll():
        return inn.get(None, "?revision=0", headers={"HX-Request": "true"})

    assert poll().content == poll().content
    inn.post(inn.ana, "story/", text="The crowd roars")
    assert "The crowd roars" in poll().text
    Campaign.objects.update(public=False)
    assert poll().status_code == 404


def test_only_a_fights_players_and_referee_fetch_its_news_first(inn):
    player = inn.fight.combatants.first().player
    people = (player, inn.referee, member(inn.campaign), None)
    assert [watch(inn, one, "fight", inn.fight).is_onlooker for one in people] == [False, False, True, True]
