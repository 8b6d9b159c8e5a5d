import pytest
from django.core.exceptions import ValidationError
from django.urls import reverse

from campaigns.models import Role
from tests.factories import WarriorFactory, member
from warriors.creation.services.outfitting import equip
from warriors.fighting.services import FightOutcome, engage, record_fight
from warriors.models import Warrior, Weapon
from warriors.rules.body import Injury
from warriors.rules.experience import Trial
from warriors.sheets.selectors.numbers import Kit, injuries_of, sheet_of

pytestmark = pytest.mark.django_db

BROKEN_ARM = ("", Injury("left_arm", "broken", "str", 2, weeks=2))
GAINS = ((Trial("dex", 12, 20), 15, 1), (Trial("attack", 60, 100, 6), 88, 4), (Trial("con", 12, 20), 3, 0))


def settle(warrior, fight=1, result="win", **aftermath):
    aftermath = FightOutcome(result, "Bruno", **aftermath)
    record_fight(warrior=warrior, aftermath=aftermath, fight_id=fight)
    return Warrior.objects.get(pk=warrior.pk)


def test_a_warrior_is_in_one_fight_at_a_time():
    warrior = WarriorFactory()
    stale = Warrior.objects.get()
    engage(warriors=[warrior])
    with pytest.raises(ValidationError, match="is in a fight"):
        engage(warriors=[stale])
    assert not settle(warrior).engaged


def test_gains_carry_through_to_the_skills_and_are_written_once():
    warrior = WarriorFactory()
    for _ in range(2):
        warrior = settle(warrior, experience=GAINS, week=True, kills=1)
    sheet = sheet_of(warrior)
    assert (sheet.characteristics["dex"], sheet.attack, sheet.defence) == (13, 65, 51)
    assert (warrior.wins, warrior.kills, warrior.weeks) == (1, 1, 1)


def test_a_fights_week_advances_only_older_injuries():
    warrior = settle(WarriorFactory(), injuries=(BROKEN_ARM,), week=True)
    assert (warrior.injuries.get().weeks, sheet_of(warrior).attack) == (2, 58)
    warrior = settle(settle(warrior, 2, week=True), 3, week=True)
    assert (injuries_of(warrior), sheet_of(warrior).attack) == ([], 60)


def test_a_useless_arm_puts_down_what_it_held():
    warrior = WarriorFactory()
    equip(user=warrior.owner, warrior=warrior, kit=Kit(Weapon.objects.get(key="halberd")))
    assert settle(warrior, injuries=(BROKEN_ARM,)).main is None


def test_a_friendly_leaves_only_its_result():
    marks = {"died": True, "injuries": (BROKEN_ARM,), "experience": GAINS, "week": True, "kills": 1}
    warrior = settle(WarriorFactory(), result="loss", friendly=True, **marks)
    assert (warrior.status, warrior.losses, warrior.kills, warrior.weeks) == ("active", 1, 0, 0)
    assert sheet_of(warrior) == sheet_of(WarriorFactory())


def test_the_dead_keep_their_sheet_and_cannot_fight(client):
    warrior = settle(WarriorFactory(), result="loss", died=True, week=True)
    assert '<a href="/fights/1/">Died on the sand.</a>' in client.get(warrior.get_absolute_url()).text
    assert "The fallen" in client.get(reverse("roster", args=[warrior.campaign_id])).text
    with pytest.raises(ValidationError, match="not an active warrior"):
        engage(warriors=[warrior])


def test_the_history_tells_each_change(client):
    page = client.get(settle(WarriorFactory(), injuries=(BROKEN_ARM,), experience=GAINS).get_absolute_url())
    assert [entry.sentence for entry in page.context["timeline"]] == [
        "Experience: +1 DEX, +4 Attack.",
        "Injury: Fracture (left arm).",
        "Victory over Bruno.",
    ]
    assert 'class="part broken"' in page.text


def test_rest_mends_what_can_mend_and_skips_whoever_is_fighting(client):
    warrior = settle(WarriorFactory(), injuries=(BROKEN_ARM, ("", Injury("right_leg", "severed"))))
    campaign = warrior.campaign
    busy, other = WarriorFactory(campaign=campaign, engaged=True), WarriorFactory(campaign=campaign)
    url = reverse("grant_rest", args=[campaign.pk])
    client.force_login(warrior.owner)
    assert client.post(url, {"weeks": 1}).status_code == 403
    client.force_login(member(campaign, Role.REFEREE))
    client.post(url, {"weeks": 1})
    client.post(url, {"weeks": 3, "warrior": warrior.pk})
    assert client.post(url, {"weeks": 1, "warrior": busy.pk}).status_code == 422
    assert dict(Warrior.objects.values_list("pk", "weeks")) == {warrior.pk: 4, busy.pk: 0, other.pk: 1}
    assert [injury.kind for injury in injuries_of(warrior)] == ["severed"]
