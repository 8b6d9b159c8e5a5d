import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import campaigns.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaigns", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Armour",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(blank=True, max_length=40)),
                ("name_en", models.CharField(blank=True, max_length=60)),
                ("name_es", models.CharField(blank=True, max_length=60)),
                ("notes", models.TextField(blank=True)),
                (
                    "weight",
                    models.CharField(
                        choices=[("light", "light"), ("medium", "medium"), ("heavy", "heavy")], max_length=12
                    ),
                ),
                ("points", models.PositiveSmallIntegerField()),
                ("dodge_penalty", models.PositiveSmallIntegerField(default=0)),
                ("attack_penalty", models.PositiveSmallIntegerField(default=0)),
                ("retired", models.BooleanField(default=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="campaigns.campaign",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Style",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(blank=True, max_length=40)),
                ("name_en", models.CharField(blank=True, max_length=60)),
                ("name_es", models.CharField(blank=True, max_length=60)),
                ("notes", models.TextField(blank=True)),
                ("description_en", models.TextField(blank=True)),
                ("description_es", models.TextField(blank=True)),
                ("techniques", models.JSONField(default=list)),
                ("renamed", models.JSONField(default=dict)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("submitted", "Awaiting approval"),
                            ("sent_back", "Sent back"),
                            ("active", "Taught"),
                            ("retired", "No longer taught"),
                        ],
                        default="active",
                        max_length=12,
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="campaigns.campaign",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Warrior",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("house", models.BooleanField(default=False)),
                ("beast", models.BooleanField(default=False)),
                ("name", models.CharField(blank=True, max_length=60)),
                ("search_name", models.TextField(blank=True, editable=False)),
                ("description", models.TextField(blank=True)),
                ("portrait", models.FileField(blank=True, upload_to="portraits")),
                ("epitaph", models.TextField(blank=True)),
                (
                    "origin",
                    models.CharField(
                        choices=[
                            ("rolled", "Rolled here"),
                            ("typed", "Typed in"),
                            ("ready_made", "Ready-made"),
                            ("imported", "Imported"),
                        ],
                        max_length=12,
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("draft", "Draft"),
                            ("submitted", "Awaiting approval"),
                            ("active", "Active"),
                            ("retired", "Retired"),
                            ("dead", "Fallen"),
                            ("discarded", "Discarded"),
                        ],
                        default="draft",
                        max_length=12,
                    ),
                ),
                ("characteristics", models.JSONField()),
                ("attack_training", models.SmallIntegerField()),
                ("defence_training", models.SmallIntegerField()),
                ("skill_points", models.JSONField(blank=True, default=dict)),
                ("skill_gains", models.JSONField(blank=True, default=dict)),
                ("came_trained", models.BooleanField(default=False)),
                ("engaged", models.BooleanField(default=False)),
                ("wins", models.PositiveIntegerField(default=0)),
                ("losses", models.PositiveIntegerField(default=0)),
                ("draws", models.PositiveIntegerField(default=0)),
                ("kills", models.PositiveIntegerField(default=0)),
                ("weeks", models.PositiveIntegerField(default=0)),
                ("weeks_spent", models.PositiveIntegerField(default=0)),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "armour",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="warriors.armour",
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="warriors",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="warriors",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("styles", models.ManyToManyField(blank=True, related_name="adepts", to="warriors.style")),
            ],
        ),
        migrations.AddField(
            model_name="style",
            name="founder",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="founded",
                to="warriors.warrior",
            ),
        ),
        migrations.CreateModel(
            name="Study",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("alone", models.BooleanField(default=False)),
                (
                    "status",
                    models.CharField(
                        choices=[("asked", "Asked"), ("agreed", "Agreed"), ("refused", "Refused")],
                        default="asked",
                        max_length=12,
                    ),
                ),
                ("lessons", models.PositiveSmallIntegerField(default=0)),
                ("last_week", models.PositiveIntegerField(default=0)),
                (
                    "style",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="studies",
                        to="warriors.style",
                    ),
                ),
                (
                    "master",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pupils",
                        to="warriors.warrior",
                    ),
                ),
                (
                    "warrior",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="studies",
                        to="warriors.warrior",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Injury",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.TextField(blank=True)),
                (
                    "location",
                    models.CharField(
                        choices=[
                            ("right_leg", "right leg"),
                            ("left_leg", "left leg"),
                            ("abdomen", "abdomen"),
                            ("chest", "chest"),
                            ("right_arm", "right arm"),
                            ("left_arm", "left arm"),
                            ("head", "head"),
                        ],
                        max_length=12,
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("broken", "fracture"), ("severed", "amputation"), ("other", "wound")],
                        max_length=12,
                    ),
                ),
                (
                    "characteristic",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("str", "STR"),
                            ("con", "CON"),
                            ("siz", "SIZ"),
                            ("dex", "DEX"),
                            ("int", "INT"),
                            ("per", "PER"),
                            ("app", "APP"),
                        ],
                        max_length=3,
                    ),
                ),
                ("points", models.PositiveSmallIntegerField(default=0)),
                ("weeks", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("cause", models.CharField(blank=True, max_length=200)),
                ("source", models.CharField(blank=True, max_length=200)),
                (
                    "warrior",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="injuries",
                        to="warriors.warrior",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Claim",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("token", models.CharField(default=campaigns.models.new_token, max_length=32, unique=True)),
                (
                    "warrior",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="claim",
                        to="warriors.warrior",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Change",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("rolled", "Rolled"),
                            ("typed", "Typed"),
                            ("ready_made", "Ready Made"),
                            ("equipped", "Equipped"),
                            ("put_down", "Put Down"),
                            ("submitted", "Submitted"),
                            ("approved", "Approved"),
                            ("sent_back", "Sent Back"),
                            ("discarded", "Discarded"),
                            ("retired", "Retired"),
                            ("fought", "Fought"),
                            ("experience", "Experience"),
                            ("injured", "Injured"),
                            ("mended", "Mended"),
                            ("rested", "Rested"),
                            ("died", "Died"),
                            ("amended", "Amended"),
                            ("healed", "Healed"),
                            ("annulled", "Annulled"),
                            ("imported", "Imported"),
                            ("claimed", "Claimed"),
                            ("transferred", "Transferred"),
                            ("points", "Points"),
                            ("brought", "Brought"),
                            ("trained", "Trained"),
                            ("asked", "Asked"),
                            ("answered", "Answered"),
                            ("studied", "Studied"),
                            ("proposed", "Proposed"),
                            ("judged", "Judged"),
                        ],
                        max_length=20,
                    ),
                ),
                ("data", models.JSONField(default=dict)),
                ("cause", models.CharField(blank=True, max_length=200)),
                ("source", models.CharField(blank=True, max_length=200)),
                ("note", models.TextField(blank=True)),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "actor",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "warrior",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="history",
                        to="warriors.warrior",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Weapon",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(blank=True, max_length=40)),
                ("name_en", models.CharField(blank=True, max_length=60)),
                ("name_es", models.CharField(blank=True, max_length=60)),
                ("notes", models.TextField(blank=True)),
                ("attack", models.SmallIntegerField(default=0)),
                ("defence", models.SmallIntegerField(default=0)),
                ("damage", models.CharField(max_length=80)),
                ("initiative", models.SmallIntegerField(default=0)),
                ("armour_points", models.PositiveSmallIntegerField(default=0)),
                ("hands", models.PositiveSmallIntegerField(default=1)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("edged", "edged"),
                            ("piercing", "piercing"),
                            ("blunt", "blunt"),
                            ("shield", "shield"),
                        ],
                        max_length=12,
                    ),
                ),
                ("retired", models.BooleanField(default=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="campaigns.campaign",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="warrior",
            name="main",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="+",
                to="warriors.weapon",
            ),
        ),
        migrations.AddField(
            model_name="warrior",
            name="off",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="+",
                to="warriors.weapon",
            ),
        ),
        migrations.AddConstraint(
            model_name="armour",
            constraint=models.UniqueConstraint(
                condition=models.Q(("key", ""), _negated=True),
                fields=("campaign", "key"),
                name="one_starting_armour",
            ),
        ),
        migrations.AddConstraint(
            model_name="style",
            constraint=models.UniqueConstraint(
                condition=models.Q(("key", ""), _negated=True),
                fields=("campaign", "key"),
                name="one_starting_style",
            ),
        ),
        migrations.AddConstraint(
            model_name="study",
            constraint=models.UniqueConstraint(fields=("warrior", "style", "alone"), name="one_study"),
        ),
        migrations.AddConstraint(
            model_name="weapon",
            constraint=models.UniqueConstraint(
                condition=models.Q(("key", ""), _negated=True),
                fields=("campaign", "key"),
                name="one_starting_weapon",
            ),
        ),
    ]
