from datetime import timedelta

import pytest

from campaigns.models import Role
from combat.models.simulations import Simulation
from combat.simulator import services as simulator_services
from combat.simulator.selectors import Rate, report_of
from combat.stunts.services import seed_book
from tests.factories import WarriorFactory, member

pytestmark = pytest.mark.django_db


@pytest.fixture
def warrior(client):
    warrior = WarriorFactory(name="Íñigo")
    client.force_login(warrior.owner)
    return warrior


def ask(client, warrior, **changes):
    fields = {
        "first-warrior": warrior.pk,
        "second-warrior": warrior.pk,
        "first_blood": "no",
        "round_limit": 10,
    }
    return client.post(f"/campaigns/{warrior.campaign_id}/simulator/", fields | {"fights": 200} | changes)


def test_a_fist_never_beats_plate_and_the_page_follows_the_worker(client, warrior):
    plate = warrior.campaign.armours.get(key="plate")
    halberd = warrior.campaign.weapons.get(key="halberd")
    address = ask(client, warrior, **{"first-armour": plate.pk, "first-main": halberd.pk}).url
    assert client.get(address + "?seen=0", headers={"HX-Request": "true"}).status_code == 204

    while not Simulation.objects.get().finished:
        simulator_services.run_simulations()

    found = report_of(Simulation.objects.get())
    armed, bare = found.corners
    assert (bare.wins.value, armed.deaths.value) == (0, 0)
    assert armed.wins.value + found.draws.value == 100
    assert 0 < bare.deaths.value <= armed.wins.value
    assert sum(bar.fights for bar in found.bars) == 200
    page = client.get(address + "?seen=0", headers={"HX-Request": "true"}).text
    assert "200 of 200" in page
    assert "hx-get" not in page


def test_two_workers_on_one_batch_count_it_once(client, warrior):
    ask(client, warrior)
    for copy in (Simulation.objects.get(), Simulation.objects.get()):
        simulator_services._fight_a_batch(copy)
    assert sum(Simulation.objects.get().lengths.values()) == Simulation.objects.get().fought == 100


def test_one_that_cannot_be_fought_holds_up_no_other(client, warrior, caplog):
    ask(client, warrior)
    Simulation.objects.update(setup="{}")
    ask(client, warrior)
    while Simulation.objects.filter(finished=False).exists():
        simulator_services.run_simulations()
    assert list(Simulation.objects.order_by("pk").values_list("fought", flat=True)) == [0, 200]
    assert "cannot go on" in caplog.text


@pytest.mark.parametrize(("count", "trials", "low", "high"), [(50, 100, 40.38, 59.62), (0, 200, 0, 1.88)])
def test_the_interval_is_wilsons(count, trials, low, high):
    rate = Rate.of(count, trials)
    assert (rate.low, rate.high) == pytest.approx((low, high), abs=0.01)


def test_a_repeated_form_is_one_simulation_and_a_third_must_wait(client, warrior):
    assert ask(client, warrior).url == ask(client, warrior).url
    ask(client, warrior, round_limit=11)
    assert "Wait until one" in ask(client, warrior, round_limit=12).text
    assert Simulation.objects.count() == 2


def test_the_daily_limit_lifts_after_a_day(client, warrior):
    for _ in range(30):
        ask(client, warrior)
        Simulation.objects.update(finished=True)
    assert "30 simulations a day" in ask(client, warrior).text
    Simulation.objects.update(created=Simulation.objects.last().created - timedelta(days=1))
    assert ask(client, warrior).status_code == 302


def test_an_impossible_loadout_or_a_foreign_warrior_is_refused(client, warrior):
    weapons = {weapon.key: weapon.pk for weapon in warrior.campaign.weapons.all()}
    both = {"first-main": weapons["halberd"], "first-off": weapons["dagger"]}
    assert "takes both hands" in ask(client, warrior, **both).text
    assert ask(client, warrior, **{"second-warrior": WarriorFactory().pk}).status_code == 422
    assert not Simulation.objects.exists()


def test_nobody_else_sees_it(client, warrior):
    address = ask(client, warrior).url
    client.force_login(member(warrior.campaign, Role.REFEREE))
    assert client.get(address).status_code == 404


def test_the_campaign_and_a_sheet_lead_here_and_the_sheets_warrior_takes_the_first_corner(client, warrior):
    rival = WarriorFactory(campaign=warrior.campaign, name="Zoe")
    simulator = f"/campaigns/{warrior.campaign_id}/simulator/"
    assert f'href="{simulator}"' in client.get(warrior.campaign.get_absolute_url()).text
    for first, second in ((warrior, rival), (rival, warrior)):
        address = f"{simulator}?warrior={first.pk}"
        assert f'href="{address}"' in client.get(first.get_absolute_url()).text
        corners = client.get(address).context["corners"]
        assert [corner["warrior"].value() for corner in corners] == [first.pk, second.pk]


def test_each_corner_plays_in_its_own_way(client, warrior):
    """Twins, of whom one only ever uses a stunt that deals no blow."""
    warrior.campaign.stunts.create(key="tickle", name_en="Tickle", harmless=True)
    address = ask(client, warrior, **{"first-plays": "tickle", "second-plays": "best"}).url
    while not Simulation.objects.get().finished:
        simulator_services.run_simulations()

    tickler, master = report_of(Simulation.objects.get()).corners
    assert tickler.wins.value == 0 < master.wins.value
    assert "Tickle, every turn" in client.get(address, headers={"Accept-Language": "en"}).text


def test_another_way_of_fighting_is_another_simulation_and_a_retired_stunt_is_none(client, warrior):
    seed_book(campaign=warrior.campaign)
    warrior.campaign.stunts.filter(key="feint").update(retired=True)
    assert ask(client, warrior, **{"first-plays": "feint"}).status_code == 422
    assert ask(client, warrior).url != ask(client, warrior, **{"first-plays": "wary"}).url
