"""Prizes: a referee's, a tournament's and a season's."""

import pytest
from django.core.exceptions import PermissionDenied, ValidationError
from django.urls import reverse

from campaigns.notices.models import Kind
from combat.challenges.services.duels import accept, challenge
from combat.challenges.services.places import Candidate
from combat.engine.state import Terms
from combat.refereeing.services.annulment import annul, check_annullable
from combat.standings.services import close_season, promise_season_prize
from combat.tournaments import services as tournaments
from combat.tournaments.progress import advance_all
from tests.campaigns.scenes.tavern import Tavern
from tests.combat.duels import Forms
from tests.combat.standings.finished_fights import beat, finish
from tests.notices import told
from warriors.creation.forms import KitForm
from warriors.house import services as house
from warriors.models import Armour, Weapon
from warriors.prizes.services import NewItem, award, award_title, withdraw
from warriors.rules.words import Words
from warriors.sheets.selectors.numbers import Kit, check_kit

BOLD = Words("The Bold", "El Audaz")
SWORD = NewItem(Weapon, {"name_en": "Dawn", "damage": "1d8+2", "kind": "edged"})
MAIL = NewItem(Armour, {"name_en": "Gilded mail", "weight": "light", "points": 3})


@pytest.fixture
def league(db):
    return Tavern()


def titles(league, warrior):
    return [one.text for one in league.read(None, warrior.get_absolute_url()).select("h1 ~ .title-won")]


def chronicle(league):
    page = league.read(None, reverse("chronicle", args=[league.campaign.pk]))
    return [one.text for one in page.select(".of-prize a")]


def carry(warrior, weapon):
    warrior.refresh_from_db()
    warrior.main = weapon
    warrior.save()


def test_a_title_is_by_the_name_and_in_the_chronicle(league):
    address = reverse("award_prize", args=[league.red.pk])
    replies = [
        league.send(league.referee, address, name_en="The Bold", reason="For nerve") for _tab in range(2)
    ]
    assert [reply.status_code for reply in replies] == [302, 422]
    assert (titles(league, league.red), chronicle(league)) == (["The Bold"], ["Aulus wins a prize: The Bold"])
    assert told(league.ana, Kind.PRIZE) == ["Aulus wins a prize: The Bold"]
    with pytest.raises(PermissionDenied):
        award(user=league.ana, warrior=league.red, what=BOLD)


def test_the_site_gives_a_title_once_with_no_referee(league):
    assert award_title(warrior=league.red, title=BOLD) == award_title(warrior=league.red, title=BOLD)
    assert told(league.ana, Kind.PRIZE, language="es") == ["Aulus gana un premio: El Audaz"]


def test_a_weapon_starts_from_the_numbers_of_a_common_one(league):
    address = f"{reverse('award_prize', args=[league.red.pk])}?kind=weapon&like={league.red.off_id}"
    action, fields = Forms(league.browser(league.referee).get(address)).found["prize-weapon"]
    league.send(league.referee, action, **fields | {"name_es": "Égida"})
    shield = league.red.prizes.get().weapon
    assert (shield.kind, shield.defence, shield.winner) == ("shield", league.red.off.defence, league.red)
    assert "Only for Aulus" in league.read(None, reverse("armoury", args=[league.campaign.pk])).text


@pytest.mark.parametrize(("what", "slot"), [(SWORD, "main"), (MAIL, "armour")])
def test_only_its_winner_is_offered_an_item_or_may_carry_it(league, what, slot):
    item = award(user=league.referee, warrior=league.red, what=what).item
    offered = [item in KitForm(warrior=one).fields[slot].queryset for one in (league.red, league.blue)]
    assert offered == [True, False]
    kit = Kit(**{slot: item})
    challenge(user=league.ana, entry=Candidate(league.red, kit), rival=league.green, terms=Terms())
    with pytest.raises(ValidationError, match="only its winner"):
        challenge(user=league.ben, entry=Candidate(league.blue, kit), rival=league.green, terms=Terms())


def test_a_prize_is_not_doubled_by_a_second_hand_or_a_copy(league):
    sword = award(user=league.referee, warrior=league.red, what=SWORD).item
    with pytest.raises(ValidationError, match="only one"):
        check_kit(league.red, Kit(sword, sword))
    carry(league.red, sword)
    assert house.copy(user=league.referee, original=league.red).main is None


def test_a_prize_taken_back_in_mid_fight_leaves_the_sheet_and_not_the_fight(league):
    prize = award(user=league.referee, warrior=league.red, what=SWORD)
    carry(league.red, prize.item)
    league.start()
    withdraw(user=league.referee, prize=prize)
    assert league.state.fighters[0].sheet.loadout.main.name.en == "Dawn"
    finish(league)
    league.red.refresh_from_db()
    assert (league.red.main, chronicle(league)) == (None, [])
    assert told(league.ana, Kind.PRIZE, Kind.PRIZE_LOST) == ["Aulus loses a prize: Dawn"]


def test_annulling_a_fight_takes_back_the_prizes_for_it(league):
    fight = beat(league, league.red, league.blue)
    award(user=league.referee, warrior=league.red, what=Words("The Fair", ""))
    award(user=league.referee, warrior=league.red, what=BOLD, fight_id=fight.pk)
    carry(league.red, award(user=league.referee, warrior=league.red, what=SWORD, fight_id=fight.pk).item)
    annul(user=league.referee, fight=fight, reason="Rigged")
    league.red.refresh_from_db()
    assert (titles(league, league.red), league.red.main) == (["The Fair"], None)
    assert not Weapon.objects.filter(is_prize=True).exists()


def cup(league):
    options = {"name": "Cup", "format": "knockout", "seeding": "hand", "terms": Terms()}
    tournament = tournaments.announce(user=league.referee, campaign=league.campaign, **options)
    for what in (BOLD, SWORD):
        tournaments.promise_prize(user=league.referee, tournament=tournament, what=what)
    return tournament


def test_a_tournament_gives_its_prizes_and_annulment_promises_them_again(league):
    tournament, pair = cup(league), (league.red, league.blue)
    assert "Dawn" in league.read(None, tournament.get_absolute_url()).select_one(".promised").text
    for warrior in pair:
        tournaments.sign_up(user=warrior.owner, tournament=tournament, warrior=warrior)
    tournaments.start(user=league.referee, tournament=tournament, order=[one.pk for one in pair])
    league.fight = final = tournament.matches.get().fight
    for warrior in pair:
        accept(user=warrior.owner, fight=final, entry=Candidate(warrior))
    finish(league)
    advance_all(campaign=league.campaign)
    check_annullable(fight=final)
    assert [str(one) for one in league.red.prizes.all()] == ["The Bold", "Dawn"]
    carry(league.red, league.red.prizes.last().item)
    annul(user=league.referee, fight=final, reason="Rigged")
    league.red.refresh_from_db()
    assert (titles(league, league.red), league.red.main, chronicle(league)) == ([], None, [])
    advance_all(campaign=league.campaign)
    match = tournament.matches.get()
    tournaments.award(user=league.referee, tournament=tournament, match=match.pk, winner=2, reason="Cheated")
    assert titles(league, league.blue) == ["The Bold"]
    assert Weapon.objects.get(is_prize=True).winner == league.blue


def test_a_cancelled_tournament_leaves_no_prize(league):
    tournaments.cancel(user=league.referee, tournament=cup(league), reason="Rain")
    assert not league.campaign.prizes.exists()
    assert not Weapon.objects.filter(is_prize=True).exists()


def test_a_season_gives_its_prize_when_it_is_closed(league):
    promise_season_prize(user=league.referee, campaign=league.campaign, what=BOLD)
    beat(league, league.red, league.blue)
    assert titles(league, league.red) == []
    season = close_season(user=league.referee, campaign=league.campaign, number=1)
    assert titles(league, league.red) == ["The Bold"]
    assert "The Bold" in league.read(None, season.get_absolute_url()).select_one(".promised").text
    assert not league.read(None, reverse("standings", args=[league.campaign.pk])).select(".promised")
