"""A new model or field fails here until `palestra/transfer/tables.py` or `schema/` says whether it moves."""

import pytest
from django.apps import apps
from django.conf import settings

from campaigns.models import Campaign
from palestra.transfer import archive
from palestra.transfer.claiming import ONE_EACH
from palestra.transfer.columns import PEOPLE
from palestra.transfer.tables import LEFT_BEHIND, TABLES
from tests.palestra.transfer.files import SAMPLE

MODELS = [model._meta for model in apps.get_models(include_auto_created=True) if not model._meta.proxy]


def test_every_model_moves_or_is_left_on_purpose():
    moved = {table.label for table in TABLES}
    left = {one.label for one in MODELS if {one.label, one.app_label} & LEFT_BEHIND.keys()}
    assert {one.label for one in MODELS} - left == moved
    assert {table.fixed["model"] for table in TABLES if table.fixed} == set(settings.PICTURE_APPEARANCES)


@pytest.mark.parametrize("table", TABLES, ids=lambda table: table.name)
def test_every_field_moves_or_is_left_on_purpose(table):
    fields = table.model._meta.concrete_fields
    wanted = {one.name for one in fields if one.name != "id" and one.related_model is not Campaign}
    assert {*table.columns, *table.left.split(), *table.fixed} == wanted


def test_a_column_points_only_at_earlier_tables_unless_it_says_so():
    earlier = {PEOPLE, ""}
    for table in TABLES:
        assert {one.target for one in table.columns.values() if not one.is_ahead} <= earlier, table.name
        earlier.add(table.name)


def test_a_claim_knows_every_table_with_one_row_a_person():
    def unique_with_user(meta):
        sets = [*meta.unique_together, *(getattr(one, "fields", ()) for one in meta.constraints)]
        return next((name for names in sets if "user" in names for name in names if name != "user"), None)

    assert {one.name: other for one in TABLES if (other := unique_with_user(one.model._meta))} == ONE_EACH


def test_the_columns_are_those_of_this_version():
    """After a release, a new column needs a new version, with a list and a sample of its own."""
    listed = SAMPLE.with_name(f"version-{archive.VERSION}.txt").read_text().splitlines()
    assert [f"{table.name}: {' '.join(sorted(table.columns))}" for table in TABLES] == listed
