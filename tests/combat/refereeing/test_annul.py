import pytest
from django.core.exceptions import ValidationError

from combat.engine.effects import Effect
from combat.refereeing.services.annulment import annul
from combat.standings.services import close_season
from palestra.accounts.services import delete_account
from tests.combat.duels import HIT, Duel, script_dice, words
from tests.combat.standings.finished_fights import answer_by_default, beat, begin, finish, kill, sheets
from tests.factories import PASSWORD
from warriors.creation.services.outfitting import equip
from warriors.downtime.services.rest import grant_rest
from warriors.models import Change, Warrior
from warriors.rules.body import Injury
from warriors.sheets.selectors.numbers import Kit

pytestmark = pytest.mark.django_db


@pytest.fixture
def duel(monkeypatch):
    duel = Duel()
    duel.faces = script_dice(monkeypatch)
    return duel


def strike(duel, fight):
    annul(user=duel.referee, fight=fight, reason="Loaded dice")


def bruise(warrior, weeks):
    return warrior.injuries.create(
        location="chest", kind="other", characteristic="con", points=1, weeks=weeks
    )


def test_the_sheets_after_are_the_sheets_before(duel):
    for weeks in (0, 1, 3, None):
        bruise(duel.blue, weeks)
    before = sheets(duel)
    duel.faces |= {"attack": [HIT], "experience": [100, 3] * 4}
    begin(duel, duel.red, duel.blue)
    while duel.state.round < 2:
        answer_by_default(duel)
    duel.impose(Effect("injury", on=1, injury=Injury("left_arm", "severed")))
    fight = finish(duel)
    left = Change.objects.filter(fight_id=fight.pk)
    assert {"fought", "injured", "mended", "put_down", "experience"} <= {row.kind for row in left}
    assert any(trial["gain"] for row in left.filter(kind="experience") for trial in row.data["trials"])
    assert duel.post(duel.referee, "annul/", reason="Loaded dice").status_code == 302
    assert sheets(duel) == before
    assert duel.now.status == "annulled"
    thread = words(duel.get(None))
    assert all(text in thread for text in ("Loaded dice", "counts for nothing", fight.seed))
    for warrior in (duel.red, duel.blue):
        assert "Loaded dice" in words(duel.get(None, warrior.get_absolute_url()))


def test_the_dead_rise(duel):
    before = sheets(duel)
    fight = kill(duel, duel.red, duel.blue)
    duel.post(duel.ben, f"/warriors/{duel.blue.pk}/epitaph/", text="Too soon")
    assert Warrior.objects.get(status="dead").epitaph == "Too soon"
    strike(duel, fight)
    assert sheets(duel) == before
    chronicle = words(duel.get(None, f"/campaigns/{duel.campaign.pk}/chronicle/"))
    assert "Annulled" in chronicle
    assert "Brennus dies" not in chronicle


def test_one_whose_player_has_left_rises_retired(duel):
    fight = kill(duel, duel.red, duel.blue)
    duel.campaign.members.filter(user=duel.ben).delete()
    strike(duel, fight)
    assert Warrior.objects.get(pk=duel.blue.pk).status == "retired"


def test_fights_are_annulled_latest_first(duel):
    before = sheets(duel)
    first, second = beat(duel, duel.red, duel.blue), beat(duel, duel.blue, duel.red, friendly=True)
    with pytest.raises(ValidationError, match="has fought since"):
        strike(duel, first)
    strike(duel, second)
    strike(duel, first)
    assert sheets(duel) == before


def test_rest_granted_since_still_counts(duel):
    hurt = bruise(duel.red, 3)
    fight = beat(duel, duel.red, duel.blue)
    grant_rest(user=duel.referee, campaign=duel.campaign, weeks=2)
    strike(duel, fight)
    hurt.refresh_from_db()
    assert (hurt.weeks, Warrior.objects.get(pk=duel.red.pk).weeks) == (1, 2)


OBSTACLES = {
    "is in a fight": lambda duel: begin(duel, duel.blue, duel.warrior("Cato")),
    "already spent the week": lambda duel: Warrior.objects.filter(pk=duel.blue.pk).update(weeks_spent=1),
    "has changed the sheet": lambda duel: duel.blue.history.create(kind=Change.Kind.AMENDED),
    "season is closed": lambda duel: close_season(user=duel.referee, campaign=duel.campaign, number=1),
    "already annulled": lambda duel: strike(duel, duel.fight),
}


@pytest.mark.parametrize("why", OBSTACLES)
def test_what_cannot_be_exact_is_refused_whole(duel, why):
    fight = beat(duel, duel.red, duel.blue)
    OBSTACLES[why](duel)
    before, path = (sheets(duel), fight.posts.count()), f"/fights/{fight.pk}/annul/"
    assert why in words(duel.get(duel.referee, path))
    refused = duel.post(duel.referee, path, reason="My long reason")
    assert refused.status_code == 422
    assert why in words(refused)
    assert "My long reason" in words(refused)
    assert (sheets(duel), fight.posts.count()) == before


def test_it_takes_a_referee_a_reason_and_a_closed_fight(duel):
    begin(duel, duel.red, duel.blue)
    assert "Only a closed fight" in words(duel.post(duel.referee, "annul/", reason="No"))
    finish(duel)
    assert duel.post(duel.ben, "annul/", reason="I lost").status_code == 403
    assert duel.post(duel.referee, "annul/", reason=" ").status_code == 422
    assert duel.now.status == "closed"


def test_one_whose_player_deleted_the_account_rises_retired(duel):
    fight = kill(duel, duel.red, duel.blue)
    delete_account(user=duel.ben, password=PASSWORD)
    strike(duel, fight)
    assert Warrior.objects.get(pk=duel.blue.pk).status == "retired"


def hands(warrior):
    warrior.refresh_from_db()
    return [weapon and weapon.key for weapon in (warrior.main, warrior.off)]


def take_up(warrior, main=None, off=None):
    weapons = {weapon.key: weapon for weapon in warrior.campaign.weapons.all()}
    kit = Kit(weapons.get(main), weapons.get(off), warrior.campaign.armours.get(key="padding"))
    equip(user=warrior.owner, warrior=warrior, kit=kit)


@pytest.mark.parametrize(
    ("arm", "chosen_since", "expected"),
    [
        ("right_arm", (None, "buckler"), ["gladius", "buckler"]),
        ("right_arm", (None, None), ["gladius", None]),
        ("right_arm", (None, "gladius"), [None, "gladius"]),
        ("left_arm", ("dagger", None), ["dagger", "buckler"]),
    ],
)
def test_what_was_put_down_comes_back_beside_what_was_chosen_since(duel, arm, chosen_since, expected):
    begin(duel, duel.red, duel.blue)
    duel.impose(Effect("injury", on=1, injury=Injury(arm, "broken", weeks=4)))
    fight = finish(duel)
    take_up(duel.blue, *chosen_since)
    strike(duel, fight)
    assert hands(duel.blue) == expected
    assert duel.blue.armour.key == "padding"


def test_an_arm_that_is_broken_again_puts_its_shield_down(duel):
    take_up(duel.red, "gladius")
    duel.red.injuries.create(location="left_arm", kind="broken", weeks=1)
    fight = beat(duel, duel.red, duel.blue)
    take_up(duel.red, "gladius", "buckler")
    strike(duel, fight)
    assert hands(duel.red) == ["gladius", None]
