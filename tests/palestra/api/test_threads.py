"""Reading and writing posts, with their secrets, and paging through lists."""

import pytest

from combat.fights.services.posts import post_aside, post_story
from tests.campaigns.scenes.tavern import Tavern
from tests.factories import UserFactory
from tests.palestra.api.calling import Bot, refusal
from warriors.checks.services.checks import ask_check, roll_for_them
from warriors.rules.checks import CheckTerms

pytestmark = pytest.mark.django_db


@pytest.fixture
def tavern():
    tavern = Tavern().start()
    tavern.posts = f"scenes/{tavern.scene.pk}/posts"
    return tavern


def everything(bot, path, **query):
    page = bot.read(path, **query)
    return page["items"] + (everything(bot, page["next"].removeprefix("/api/v1/")) if page["next"] else [])


def test_each_reader_gets_only_his_secrets(tavern):
    part = "Open. [private=Brennus]PART[/private]"
    tavern.say(tavern.ana, part)
    tavern.say(tavern.ana, "WHOLE", readers=[tavern.ben.pk])
    for text in (part, "[private=Brennus]WHOLE[/private]"):
        post_story(user=tavern.ana, fight=tavern.fight, text=text)
        post_aside(user=tavern.ana, fight=tavern.fight, text=text)
    fight = f"fights/{tavern.fight.pk}/posts"
    told = tavern.ana, tavern.ben, tavern.referee
    for user in (*told, tavern.carla, tavern.spectator, UserFactory()):
        bot = Bot(user, may_play=False)
        for reply in (bot.get(tavern.posts), bot.get(fight), bot.get(fight, thread="side")):
            found = [word in reply.text for word in ("Open.", "PART", "WHOLE", "[private")]
            assert found == [True, *[user in told] * 3], user


def test_a_private_question_and_its_answer(tavern):
    path, referee = f"fights/{tavern.fight.pk}/posts", Bot(tavern.referee)
    Bot(tavern.ana).send(path, text="May I?", thread="side", private=True)
    referee.send(path, text="You may.", thread="side", to=tavern.ana.username)
    assert list(referee.post(path, text="No.", thread="side", to="carla").json()["fields"]) == ["to"]
    assert Bot(tavern.ben).post(path, text="Psst", thread="side", to=tavern.ana.username).status_code == 403
    read = [
        [one["text"] for one in everything(Bot(user), path, thread="side")]
        for user in (tavern.ana, tavern.ben)
    ]
    assert read == [["May I?", "You may."], []]


def test_a_scene_for_its_cast_is_hidden_from_the_rest(tavern):
    cellar, ben = tavern.open("The cellar", tavern.red), Bot(tavern.ben)
    assert "cellar" not in ben.get(f"campaigns/{tavern.campaign.pk}/scenes").text
    for reply in (ben.get(f"scenes/{cellar.pk}"), ben.get(f"scenes/{cellar.pk}/posts")):
        assert refusal(reply) == (404, "not_found")
    assert Bot(tavern.ana).read(f"scenes/{cellar.pk}")["may_speak_as"] == [tavern.red.pk]


def test_a_scene_post_has_its_voice_its_dice_and_its_mark(tavern):
    ana = Bot(tavern.ana)
    post = ana.send(tavern.posts, text="I throw. [roll]2d6[/roll]", warrior=tavern.red.pk, readers=["carla"])
    assert (post["speaker"], post["private"], post["by_token"]) == ("Aulus", True, True)
    assert post["dice"][0]["total"] == sum(post["dice"][0]["faces"])
    assert "Via API" in tavern.read(tavern.carla).text
    assert everything(Bot(tavern.ben), tavern.posts) == []
    for refused in ({"voice": "narrator"}, {"warrior": tavern.blue.pk}, {"readers": ["nobody"]}):
        assert ana.post(tavern.posts, text="Hail", **refused).status_code == 422


def test_a_spectator_posts_in_a_talk_that_nobody_has_opened(tavern):
    bot = Bot(tavern.spectator)
    [talk] = [one for one in everything(bot, f"campaigns/{tavern.campaign.pk}/scenes") if one["is_talk"]]
    bot.send(f"scenes/{talk['id']}/posts", text="Hail")
    assert tavern.prose(tavern.ana, talk["url"]) == ["Hail"]


def test_a_post_sent_again_is_made_once(tavern):
    ana = Bot(tavern.ana)
    for path, more in ((tavern.posts, {}), (f"fights/{tavern.fight.pk}/posts", {"key": "1"})):
        assert ana.send(path, text="Hail", **more) == ana.send(path, text="Hail", **more)


def test_a_check_is_rolled_and_a_secret_roll_is_not_told(tavern):
    post = ask_check(
        user=tavern.referee,
        scene=tavern.scene,
        warriors=[tavern.red.pk, tavern.blue.pk],
        asked=CheckTerms("per"),
    )
    ana, ben = Bot(tavern.ana), Bot(tavern.ben)
    [waiting] = [one for one in ana.read("waiting")["items"] if one["kind"] == "check"]
    assert ben.post(f"checks/{waiting['check']}/roll").status_code == 403
    ana.send(f"checks/{waiting['check']}/roll")
    roll_for_them(user=tavern.referee, post=post, secret=True)
    seen = [
        {one["name"]: bool(one["face"] or one["grade"]) for one in everything(bot, tavern.posts)[0]["checks"]}
        for bot in (ben, Bot(tavern.referee))
    ]
    assert seen == [{"Aulus": True, "Brennus": False}, {"Aulus": True, "Brennus": True}]


def test_a_fights_posts_have_its_events_and_not_its_seed(tavern):
    ana = Bot(tavern.ana)
    ana.answer(tavern.fight)
    path = f"fights/{tavern.fight.pk}"
    posts = everything(Bot(UserFactory()), f"{path}/posts", limit=1)
    assert sum(len(one["events"]) for one in posts) == tavern.fight.events.count()
    assert all(one["summary"] for one in posts)
    assert tavern.fight.seed not in repr([posts, ana.read(path)])


def test_pages_give_everything_once(tavern):
    ana, campaign = Bot(tavern.ana), f"campaigns/{tavern.campaign.pk}"
    for number in range(5):
        tavern.say(tavern.ben, f"Post {number}")
    assert [one["text"] for one in everything(ana, tavern.posts, limit=2)] == [f"Post {n}" for n in range(5)]
    assert [one["place"] for one in everything(ana, f"{campaign}/standings", limit=2)] == [1, 2, 3]
    assert [one["name"] for one in everything(ana, f"{campaign}/warriors", show="mine", limit=1)] == ["Aulus"]
    assert [one["id"] for one in everything(ana, f"{campaign}/fights", status="live")] == [tavern.fight.pk]
    assert everything(ana, f"{campaign}/fights", status="closed") == []
    assert [(one["id"], one["role"]) for one in everything(ana, "campaigns")] == [
        (tavern.campaign.pk, "player")
    ]


def test_a_sheet(tavern):
    sheet = Bot(tavern.ben).read(f"warriors/{tavern.red.pk}")
    assert (sheet["characteristics"]["dex"], sheet["hp"], sheet["engaged"]) == (13, 12, True)
    assert (
        sheet["loadout"]["main"] in Bot(tavern.ben).read(f"campaigns/{tavern.campaign.pk}/armoury")["weapons"]
    )
