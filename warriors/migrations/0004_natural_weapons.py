from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("warriors", "0003_remove_addresses")]

    operations = [migrations.AddField("weapon", "natural", models.BooleanField(default=False))]
