import pytest
from django.utils import timezone

from campaigns.lore.models import LorePage
from campaigns.models import ScenePost
from campaigns.talk.services import post_remark
from combat.fights.services.posts import post_aside, post_story
from combat.models import Fight
from palestra.search import index
from tests.factories import CampaignFactory, member
from tests.palestra.search.searching import address


def test_every_kind_is_found_marked_and_linked(tavern):
    fight = tavern.start().fight
    Fight.objects.filter(pk=fight.pk).update(title="Duelo de espadas")
    post = tavern.say(tavern.ana, "Dos **espadas** <script>")
    remark = post_remark(user=tavern.ben, campaign=tavern.campaign, text="¿Y mi ESPADA?")
    story = post_story(user=tavern.ana, fight=fight, text="Alza la espada")
    aside = post_aside(user=tavern.ben, fight=fight, text="Buena espada")
    warrior = tavern.warrior("Íñigo", description="Vive de su espada.")
    rows = [warrior, tavern.open("Las espadas"), fight, remark, post, aside, story]
    page = tavern.search(tavern.carla, "espada")
    assert [link["href"] for link in page.select(".results a")] == address(*rows)
    assert all(len(item.select("mark")) == 1 for item in page.select(".results li"))
    assert page.select("#found-posts .passage")[1].text == "Dos espadas <script>"
    for path in address(*rows):
        assert tavern.browser(tavern.carla).get(path, follow=True).status_code == 200


def test_lore_is_the_referees_until_it_is_revealed(tavern):
    page = LorePage.objects.create(
        campaign=tavern.campaign,
        title="Numancia",
        text="Its walls fell to [[Traitors|strangers]].",
        secret=True,
        updated=timezone.now(),
    )
    assert tavern.finders("wall") == ["referee"]
    LorePage.objects.update(secret=False)
    assert tavern.links(None, "numancia wall") == address(page)
    assert tavern.search(None, "stranger").select_one(".passage").text == "Its walls fell to strangers."
    assert tavern.finders("traitors") == []


@pytest.mark.parametrize(
    ("name", "query"), [("Íñigo", "inigo"), ("李慕白", "李慕白"), ("李慕白", "慕白"), ("¡¡!!", "¡¡!!")]
)
def test_any_name_is_found(tavern, name, query):
    warrior = tavern.warrior(name)
    assert tavern.links(tavern.ana, query) == address(warrior)


def test_a_name_comes_before_a_mention_and_a_fight_is_found_by_its_fighters(tavern):
    rival = tavern.warrior("Decimus", description="Hates Aulus.")
    fight = tavern.start().fight
    assert tavern.links(tavern.ana, "aulus") == address(tavern.red, rival, fight)
    assert tavern.links(tavern.ana, "aulus brennus") == address(fight)


def test_more_leads_through_every_result_once(tavern):
    posts = ScenePost.objects.bulk_create(
        ScenePost(scene=tavern.scene, campaign=tavern.campaign, text=f"Wine {n}", private=n % 3 == 0)
        for n in range(60)
    )
    page, links = tavern.search(tavern.ana, "wine"), []
    while True:
        links += [link["href"] for link in page.select(".results a")]
        if not (more := page.select_one("a.more")):
            break
        page = tavern.read(tavern.ana, f"/search/{more['href']}")
    assert links == address(*(post for post in reversed(posts) if not post.private))


@pytest.mark.parametrize("most_campaigns", [0, 50])
def test_where_it_looks(tavern, monkeypatch, most_campaigns):
    monkeypatch.setattr(index, "MOST_CAMPAIGNS", most_campaigns)
    mine, public, closed = (CampaignFactory(public=public) for public in (False, True, False))
    mine.members.create(user=tavern.ana, role="player")
    here = tavern.say(tavern.ana, "Olives")
    in_mine, in_public, _unseen = (
        post_remark(user=member(campaign), campaign=campaign, text="Olives")
        for campaign in (mine, public, closed)
    )
    assert tavern.links(tavern.ana, "olive") == address(in_mine, here)
    assert tavern.links(tavern.ana, "olive", campaign=mine.pk) == address(in_mine)
    assert tavern.links(tavern.ana, "olive", campaign=public.pk) == address(in_public)
    assert tavern.links(tavern.ana, "olive", campaign="all") == address(in_public, in_mine, here)
    assert tavern.links(None, "olive") == address(in_public, here)
    for campaign in (closed.pk, 999999, "9" * 30, "x"):
        assert (
            tavern.browser(tavern.ana).get("/search/", {"q": "olive", "campaign": campaign}).status_code
            == 404
        )


def test_a_campaigns_pages_lead_to_a_search_of_it(tavern):
    page = tavern.read(tavern.ana)
    assert page.select_one(".masthead a[href='/search/']")
    chosen = tavern.read(tavern.ana, page.select_one(".campaign-search")["href"]).select_one(
        "option[selected]"
    )
    assert chosen["value"] == str(tavern.campaign.pk)


def test_bad_queries_are_explained(tavern):
    for query in ("", " ", "\0", '"', "*", "')(--", "&|!:*", "\\", "%_", "\u0301"):
        page = tavern.search(tavern.ana, query)
        assert "at least one word" in page.select_one("#q-error").text, query
    assert "too long" in tavern.search(tavern.ana, "a" * 50_000).select_one("#q-error").text
    words = " ".join(map(str, range(21)))
    page = tavern.search(tavern.ana, words)
    assert "too many words" in page.select_one("#q-error").text
    assert page.select_one("#q")["value"] == words


def test_operators_are_ignored_and_the_page_says_so(tavern):
    post = tavern.say(tavern.ana, "A red sword")
    for query in ('"red sword', "sword*", "red AND sword", "red & !sword:*", "NEAR(red sword)", "-red"):
        page = tavern.search(tavern.ana, query)
        assert [link["href"] for link in page.select(".results a")] == address(post), query
        assert "are ignored" in page.text
    assert "are ignored" in tavern.search(tavern.ana, "AND OR NOT").text
    for after in ("9" * 40, "-1", "²", "9" * 18):
        assert tavern.links(tavern.ana, "red", kind="posts", after=after) == address(post)
