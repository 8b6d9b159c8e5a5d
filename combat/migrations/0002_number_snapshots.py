"""Format 1 of a snapshot was first marked with a hash of the engine's source."""

from django.db import migrations

HASH = "3c8790239d44e2a482c6c8e9168496c13232eeb75688c4387a0cdfaa57a165e7"


def number_snapshots(apps, schema_editor):
    fights = apps.get_model("combat", "Fight").objects.using(schema_editor.connection.alias)
    fights.filter(snapshot_version=HASH).update(snapshot_version="1")


class Migration(migrations.Migration):
    dependencies = [("combat", "0001_initial")]
    operations = [migrations.RunPython(number_snapshots, migrations.RunPython.noop)]
