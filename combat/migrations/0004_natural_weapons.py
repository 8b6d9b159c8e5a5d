"""Marks the weapons that beasts were made with as natural, and gives back those that they put down."""

from django.db import migrations


def mark_and_give_back(apps, schema_editor):
    def rows(model):
        return apps.get_model(model).objects.using(schema_editor.connection.alias)

    people = rows("warriors.Warrior").filter(beast=False)
    # A beast's own weapon went into the armoury already retired, so no person ever took it up.
    made_for_beasts = (
        rows("warriors.Weapon")
        .filter(key="", retired=True)
        .exclude(pk__in=people.exclude(main=None).values("main"))
        .exclude(pk__in=rows("combat.Combatant").filter(beast=False).exclude(main=None).values("main"))
    )
    for beast in rows("warriors.Warrior").filter(beast=True):
        # A result's memo has the weapons that he held as that fight closed.
        memos = rows("combat.Result").filter(warrior=beast).order_by("pk").values_list("memo", flat=True)
        first_held = next((memo["hands"][0] for memo in memos if memo.get("hands")), beast.main_id)
        weapon = made_for_beasts.filter(pk=first_held).first()
        if not weapon:
            continue
        weapon.natural = True
        weapon.save(update_fields=["natural"])
        if not beast.main_id and beast.history.filter(kind="put_down").exists():
            beast.main = weapon
            beast.save(update_fields=["main"])
            name = {"en": weapon.name_en, "es": weapon.name_es}
            beast.history.create(kind="equipped", data={"items": [name]})


class Migration(migrations.Migration):
    dependencies = [("combat", "0003_confirms_rival"), ("warriors", "0004_natural_weapons")]
    operations = [migrations.RunPython(mark_and_give_back, migrations.RunPython.noop)]
