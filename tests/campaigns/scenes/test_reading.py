from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.models import ScenePost
from campaigns.scenes.selectors.lists import scenes_with_news
from campaigns.scenes.services.posts import edit_post
from campaigns.scenes.services.reading import follow
from campaigns.scenes.services.scenes import set_closed, wait_for
from palestra.home.selectors import waiting_count
from tests.notices import told

HTMX = {"HX-Request": "true"}


def fill(inn, numbers):
    posts = (ScenePost(scene=inn.scene, campaign=inn.campaign, author=inn.ben, text=f"n{n}") for n in numbers)
    return ScenePost.objects.bulk_create(posts)


def test_reading_on_shows_every_post_once_and_in_order(inn):
    fill(inn, range(40))
    page, seen = inn.read(inn.ana), []
    while True:
        seen += [one.text.strip() for one in page.select("#posts .prose")]
        if not (link := page.select_one("[rel=next]")):
            break
        page = inn.read(inn.ana, link["href"])
    assert seen == [f"n{n}" for n in range(40)]
    assert inn.prose(inn.ana, page.select_one("[rel=prev]")["href"])[-1] == "n28"


def test_it_opens_at_the_first_unread_post(inn):
    fill(inn, range(10))
    inn.read(inn.ana)
    new = fill(inn, range(10, 60))
    page = inn.read(inn.ana)
    assert page.select_one(".first-unread + .post")["id"] == f"post-{new[0].pk}"
    assert page.select_one(".scene")["data-opens-at"] == str(new[0].pk)


def test_a_permanent_link_outlasts_fifty_more_posts(inn):
    fill(inn, range(20))
    post = inn.say(inn.ana, "Remember this")
    fill(inn, range(50))
    assert "Remember this" in inn.prose(None, post.get_absolute_url())


def test_a_long_scene_takes_no_more_queries(inn):
    def queries():
        client = inn.browser(inn.ana)
        client.get(inn.scene.get_absolute_url() + "?end")
        with CaptureQueriesContext(connection) as made:
            client.get(inn.scene.get_absolute_url())
        return len(made)

    fill(inn, range(2))
    few = queries()
    fill(inn, range(200))
    assert queries() == few


def test_a_poll_brings_posts_and_edits_but_not_the_secrets_of_others(inn):
    post, client = inn.say(inn.ben, "Wine"), inn.browser(inn.ana)
    address = inn.read(inn.ana).select_one("#posts")["hx-get"]
    inn.say(inn.ben, "[private=carla]Run[/private]")
    assert client.get(address, headers=HTMX).status_code == 204
    edit_post(user=inn.ben, post=post, text="Beer")
    news = client.get(address, headers=HTMX).text
    assert ("Beer" in news, "<textarea" in news) == (True, False)


def test_a_follower_has_one_notice_until_he_reads_the_scene(inn):
    for text in ("One", "Two", "Three"):
        inn.say(inn.ben, text)
    assert len(told(inn.ana, "scene_news")) == 1
    assert [row.unread for row in scenes_with_news(inn.ana)] == [3]
    assert "3 new posts" in inn.read(inn.ana, "/").text
    assert told(inn.ben, "scene_news") == told(inn.spectator, "scene_news") == []
    inn.read(inn.ana)
    assert (told(inn.ana, "scene_news"), scenes_with_news(inn.ana)) == ([], [])
    inn.say(inn.ben, "Four")
    assert len(told(inn.ana, "scene_news")) == 1


def test_a_muted_scene_tells_only_of_mentions(inn):
    follow(user=inn.carla, scene=inn.scene, follows=False)
    inn.say(inn.ben, "Where is @carla?")
    assert (told(inn.carla, "scene_news"), scenes_with_news(inn.carla)) == ([], [])
    assert len(told(inn.carla, "mention")) == 1


def test_a_scene_waits_for_someone_until_he_posts_or_it_closes(inn):
    wait_for(user=inn.referee, scene=inn.scene, users=[inn.ana.pk, inn.ben.pk])
    assert [waiting_count(user) for user in (inn.ana, inn.ben, inn.carla)] == [1, 1, 0]
    assert "The Broken Oar" in inn.read(inn.ana, "/").select_one(".rows").text
    inn.say(inn.ana, "Here")
    assert [len(told(user, "scene_waits")) for user in (inn.ana, inn.ben)] == [0, 1]
    set_closed(user=inn.referee, scene=inn.scene, closed=True)
    assert (waiting_count(inn.ben), told(inn.ben, "scene_waits")) == (0, [])
