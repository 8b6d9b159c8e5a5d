"""Marks the posts that give a referee's reason for an effect, an ending or an annulment."""

import json

from django.db import migrations, models


def mark_reasons(apps, schema_editor):
    alias = schema_editor.connection.alias if schema_editor else "default"
    posts = apps.get_model("combat", "Post").objects.using(alias)
    annulments = apps.get_model("combat", "Bout").objects.using(alias).values("annulment")
    posts.filter(pk__in=annulments).update(is_reason=True)
    # A referee's other plays answer a question or begin the fight, and their words are free.
    for post in posts.filter(kind="play", act="", voice__in=("referee", "interested")).only("pk"):
        first = post.events.order_by("sequence").first()
        if first and json.loads(first.data)["type"] not in ("Answered", "FightBegan"):
            posts.filter(pk=post.pk).update(is_reason=True)


class Migration(migrations.Migration):
    dependencies = [("combat", "0004_natural_weapons")]
    operations = [
        migrations.AddField(model_name="post", name="is_reason", field=models.BooleanField(default=False)),
        migrations.RunPython(mark_reasons, migrations.RunPython.noop),
    ]
