"""Copies every row from SQLite to PostgreSQL in one transaction. The SQLite file is only read."""

from contextlib import closing

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.core.management.base import CommandError
from django.core.management.color import no_style
from django.db import DatabaseError, connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Model

from campaigns.accounts.models import User
from campaigns.models import Campaign
from palestra.hosting import database
from palestra.hosting.backups.upgrade import needs_migrating
from palestra.search.services import catch_up
from palestra.search.upgrades import SECONDS_OF_INDEXING

SOURCE = "sqlite"


def move() -> int:
    """Copy the database, and return the number of rows.

    The caller must have the data folder's exclusive lock.
    """
    if connection.vendor != "postgresql":
        raise CommandError("Set DATABASE_URL to the empty PostgreSQL database that the site is to move to.")
    with closing(_source()) as source:
        last_ids = _last_ids(source)
        call_command("migrate", interactive=False, verbosity=0)
        models = [model for model in apps.get_models(include_auto_created=True) if not model._meta.proxy]
        with transaction.atomic():
            _empty([model._meta.db_table for model in models])
            rows = sum(map(_copy, models))
            connection.check_constraints()
            _continue_ids(last_ids, models)
    # The search index is not copied: its triggers have queued every row.
    catch_up(SECONDS_OF_INDEXING)
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")
    return rows


def _source() -> BaseDatabaseWrapper:
    path = settings.DATA / database.SQLITE_FILE
    if not path.exists():
        raise CommandError(f"There is no SQLite database in {settings.DATA}. Is PALESTRA_DATA the server's?")
    connections.settings[SOURCE] = connections.configure_settings({"default": database.sqlite(path)})[
        "default"
    ]
    return connections[SOURCE]


def _last_ids(source: BaseDatabaseWrapper) -> dict[str, int]:
    """Return each table's highest id so far.

    Deleted rows count, so that an old link never comes to name something else.
    """
    try:
        if needs_migrating(source):
            raise CommandError("The SQLite database is out of date. Run `palestra migrate` on it first.")
        with source.cursor() as cursor:
            return dict(cursor.execute("SELECT name, seq FROM sqlite_sequence").fetchall())
    except DatabaseError as error:
        raise CommandError(database.describe_error(source.settings_dict, error)) from None


def _empty(tables: list[str]) -> None:
    """Empty the target's tables. Migrating has filled in a few rows, whose ids may not be the source's."""
    with connection.cursor() as cursor:
        cursor.execute(f"LOCK TABLE {', '.join(map(connection.ops.quote_name, tables))}")
    if User.objects.exists() or Campaign.objects.exists():
        raise CommandError("The database at DATABASE_URL holds a site already. Nothing was changed.")
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), tables))


def _copy(model: type[Model]) -> int:
    """Copy one table and return its row count.

    This avoids `save`, which would stamp the rows with today's date.
    """
    fields, quote = model._meta.local_concrete_fields, connection.ops.quote_name
    table, columns = model._meta.db_table, ", ".join(quote(str(field.column)) for field in fields)
    rows = model._base_manager.using(SOURCE).order_by("pk").values_list(*(field.attname for field in fields))
    count = 0
    try:
        with (
            connection.wrap_database_errors,
            connection.cursor() as cursor,
            cursor.copy(f"COPY {quote(table)} ({columns}) FROM STDIN") as copy,
        ):
            for row in rows.iterator():
                copy.write_row([f.get_db_prep_save(v, connection) for f, v in zip(fields, row, strict=True)])
                count += 1
    except DatabaseError as error:
        reason = str(error).partition("\n")[0]
        raise CommandError(f"Cannot copy the table {table} ({reason}). Nothing was moved.") from None
    return count


def _continue_ids(last_ids: dict[str, int], models: list[type[Model]]) -> None:
    with connection.cursor() as cursor:
        for model in models:
            if last := last_ids.get(table := model._meta.db_table):
                names = [connection.ops.quote_name(table), model._meta.pk.column]
                cursor.execute("SELECT setval(pg_get_serial_sequence(%s, %s), %s)", [*names, last])
