"""The first release named a fight and its posts by address. Its rows and its callers still work."""

from importlib import import_module

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from campaigns.accounts.models import User
from campaigns.models import Campaign
from tests.databases import name_in, scratch_database
from warriors.models import Change, Warrior
from warriors.rules.body import Injury

FIGHT = "/fights/12/"
POST = "/fights/12/?post=7#post-7"
NUMBERS = dict.fromkeys(("str", "con", "siz", "dex", "int", "per", "app"), 12)
SHEET = {"characteristics": NUMBERS, "attack_training": 20, "defence_training": 20, "status": "active"}


@pytest.fixture
def warrior(db):
    return Warrior.objects.create(campaign=Campaign.objects.create(name="The Pit"), name="Ana", **SHEET)


def test_a_released_caller_settles_reads_and_reverses_a_fight(warrior):
    services, annulment = import_module("warriors.services"), import_module("warriors.services.annulment")
    memo = annulment.memo_before_fight(warrior=warrior, week=False)
    hurt = (("Snapped", Injury("left_arm", "severed")),)
    aftermath = services.Aftermath("loss", "Bruno", injuries=hurt, sources=services.Sources(injuries=(POST,)))
    for _ in range(2):
        services.settle_fight(warrior=warrior, aftermath=aftermath, cause=FIGHT)

    injury = warrior.injuries.get(cause=FIGHT)
    assert (injury.fight_id, injury.post_number, injury.cause, injury.source) == (12, 7, FIGHT, POST)
    rows = Change.objects.filter(cause=FIGHT).values_list("kind", "source")
    assert list(rows) == [("fought", ""), ("injured", POST)]
    assert not Warrior.objects.filter(history__cause="/fights/1/").exists()

    user = User.objects.create(username="marta")
    annulment.reverse_fight(user=user, warrior=warrior, cause=FIGHT, memo=memo, reason="No", source=POST)
    assert (warrior.losses, warrior.injuries.count()) == (0, 0)
    assert warrior.history.get(kind="annulled").cause_address == POST


def test_a_released_caller_writes_rows_by_address(warrior):
    record = import_module("warriors.services.ledger").record
    own = record(warrior, Change.Kind.RESTED, weeks=1)
    recorded = record(warrior, Change.Kind.DIED, cause=FIGHT, source=POST)
    created = warrior.history.create(kind="died", cause=FIGHT, source=POST)
    assert list(warrior.history.filter(cause="")) == [own]
    assert list(warrior.history.filter(fight_id=12, post_number=7)) == [recorded, created]
    with pytest.raises(ValueError, match="not the address of a fight"):
        record(warrior, Change.Kind.DIED, cause="/elsewhere/")


@pytest.fixture
def empty_database(django_db_setup, django_db_blocker, tmp_path):
    """It takes the place of the tests' own, which would take long to migrate back."""
    with scratch_database() as url, django_db_blocker.unblock(), pytest.MonkeyPatch.context() as patch:
        connection.close()
        patch.setitem(connection.settings_dict, "NAME", name_in(url) or tmp_path / "old.sqlite3")
        yield
        connection.close()


def migrate(*targets):
    MigrationExecutor(connection).migrate(targets)
    loader = MigrationExecutor(connection).loader
    return loader.project_state(list(loader.applied_migrations)).apps


def test_the_migrations_turn_each_address_into_keys(empty_database):
    addresses = [("", ""), (FIGHT, ""), *[(FIGHT, POST)] * 600, ("a script", "")]
    old = migrate(("warriors", "0001_initial"), ("notices", "0001_initial"))
    campaign = old.get_model("campaigns", "Campaign").objects.create(name="The Pit")
    ana = campaign.warriors.create(name="Ana", **SHEET)
    for cause, source in addresses:
        ana.history.create(kind="died", cause=cause, source=source)
    ana.injuries.create(location="head", kind="other", cause=FIGHT, source=POST)
    webhook = campaign.webhooks.create(name="Channel")
    for path in (POST, FIGHT):
        webhook.dispatches.create(content=f"> Words\n<https://example.org{path}>")

    new = migrate(("warriors", "0003_remove_addresses"), ("notices", "0002_dispatch_post"))

    ana = new.get_model("warriors", "Warrior").objects.get()
    history = ana.history.order_by("pk")
    keys = list(history.values_list("fight_id", "post_number"))
    assert keys == [(None, None), (12, None), *[(12, 7)] * 600, (None, None)]
    shown = [Change(fight_id=fight, post_number=post).cause_address for fight, post in keys]
    assert shown == ["", FIGHT, *[POST] * 600, ""]
    assert history.last().data == {"cause": "a script", "source": ""}
    assert list(ana.injuries.values_list("fight_id", "post_number")) == [(12, 7)]
    owed = ana.campaign.webhooks.get().dispatches.order_by("pk")
    assert list(owed.values_list("topic", "post_number")) == [("fight:12", 7), ("", None)]
