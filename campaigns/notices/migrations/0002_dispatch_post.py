"""A message that tells a post names it by key. Until now, only the link that ends its text did."""

import re

from django.db import migrations, models

POST_LINK = re.compile(r"/fights/(\d+)/\?post=(\d+)#post-\d+>\Z")


def fill_keys(apps, schema_editor):
    owed = apps.get_model("notices", "Dispatch").objects.using(schema_editor.connection.alias)
    for pk, content in list(owed.values_list("pk", "content")):
        if found := POST_LINK.search(content):
            owed.filter(pk=pk).update(topic=f"fight:{found[1]}", post_number=int(found[2]))


class Migration(migrations.Migration):
    dependencies = [("notices", "0001_initial")]

    operations = [
        migrations.AddField("dispatch", "topic", models.CharField(blank=True, max_length=40)),
        migrations.AddField("dispatch", "post_number", models.PositiveIntegerField(blank=True, null=True)),
        migrations.RunPython(fill_keys, migrations.RunPython.noop),
    ]
