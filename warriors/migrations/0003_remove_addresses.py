"""Apart from the migration that fills the keys: PostgreSQL may refuse to alter a table just written to."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("warriors", "0002_cause_keys")]

    operations = [
        migrations.RemoveField("change", "cause"),
        migrations.RemoveField("change", "source"),
        migrations.RemoveField("injury", "cause"),
        migrations.RemoveField("injury", "source"),
    ]
