"""History rows and injuries name their fight and post by key, read from the addresses that they held."""

import re

from django.db import migrations, models

FIGHT = re.compile(r"/fights/([1-9]\d{0,17})/")
POST = re.compile(r"/fights/(\d+)/\?post=([1-9]\d{0,8})#post-\d+")
BATCH = 500


def batches(rows):
    last = 0
    while batch := list(rows.filter(pk__gt=last).order_by("pk")[:BATCH]):
        yield batch
        last = batch[-1].pk


def fill_keys(apps, schema_editor):
    for name, fields in (("Change", ["data"]), ("Injury", [])):
        rows = apps.get_model("warriors", name).objects.using(schema_editor.connection.alias)
        for batch in batches(rows.exclude(cause="", source="")):
            for row in batch:
                fight, post = FIGHT.fullmatch(row.cause), POST.fullmatch(row.source)
                row.fight_id = int(fight[1]) if fight else None
                row.post_number = int(post[2]) if fight and post and post[1] == fight[1] else None
                # Only a script could write any other text. An injury's is in its history row too.
                if name == "Change" and (not fight or (row.source and not row.post_number)):
                    row.data |= {"cause": row.cause, "source": row.source}
            rows.bulk_update(batch, ["fight_id", "post_number", *fields])


def fill_addresses(apps, schema_editor):
    for name in ("Change", "Injury"):
        rows = apps.get_model("warriors", name).objects.using(schema_editor.connection.alias)
        for batch in batches(rows.exclude(fight_id=None)):
            for row in batch:
                row.cause = f"/fights/{row.fight_id}/"
                if number := row.post_number:
                    row.source = f"{row.cause}?post={number}#post-{number}"
            rows.bulk_update(batch, ["cause", "source"])


class Migration(migrations.Migration):
    dependencies = [("warriors", "0001_initial")]

    operations = [
        migrations.AddField("change", "fight_id", models.PositiveBigIntegerField(blank=True, null=True)),
        migrations.AddField("change", "post_number", models.PositiveIntegerField(blank=True, null=True)),
        migrations.AddField("injury", "fight_id", models.PositiveBigIntegerField(blank=True, null=True)),
        migrations.AddField("injury", "post_number", models.PositiveIntegerField(blank=True, null=True)),
        migrations.RunPython(fill_keys, fill_addresses),
    ]
