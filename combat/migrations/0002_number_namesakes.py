"""Numbers the fighters of one fight who share a name."""

from collections import defaultdict

from django.db import migrations

from warriors.rules.names import distinct_name


def number_namesakes(apps, schema_editor):
    combatants = apps.get_model("combat", "Combatant").objects.using(schema_editor.connection.alias)
    taken = defaultdict(list)
    for pk, fight, name in combatants.order_by("fight", "number").values_list("pk", "fight", "name"):
        distinct = distinct_name(name, taken[fight])
        taken[fight].append(distinct)
        if distinct != name:
            combatants.filter(pk=pk).update(name=distinct)


class Migration(migrations.Migration):
    dependencies = [("combat", "0001_initial")]
    operations = [migrations.RunPython(number_namesakes, migrations.RunPython.noop)]
