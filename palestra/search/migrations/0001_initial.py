"""The index and its queue. They are no models, since each database has its own kind of index."""

from django.db import migrations

TABLES = {
    "sqlite": [
        "CREATE VIRTUAL TABLE search_entry USING fts5(terms, tokenize=ascii, detail=none, columnsize=0)",
        "CREATE TABLE search_queue (id integer PRIMARY KEY AUTOINCREMENT, source integer NOT NULL, row_id bigint NOT NULL)",
    ],
    "postgresql": [
        "CREATE TABLE search_entry (rowid bigint PRIMARY KEY, terms tsvector NOT NULL)",
        # Every search reads the whole pending list, so it is kept short.
        "CREATE INDEX search_entry_terms ON search_entry USING gin (terms) WITH (gin_pending_list_limit = 256)",
        "CREATE TABLE search_queue (id bigserial PRIMARY KEY, source integer NOT NULL, row_id bigint NOT NULL)",
    ],
}


def create(apps, editor):
    for statement in TABLES[editor.connection.vendor]:
        editor.execute(statement)


def drop(apps, editor):
    if editor.connection.vendor == "sqlite":
        with editor.connection.cursor() as cursor:
            cursor.execute("SELECT name FROM sqlite_master WHERE type = 'trigger' AND name GLOB 'search_watch_*'")
            for (name,) in cursor.fetchall():
                editor.execute(f"DROP TRIGGER {name}")
    else:
        editor.execute("DROP FUNCTION IF EXISTS search_queue_row CASCADE")
    editor.execute("DROP TABLE search_entry")
    editor.execute("DROP TABLE search_queue")


class Migration(migrations.Migration):
    initial = True

    # So that going back past any column that a trigger watches first takes the triggers off.
    dependencies = [
        ("campaigns", "0005_every_post_has_a_scene"),
        ("combat", "0012_secrets_in_fights"),
        ("lore", "0001_initial"),
        ("warriors", "0007_rolls_and_prizes"),
    ]

    operations = [migrations.RunPython(create, drop)]
