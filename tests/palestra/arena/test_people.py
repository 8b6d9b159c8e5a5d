"""The board, duels, applying to a campaign, and what the arena keeps from the rest of the site."""

import pytest
from bs4 import BeautifulSoup
from django.urls import get_resolver, reverse

from campaigns.members.services.joining import answer_request
from campaigns.models import Campaign, Role
from campaigns.notices.models import Notice
from combat.challenges.services.calling_off import call_off
from combat.models import Fight
from palestra.accounts.personal_data import data_of
from palestra.accounts.services import delete_account
from palestra.arena.models import Application, Career
from palestra.arena.selectors import board, place_of
from palestra.operator.bans import ban
from tests.combat.duels import words
from tests.factories import PASSWORD, CampaignFactory, martial_campaign, member
from tests.notices import told
from tests.palestra.arena.climbers import Climber
from warriors.creation.services.approval import approve
from warriors.models import Warrior
from warriors.sheets.selectors.numbers import sheet_of

pytestmark = pytest.mark.django_db
DUELS = "/arena/duels/"


def duel(climber, **fields):
    return climber.client.post(DUELS, {"warrior": climber.career.pk, **fields})


def apply(climber, campaign):
    return climber.client.post("/arena/apply/", {"warrior": climber.career.pk, "campaign": campaign.pk})


def test_the_board_goes_by_rung_and_then_by_bouts(ana, ben, dice):
    ana.give_up().next()
    ana.win(dice)
    ben.win(dice)
    Climber().begin()
    assert list(board()) == [ben.career, ana.career]
    ana.next(do="fight")
    ana.win(dice)
    assert [(one.pk, one.rung, one.bouts) for one in board()] == [
        (ana.career.pk, 2, 3),
        (ben.career.pk, 1, 1),
    ]
    assert (place_of(ana.career), place_of(ben.career)) == (1, 2)
    page = ben.read("/arena/board/")
    assert page.index(ana.warrior.name) < page.index(ben.warrior.name)


def test_an_open_challenge_is_taken_by_the_next_and_leaves_only_a_record(ana, ben):
    left = duel(ana.give_up())
    assert duel(ana).url == left.url
    assert ana.warrior.name in ben.give_up().read(DUELS)
    assert duel(ben).url == left.url
    assert (ana.fight.status, ana.next().url) == ("live", left.url)
    first, second = (ana, ben) if ana.fight.waits_for == ana.user else (ben, ana)
    first.decide()
    assert told(second.user)
    second.give_up()
    assert (ana.fight.status, first.warrior.wins, first.warrior.weeks, first.career.rung) == (
        "closed",
        1,
        1,
        0,
    )


def test_a_challenger_who_is_in_a_bout_is_passed_over(ana, ben):
    left = duel(ana.give_up())
    ana.next()
    assert duel(ben.give_up()).url != left.url


def test_a_challenge_by_name_is_accepted_on_its_page(ana, ben):
    address = duel(ana.give_up(), rival=ben.give_up().career.pk).url
    assert len(told(ben.user)) == 1
    ben.client.post(f"{address}accept/", ben.form("accept", address))
    assert ana.fight.status == "live"


def test_nobody_can_be_flooded_with_challenges(ana, ben, dice):
    duel(ana.give_up(), rival=ben.career.pk)
    call_off(user=ben.user, fight=ana.fight)
    assert "Give it a day" in words(duel(ana, rival=ben.career.pk))
    answers = [duel(Climber().begin().give_up(), rival=ben.career.pk) for _ in range(4)]
    assert [one.status_code for one in answers] == [302, 302, 302, 422]


def test_the_house_and_ones_own_cannot_be_challenged(ana):
    for rival in (Warrior.objects.get(house=True).pk, ana.give_up().career.pk, "x"):
        assert duel(ana, rival=rival).status_code == 422
    assert Fight.objects.count() == 1


def test_strangers_cannot_talk_in_a_bout_and_mentions_call_nobody(ana, ben):
    address = ana.fight.get_absolute_url()
    assert 'id="aside"' not in ben.read(address)
    assert ben.client.post(f"{address}aside/", {"text": "Boo"}).status_code == 403
    ana.decide(text="Watch this, @ben")
    assert "keeps no secrets" in words(ana.decide(text="[private=ben]Psst[/private]"))
    assert not Notice.objects.exists()


def test_the_arena_is_in_no_list_and_has_no_page_that_lists_everyone(ana):
    arena = ana.warrior.campaign
    assert arena.get_absolute_url() == ana.client.get(f"/campaigns/{arena.pk}/").url == "/arena/"
    assert ">Arena</a></h" not in ana.read(reverse("directory"))
    assert ana.client.get("/").context["campaigns"] == []
    routes = get_resolver().reverse_dict
    names = [name for name in routes if isinstance(name, str) and routes[name][0][0][1] == ["campaign_id"]]
    shown = {name for name in names if ana.client.get(reverse(name, args=[arena.pk])).status_code == 200}
    assert len(names) > 30
    assert shown == {"rulebook", "armoury", "export_weapons", "stunts"}


def test_home_and_the_front_page_offer_it(client, dice):
    assert 'next=/arena/">Enter the arena' in words(client.get("/"))
    ana = Climber()
    assert "Roll a warrior of your own" in ana.read("/")
    assert "Vesna the Gale" in ana.begin().win(dice).read("/")


def test_the_operator_turns_it_off_and_a_bout_can_still_be_finished(ana, client, settings):
    form = ana.form()
    settings.ARENA = False
    for path in ("/arena/", "/arena/board/", DUELS, "/arena/apply/"):
        assert ana.client.get(path).status_code == 404
    assert ana.client.post("/arena/", form).status_code == 404
    assert ana.give_up().fight.status == "closed"
    assert "/arena/" not in words(client.get("/")) + ana.read("/")


def test_a_member_applies_with_a_copy_that_waits_for_the_referee(ana, dice):
    campaign = CampaignFactory(approves_rolled=True)
    referee = member(campaign, Role.REFEREE)
    campaign.members.create(user=ana.user, role=Role.PLAYER)
    ana.win(dice).warrior.injuries.create(location="head", kind="other", characteristic="per", points=2)
    apply(ana, campaign)
    copy, original = campaign.warriors.get(), sheet_of(ana.warrior)
    assert (copy.status, copy.origin, copy.wins, copy.main.campaign) == ("submitted", "arena", 0, campaign)
    copied = sheet_of(copy)
    assert (copied.attack, copied.characteristics["per"], copied.loadout) == (61, 10, original.loadout)
    assert "is in that campaign already" in words(apply(ana, campaign))
    approve(user=referee, warrior=copy)
    assert "Copied from a sheet in the open arena." in ana.read(copy.get_absolute_url())


@pytest.mark.parametrize("accept", [True, False])
def test_a_strangers_copy_follows_the_answer_to_the_request(dice, client, accept):
    ana, campaign = Climber().begin("martial"), martial_campaign()
    referee = member(campaign, Role.REFEREE)
    apply(ana, campaign)
    client.force_login(referee)
    assert ana.warrior.get_absolute_url() in words(client.get("/desk/"))
    answer_request(user=referee, campaign=campaign, request_id=campaign.join_requests.get().pk, accept=accept)
    copies = [(one.status, one.styles.get().key) for one in campaign.warriors.all()]
    assert copies == [("submitted", "tiger")] * accept
    assert Application.objects.count() == accept
    assert ("See the original" in words(client.get("/desk/"))) == accept


def test_a_copy_leaves_behind_what_the_campaign_lacks(dice):
    ana, campaign = Climber().begin("martial"), CampaignFactory(admits_players=True)
    campaign.armours.filter(key="hard_leather").update(retired=True)
    apply(ana, campaign)
    copy = campaign.warriors.get()
    assert (copy.status, copy.armour, copy.skill_gains) == ("submitted", None, {})


def test_joining_a_campaign_and_making_a_warrior_offer_the_arenas(ana):
    campaign, offer = CampaignFactory(), f"Bring a copy of {ana.warrior} from the arena"
    assert offer in ana.read(f"/campaigns/{campaign.pk}/join/")
    campaign.members.create(user=ana.user, role=Role.PLAYER)
    assert offer in ana.read(f"/campaigns/{campaign.pk}/warriors/new/")
    apply(ana, campaign)
    assert offer not in ana.read(f"/campaigns/{campaign.pk}/warriors/new/")


def test_a_private_campaign_takes_no_application(ana):
    campaign = CampaignFactory(public=False, name="Hush")
    refused = apply(ana, campaign)
    assert refused.status_code == 422
    assert "Hush" not in words(refused)


def test_erasing_the_only_player_leaves_the_arena_open_and_nothing_of_hers(ana, dice):
    ana.win(dice).next(do="fight")
    assert data_of(ana.user)["arena_careers"][0]["rung"] == 1
    delete_account(user=ana.user, password=PASSWORD)
    assert [
        rows.count() for rows in (Fight.objects, Career.objects, Warrior.objects.filter(house=False))
    ] == [0] * 3
    assert not Campaign.objects.get(arena=True).archived
    assert Climber().begin().fight.status == "live"


def test_erasure_keeps_a_duel_that_another_player_shares(ana, ben, dice):
    duel(ana.win(dice))
    address, sheet = duel(ben.give_up()).url, ana.warrior.get_absolute_url()
    delete_account(user=ana.user, password=PASSWORD)
    assert (ben.fight.status, ben.warrior.wins, list(board())) == ("closed", 1, [])
    assert ben.client.get(address).status_code == ben.client.get(sheet).status_code == 200


def test_a_ban_ends_the_bout_and_clears_the_board(ana, dice):
    ana.win(dice).next(do="fight")
    ban(person=ana.user)
    assert (ana.fight.status, ana.warrior.status, list(board())) == ("closed", "retired", [])


def test_home_tells_a_copy_from_its_original(ana):
    campaign = CampaignFactory(name="The Pass")
    campaign.members.create(user=ana.user, role=Role.PLAYER)
    apply(ana, campaign)
    cards = BeautifulSoup(ana.read("/"), "html.parser").select(".warrior-card h3 + p .muted")
    assert [card.text for card in cards] == ["In the arena", "The Pass"]
