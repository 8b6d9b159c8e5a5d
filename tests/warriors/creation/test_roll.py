import pytest
from django.core.exceptions import PermissionDenied, ValidationError
from django.urls import reverse

from campaigns.models import Member, Role
from tests.factories import CampaignFactory, member
from warriors.creation.services.approval import approve, submit
from warriors.creation.services.outfitting import set_name_and_description
from warriors.creation.services.rolling import reroll, retire, retire_all, roll_warrior
from warriors.fighting.services import FightOutcome, record_fight
from warriors.models import Warrior
from warriors.sheets.selectors.numbers import sheet_of
from warriors.sheets.selectors.rosters import allowance

pytestmark = pytest.mark.django_db


@pytest.fixture
def campaign():
    return CampaignFactory(max_living_warriors=1, max_rerolls=1)


@pytest.fixture
def player(campaign, client):
    user = member(campaign)
    client.force_login(user)
    return user


def approved(warrior):
    set_name_and_description(user=warrior.owner, warrior=warrior, name="Ana")
    submit(user=warrior.owner, warrior=warrior)
    approve(user=member(warrior.campaign, Role.REFEREE), warrior=warrior)
    return warrior


def test_the_sheet_is_what_the_dice_showed(campaign, player, client, monkeypatch):
    monkeypatch.setattr("warriors.creation.services.rolling.randbelow", lambda sides: 3)
    response = client.post(reverse("new_warrior", args=[campaign.pk]), follow=True)
    sheet = sheet_of(Warrior.objects.get())
    assert (sheet.characteristics["str"], sheet.characteristics["siz"]) == (12, 14)
    assert (sheet.attack, sheet.defence) == (12 + 12 + 20, 12 + 12 + 16)
    assert response.text.count("<span>4</span>") == 5 * 3 + 2 * 2 + 5 + 4


def test_it_rolls_the_campaigns_own_dice(campaign, player):
    campaign.house_rules["creation_dice"] |= {"str": "1d1+17", "app": "1d1-5"}
    campaign.save()
    own = roll_warrior(user=player, campaign=campaign).characteristics
    assert (own["str"], own["app"]) == (18, 1)


def test_a_draft_takes_a_living_warriors_place(campaign, player, client):
    for _ in range(2):
        response = client.post(reverse("new_warrior", args=[campaign.pk]), follow=True)
    assert Warrior.objects.count() == 1
    assert "as many living warriors" in response.text
    assert roll_warrior(user=member(campaign), campaign=campaign).living


def test_a_repeated_reroll_rolls_once_and_the_old_roll_stays_on_show(campaign, player, client):
    first = roll_warrior(user=player, campaign=campaign)
    for _ in range(2):
        client.post(reverse("reroll", args=[first.pk]))
    old, new = Warrior.objects.order_by("pk")
    assert (old.status, new.status) == ("discarded", "draft")
    client.logout()
    assert f'href="{old.get_absolute_url()}"' in client.get(new.get_absolute_url()).text
    assert "creation-roll" in client.get(old.get_absolute_url()).text


@pytest.mark.parametrize("give_up", [reroll, retire])
def test_with_no_rerolls_left_a_roll_must_be_kept(campaign, player, give_up):
    second = reroll(user=player, warrior=roll_warrior(user=player, campaign=campaign))
    with pytest.raises(ValidationError, match="no rerolls left"):
        give_up(user=player, warrior=second)


def test_retiring_costs_a_reroll_only_before_the_first_fight(campaign, player):
    retire(user=player, warrior=approved(roll_warrior(user=player, campaign=campaign)))
    assert allowance(campaign, player.pk).rerolls == 1
    veteran = approved(roll_warrior(user=player, campaign=campaign))
    record_fight(warrior=veteran, aftermath=FightOutcome("loss", "Bruno"), fight_id=1)
    retire(user=player, warrior=veteran)
    assert roll_warrior(user=player, campaign=campaign).living


def test_an_approved_warrior_cannot_be_rerolled(campaign, player):
    warrior = approved(roll_warrior(user=player, campaign=campaign))
    with pytest.raises(ValidationError):
        reroll(user=player, warrior=warrior)
    assert Warrior.objects.get().status == "active"


def test_leaving_and_coming_back_gives_no_fresh_rolls(campaign, player):
    reroll(user=player, warrior=roll_warrior(user=player, campaign=campaign))
    retire_all(campaign=campaign, owner=player)
    Member.objects.filter(user=player).delete()
    Member.objects.create(campaign=campaign, user=player, role=Role.PLAYER)
    with pytest.raises(ValidationError, match="more rolls"):
        roll_warrior(user=player, campaign=campaign)


def test_a_spectator_cannot_roll(campaign):
    with pytest.raises(PermissionDenied):
        roll_warrior(user=member(campaign, Role.SPECTATOR), campaign=campaign)
