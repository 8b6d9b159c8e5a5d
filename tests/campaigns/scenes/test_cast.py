import pytest
from django.contrib.auth.models import AnonymousUser
from django.urls import reverse

from campaigns.scenes.selectors.access import scene_seat, visible_posts, visible_scenes
from campaigns.scenes.services.scenes import change_scene, let_players_open_scenes, set_pinned
from palestra.leaving.services import leave_campaign
from tests.factories import UserFactory
from tests.notices import told


@pytest.fixture
def cellar(inn):
    scene = inn.open("The cellar", inn.red)
    inn.say(inn.referee, "Before", scene)
    return scene


def recast(inn, scene, *cast, **more):
    ids = [one.pk for one in cast]
    change_scene(
        user=inn.referee, scene=scene, title=scene.title, chapter="", for_everyone=False, cast=ids, **more
    )


def test_only_the_cast_finds_it(inn, cellar):
    assert (len(told(inn.ana, "in_scene")), told(inn.ben)) == (1, [])
    assert inn.prose(inn.ana, cellar.get_absolute_url()) == ["Before"]
    for user in (None, inn.ben, inn.spectator):
        assert inn.browser(user).get(cellar.get_absolute_url()).status_code == 404
        assert "cellar" not in inn.read(user, reverse("scenes", args=[inn.campaign.pk])).text


def test_a_newcomer_reads_from_then_on_unless_the_referee_says_otherwise(inn, cellar):
    recast(inn, cellar, inn.red, inn.blue)
    inn.say(inn.referee, "After", cellar)
    assert inn.prose(inn.ben, cellar.get_absolute_url()) == ["After"]
    recast(inn, cellar, inn.red, inn.blue, newcomers_read_all=True)
    assert inn.prose(inn.ben, cellar.get_absolute_url()) == ["Before", "After"]


def test_whoever_is_dropped_or_leaves_loses_the_scene_and_its_notices(inn, cellar):
    recast(inn, cellar, inn.blue)
    assert (scene_seat(inn.ana, cellar), told(inn.ana)) == (None, [])
    leave_campaign(user=inn.ben, campaign=inn.campaign)
    assert scene_seat(inn.ben, cellar) is None


@pytest.mark.parametrize("public", [True, False])
def test_the_lists_across_campaigns_agree_with_each_scenes_page(inn, cellar, public):
    recast(inn, cellar, inn.red, inn.blue)
    for scene in (inn.scene, cellar):
        inn.say(inn.ana, "Open", scene)
        inn.say(inn.ana, "For Ben", scene, readers=[inn.ben.pk])
        inn.say(inn.ben, "For the referee", scene, private=True)
    inn.campaign.public = public
    inn.campaign.save()
    counts = []
    for user in (AnonymousUser(), UserFactory(), inn.spectator, inn.carla, inn.ana, inn.ben, inn.referee):
        seats = [seat for scene in (inn.scene, cellar) if (seat := scene_seat(user, scene))]
        assert set(visible_scenes(user)) == {seat.scene for seat in seats}
        assert set(visible_posts(user)) == {post for seat in seats for post in seat.posts}
        counts.append(visible_posts(user).count())
    assert counts == [int(public), int(public), 1, 1, 5, 6, 7]


def test_players_open_scenes_only_where_the_referee_lets_them(inn):
    path, fields = reverse("new_scene", args=[inn.campaign.pk]), {"title": "A walk", "audience": "everyone"}
    assert inn.send(inn.ana, path, **fields).status_code == 403
    let_players_open_scenes(user=inn.referee, campaign=inn.campaign, allowed=True)
    page = inn.read(inn.ana, inn.send(inn.ana, path, **fields, text="At dawn.").url)
    assert page.select_one("#posts .byline b").text == "Aulus"
    assert "Close the scene" in page.text


def test_a_refused_opening_post_opens_no_scene(inn):
    path = reverse("new_scene", args=[inn.campaign.pk])
    reply = inn.send(inn.referee, path, title="Ambush", audience="everyone", text="[private=zed]Hm[/private]")
    assert (reply.status_code, inn.campaign.scenes.filter(title="Ambush").count()) == (422, 0)


def test_the_list_has_pinned_scenes_and_then_the_newest_chapter(inn):
    path = reverse("new_scene", args=[inn.campaign.pk])
    for title, chapter in (("Gate", "I"), ("Road", "II"), ("Forum", "I")):
        inn.send(inn.referee, path, title=title, chapter=chapter, audience="everyone")
    set_pinned(user=inn.referee, scene=inn.scene, pinned=True)
    page = inn.read(None, reverse("scenes", args=[inn.campaign.pk]))
    assert [one.text for one in page.select(".rows b")] == ["The Broken Oar", "Road", "Gate", "Forum", "Talk"]
