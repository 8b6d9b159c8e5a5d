import pytest
from django.urls import reverse

from campaigns.members.services.joining import answer_request, ask_to_join
from campaigns.scenes.services.scenes import open_scene
from campaigns.settings.services import change_recruiting
from combat.challenges.services.duels import challenge
from combat.challenges.services.places import Candidate
from combat.engine.state import Terms
from palestra.founding.services import found_campaign
from palestra.home.selectors import waiting_count
from tests.combat.duels import Duel, words
from tests.factories import UserFactory
from warriors.creation.services.approval import approve, send_back, submit
from warriors.creation.services.outfitting import set_name_and_description
from warriors.creation.services.rolling import roll_warrior

pytestmark = pytest.mark.django_db


def test_home_follows_a_newcomer_from_his_request_to_his_first_challenge():
    duel, user = Duel(), UserFactory()

    def shown():
        home = duel.get(user, "/").context
        return [step.text for step in (*home["corrections"], *home["steps"])]

    asked = ask_to_join(user=user, campaign=duel.campaign)
    assert shown() == ["You have asked to join. A referee will answer."]
    answer_request(user=duel.referee, campaign=duel.campaign, request_id=asked.pk, accept=True)
    assert shown() == ["You have no warrior here yet."]
    assert "Challenge someone" not in words(duel.get(user, "/"))
    warrior = roll_warrior(user=user, campaign=duel.campaign)
    set_name_and_description(user=user, warrior=warrior, name="Nuño", description="")
    assert shown() == ["Nuño is not finished."]
    submit(user=user, warrior=warrior)
    assert shown() == ["Nuño now waits for a referee."]
    send_back(user=duel.referee, warrior=warrior, note="Describe him")
    assert (shown(), waiting_count(user)) == (["The referee asks for changes to Nuño"], 1)
    submit(user=user, warrior=warrior)
    approve(user=duel.referee, warrior=warrior)
    assert (shown(), waiting_count(user)) == (["Nuño is free to fight."], 0)
    challenge(user=duel.ana, entry=Candidate(duel.red), rival=None, terms=Terms())
    assert shown() == ["There is an open challenge for Nuño."]


def test_a_request_to_a_campaign_that_has_turned_private_can_only_be_withdrawn(client):
    duel, user = Duel(), UserFactory()
    ask_to_join(user=user, campaign=duel.campaign)
    duel.campaign.public, duel.campaign.name = False, "Hidden Valley"
    duel.campaign.save()
    client.force_login(user)
    withdraw, home = reverse("withdraw_join_request", args=[duel.campaign.pk]), client.get("/").text
    assert f'action="{withdraw}"' in home
    assert "Hidden Valley" not in home
    assert f'href="{duel.campaign.get_absolute_url()}"' not in home
    assert client.post(withdraw, follow=True).context["steps"] == []
    assert not duel.campaign.join_requests.exists()
    assert client.post(withdraw).status_code == 404


def test_a_new_referee_has_a_checklist_that_he_can_hide(client):
    client.force_login(referee := UserFactory())
    campaign = found_campaign(user=referee, name="Sand")
    open_scene(user=referee, campaign=campaign, title="The gate")
    [(_campaign, steps)] = client.get("/").context["checklists"]
    assert [step.done for step in steps] == [False, False, True, False, False]
    client.post(reverse("hide_checklist", args=[campaign.pk]))
    assert client.get("/").context["checklists"] == []


def test_the_checklist_goes_when_it_is_done():
    duel = Duel(shows_checklist=True).start()
    open_scene(user=duel.referee, campaign=duel.campaign, title="The gate")
    assert "Write a pitch" in words(duel.get(duel.referee, duel.campaign.get_absolute_url()))
    change_recruiting(user=duel.referee, campaign=duel.campaign, pitch="Sand")
    assert "Write a pitch" not in words(duel.get(duel.referee, duel.campaign.get_absolute_url()))
