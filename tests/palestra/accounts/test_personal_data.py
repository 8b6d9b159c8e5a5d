from functools import partial

import pytest
from django.apps import apps
from django.db import models

from campaigns.accounts.models import User
from campaigns.models import Campaign, Role
from campaigns.talk.services import post_remark
from combat.engine.effects import Effect
from combat.fights.services.posts import post_aside, post_story
from combat.models.standings import STARTING_RATING
from palestra.accounts.personal_data import DOWNLOADED, NOT_DOWNLOADED
from palestra.practice.services import practise
from tests.combat.duels import Duel, monks, words
from tests.combat.exports.sample_fights import MARKER, SECRETS, begin_fight, finish
from tests.combat.standings import finished_fights
from tests.factories import PASSWORD, CampaignFactory, member
from tests.jobs import when_ready
from warriors.rules.body import Injury
from warriors.rules.skills import SKILLS

pytestmark = pytest.mark.django_db
DELETE = "/accounts/delete/"


def everything():
    return str([list(model._default_manager.values()) for model in apps.get_models()])


def test_no_link_to_a_user_is_forgotten_or_would_stop_his_deletion():
    fields = User._meta.get_fields(include_hidden=True)
    links = {
        f"{link.related_model._meta.label}.{link.field.name}": link.on_delete
        for link in fields
        if link.auto_created and not link.concrete
    }
    assert links.keys() == DOWNLOADED.keys() | NOT_DOWNLOADED, "List it in palestra/accounts/personal_data.py"
    # A many-to-many field has no fate of its own: its table's is listed too.
    holding = {name for name, fate in links.items() if fate not in (models.CASCADE, models.SET_NULL, None)}
    assert not holding, "Erase it in palestra/accounts/services.py"


def test_he_downloads_his_own_data_and_no_secret():
    duel = begin_fight()
    duel.fight.combatants.filter(player=duel.ana).update(queued_text="Unsaid")
    his = duel.get(duel.ana, "/accounts/data.json")
    assert his.json()["fights"][0]["queued_text"] == "Unsaid"
    assert his.json()["account"]["email"] == duel.ana.email
    assert [warrior["name"] for warrior in his.json()["warriors"]] == ["Aulus"]
    assert MARKER in words(his)
    assert all(secret not in words(his) for secret in (duel.fight.seed, duel.ana.password, duel.ben.email))
    assert MARKER not in words(duel.get(duel.ben, "/accounts/data.json"))
    assert duel.get(None, "/accounts/data.json").status_code == 302


@pytest.mark.parametrize("closed", [False, True])
def test_his_fights_stay_and_nothing_else_of_him(closed):
    duel = begin_fight()
    ana, fight = duel.ana, duel.fight
    ana.username, ana.email = "Zenobia", "zenobia@example.org"
    ana.save()
    post_aside(user=ana, fight=fight, text="Is it raining?")
    post_story(user=ana, fight=fight, text=f"Hail, @{duel.ben}")
    post_story(user=duel.ben, fight=fight, text="Yield, @zenobia. Not you, @zen.")
    post_aside(user=duel.referee, fight=fight, text=MARKER, private_to=ana)
    duel.campaign.remarks.create(author=ana, text=MARKER)
    practise(user=ana, school="monk")
    if closed:
        finish(duel)
        fight.combatants.filter(player=ana).update(**SECRETS)
    assert duel.post(ana, DELETE, password=PASSWORD).url == "/"
    left = everything().lower()
    assert "zenobia" not in left
    assert MARKER not in left
    assert not Campaign.objects.filter(practice=True).exists()
    assert duel.now.status in ("over", "closed")
    finish(duel)
    paths = ("", "export.json", "replay/", "forum/", duel.red.get_absolute_url())
    paths += (duel.campaign.get_absolute_url(), f"/campaigns/{duel.campaign.pk}/export.zip")
    assert {when_ready(partial(duel.get, duel.referee, path)).status_code for path in paths} == {200}
    assert "Yield, @…. Not you, @zen." in words(duel.get(None, "forum/"))
    assert duel.get(ana, DELETE).url.startswith("/accounts/login/")


def test_open_pages_that_only_mention_him_are_drawn_again(django_capture_on_commit_callbacks):
    duel, other = Duel().start(), Duel().start()
    onlooker = member(duel.campaign, Role.SPECTATOR, username="Zenobia")
    post_story(user=duel.ana, fight=duel.fight, text="Watch this, @Zenobia.")
    post_story(user=other.ana, fight=other.fight, text="Watch this, @Zen.")
    remark = post_remark(user=duel.ana, campaign=duel.campaign, text="Welcome, @Zenobia.")
    before = duel.now.revision, other.now.revision, remark.revision

    with django_capture_on_commit_callbacks(execute=True):
        duel.post(onlooker, DELETE, password=PASSWORD)

    remark.refresh_from_db()
    after = duel.now.revision, other.now.revision, remark.revision
    assert [new > old for old, new in zip(before, after, strict=True)] == [True, False, True]


def test_notices_that_quote_a_referee_stand_without_his_name():
    duel = begin_fight()
    duel.referee.username = "Zenobia"
    duel.referee.save()
    member(duel.campaign, Role.REFEREE)
    post_story(user=duel.referee, fight=duel.fight, text="Faster!")
    duel.decide(duel.ana, option="pass")
    told = duel.ben.notices.filter(kind="turn", superseded=False)
    assert told.get().data["quote"] == "Zenobia: Faster!"

    duel.post(duel.referee, DELETE, password=PASSWORD)

    assert "zenobia" not in everything().lower()
    assert told.exists()


@pytest.mark.parametrize("password", ["", "wrong", "nul\0"])
def test_it_takes_his_password(password):
    duel = begin_fight()
    assert duel.post(duel.ana, DELETE, password=password).status_code == 422
    assert duel.campaign.members.filter(user=duel.ana).exists()


def test_the_last_referee_must_hand_over_first():
    duel = begin_fight()
    refused = duel.post(duel.referee, DELETE, password=PASSWORD)
    assert refused.status_code == 422
    assert "You are the last referee" in words(refused)
    member(duel.campaign, Role.REFEREE)
    assert duel.post(duel.referee, DELETE, password=PASSWORD).status_code == 302
    assert duel.now.status == "live"


@pytest.mark.parametrize("archived", [False, True])
def test_a_campaign_that_is_empty_or_archived_does_not_hold_him(client, archived):
    campaign = CampaignFactory(archived=archived)
    referee = member(campaign, Role.REFEREE)
    if archived:
        member(campaign)
    client.force_login(referee)
    client.post(DELETE, {"password": PASSWORD})
    campaign.refresh_from_db()
    assert campaign.archived
    assert not User.objects.filter(pk=referee.pk).exists()


def test_the_download_has_his_warriors_whole_sheets():
    duel = monks(armed=True)
    duel.impose(Effect("injury", on=0, injury=Injury("head", "other", "con", 2)), names=["A cracked skull"])
    finished_fights.finish(duel)
    (aulus,) = duel.get(duel.ana, "/accounts/data.json").json()["warriors"]
    # Aulus has DEX 13, and loses 2 CON. A first win between equals is worth half of K.
    assert (aulus["attack"], aulus["defence"]) == (61, 49)
    assert aulus["skills"].keys() == set(SKILLS)
    assert [style["key"] for style in aulus["styles"]] == ["tiger"]
    assert aulus["kit"]["main"]["name"]["en"] == "Gladius"
    assert [(hurt["name"], hurt["points"]) for hurt in aulus["injuries"]] == [("A cracked skull", 2)]
    assert aulus["rating"] == aulus["results"][0]["rating"] == STARTING_RATING + 16
