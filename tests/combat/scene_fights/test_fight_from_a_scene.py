import pytest
from django.urls import reverse

from campaigns.models.scenes import talk_of
from combat.engine.state import Terms
from combat.refereeing.services.annulment import annul
from combat.refereeing.services.interventions import end_fight
from combat.scene_fights.services import start_from_scene
from tests.campaigns.scenes.tavern import Tavern
from tests.combat.duels import Forms
from tests.notices import told
from tests.palestra.api.calling import Bot
from warriors.house import services as house
from warriors.models import Warrior


@pytest.fixture
def inn(db):
    inn = Tavern()
    inn.scene = inn.open("The cellar", inn.red, inn.blue)
    Warrior.objects.update(allows_ambush=True)
    path = reverse("scene_fight", args=[inn.scene.pk])
    fields = Forms(inn.browser(inn.referee).get(path)).found["arrange"][1]
    assert inn.send(inn.referee, path, **fields, ambush="on").status_code == 302
    inn.fight = inn.campaign.fights.get()
    inn.url = inn.fight.get_absolute_url()
    return inn


def cards(inn):
    return [one.text.strip() for one in inn.read(inn.ana).select(".scene-fight-kind")]


def close(inn):
    while inn.waiting[0] != "turn":
        inn.decide(inn.waiting[1] or inn.referee)
    end_fight(user=inn.referee, fight=inn.fight, winner="red", reason="Enough")
    if inn.now.status == "over":
        inn.decide(inn.referee)


def test_the_cast_fights_and_the_result_comes_back_once(inn):
    assert {one.name: one.side for one in inn.fight.combatants.all()} == {"Aulus": "red", "Brennus": "blue"}
    assert cards(inn) == ["It comes to blows"]
    close(inn)
    assert len(told(inn.ana, "scene_news")) == 1
    inn.post(inn.ana, "aside/", text="Well fought")
    assert cards(inn) == ["It comes to blows", "How the fight ended"]
    assert "Aulus" in inn.read(inn.ana).select(".scene-fight b")[-1].text


def test_a_fight_that_the_house_fights_at_once_has_its_result_in_the_scene_when_closed(db):
    inn = Tavern()
    first, second = (house.copy(user=inn.referee, original=one) for one in (inn.red, inn.blue))
    picks = [(first, "red"), (second, "blue")]
    inn.fight = start_from_scene(user=inn.referee, scene=inn.scene, picks=picks, terms=Terms(round_limit=1))
    inn.url = inn.fight.get_absolute_url()
    assert (inn.now.status, cards(inn)) == ("over", ["It comes to blows"])
    inn.decide(inn.referee)
    assert cards(inn) == ["It comes to blows", "How the fight ended"]


def test_an_annulment_shows_on_the_cards(inn):
    close(inn)
    annul(user=inn.referee, fight=inn.fight, reason="Rigged")
    assert cards(inn) == ["This fight was annulled"] * 2


def test_only_the_scenes_readers_are_led_back_to_it(inn):
    assert "From the scene The cellar" in inn.get(inn.ana).text
    assert "cellar" not in inn.get(inn.carla).text


def test_no_fight_starts_from_the_talk(inn):
    path = reverse("scene_fight", args=[talk_of(inn.campaign).pk])
    assert inn.browser(inn.referee).get(path).status_code == 404


def test_the_api_says_which_fight_a_post_is_about(inn):
    close(inn)
    inn.say(inn.ana, "Well fought.")
    posts = Bot(inn.ana).read(f"scenes/{inn.scene.pk}/posts")["items"]
    assert [one["fight"] for one in posts] == [inn.fight.pk, inn.fight.pk, None]
