"""Plain SQL gives the rows that the ORM gives."""

from datetime import time

import pytest
from django.apps import apps
from django.test import override_settings

from campaigns.accounts.models import User
from campaigns.notices.models import Device
from campaigns.sql.rows import rows_from
from tests.combat.duels import script_dice
from tests.every_address.world import WEBHOOK_HOST, World
from tests.factories import UserFactory

pytestmark = pytest.mark.django_db
# The driver returns these as their field holds them, or `columns.py` converts them.
READABLE = {
    *("AutoField", "BigAutoField", "BigIntegerField", "IntegerField", "SmallIntegerField", "FloatField"),
    *("PositiveBigIntegerField", "PositiveIntegerField", "PositiveSmallIntegerField"),
    *("BinaryField", "BooleanField", "CharField", "FileField", "SlugField", "TextField"),
    *("DateField", "DateTimeField", "ForeignKey", "JSONField", "OneToOneField", "TimeField"),
}


def values_of(row):
    return {name: (type(value), value) for name, value in vars(row).items() if name != "_state"}


def test_every_field_is_of_a_kind_that_can_be_read():
    fields = [field for model in apps.get_models() for field in model._meta.concrete_fields]
    assert {field.get_internal_type() for field in fields} - READABLE == set()


@override_settings(WEBHOOK_HOSTS=[WEBHOOK_HOST])
def test_every_row_of_a_whole_campaign_is_read_as_the_orm_reads_it(monkeypatch):
    World(script_dice(monkeypatch), public=True)
    Device.objects.update(quiet_from=time(22, 30))
    kinds = set()
    for model in apps.get_models():
        expected = {row.pk: values_of(row) for row in model._base_manager.all()}
        found = rows_from(model, f"SELECT * FROM {model._meta.db_table}", [])
        assert {row.pk: values_of(row) for row in found} == expected, model
        kinds |= {kind.__name__ for row in expected.values() for kind, _value in row.values()}
    assert kinds >= {"bool", "date", "datetime", "time", "dict", "list", "int", "str", "NoneType"}


def test_a_missing_field_is_read_when_asked_for_and_another_column_is_kept(django_assert_num_queries):
    UserFactory(username="ana", email="ana@example.org")
    (ana,) = rows_from(User, "SELECT 7 AS luck, username, id FROM accounts_user", [])
    assert (ana.luck, ana.username) == (7, "ana")
    with django_assert_num_queries(1):
        assert ana.email == "ana@example.org"
