"""Takes the triggers off before migrations, and puts them back afterwards.

A trigger would stop a migration from changing a column that it watches, and SQLite loses a table's triggers
whenever Django rebuilds the table. What changed while they were off is unknown, so all is indexed again.
"""

from typing import Any

from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from palestra.search import services, triggers

# The site is down meanwhile, so the rest is left to the worker.
SECONDS_OF_INDEXING = 5


def before_migrating(plan: list[Any], **_: Any) -> None:
    if plan:
        triggers.remove()


def after_migrating(**_: Any) -> None:
    if triggers.are_in_place():
        return
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        return
    with transaction.atomic():
        triggers.install()
        services.queue_everything()
    services.catch_up(SECONDS_OF_INDEXING)
