import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaigns", "0001_initial"),
        ("warriors", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Rhythm",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("gaps", models.JSONField(default=list)),
            ],
        ),
        migrations.CreateModel(
            name="Standing",
            fields=[
                (
                    "warrior",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="standing",
                        serialize=False,
                        to="warriors.warrior",
                    ),
                ),
                ("rating", models.IntegerField(default=1500)),
                ("ranked_fights", models.PositiveIntegerField(default=0)),
                ("past_wins", models.PositiveIntegerField(default=0)),
                ("past_losses", models.PositiveIntegerField(default=0)),
                ("past_draws", models.PositiveIntegerField(default=0)),
                ("past_kills", models.PositiveIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Absence",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("since", models.DateTimeField()),
                ("until", models.DateTimeField()),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="absences",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Deadlines",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "turn_hours",
                    models.PositiveSmallIntegerField(
                        default=48,
                        validators=[django.core.validators.MaxValueValidator(720)],
                        verbose_name="Hours for a player's choice",
                    ),
                ),
                (
                    "on_turn",
                    models.CharField(
                        choices=[("act", "Take the default choice"), ("tell", "Only tell the referees")],
                        default="act",
                        max_length=8,
                        verbose_name="When a player's time runs out",
                    ),
                ),
                (
                    "misses",
                    models.PositiveSmallIntegerField(
                        default=2,
                        validators=[django.core.validators.MaxValueValidator(5)],
                        verbose_name="Misses running that forfeit the fight",
                    ),
                ),
                (
                    "challenge_hours",
                    models.PositiveSmallIntegerField(
                        default=168,
                        validators=[django.core.validators.MaxValueValidator(720)],
                        verbose_name="Hours to answer a challenge",
                    ),
                ),
                (
                    "on_challenge",
                    models.CharField(
                        choices=[("act", "Let it lapse"), ("tell", "Only tell the referees")],
                        default="act",
                        max_length=8,
                        verbose_name="A challenge that nobody answers",
                    ),
                ),
                (
                    "referee_hours",
                    models.PositiveSmallIntegerField(
                        default=72,
                        validators=[django.core.validators.MaxValueValidator(720)],
                        verbose_name="Hours for a referee",
                    ),
                ),
                (
                    "on_ruling",
                    models.CharField(
                        choices=[("act", "Apply the suggestion"), ("tell", "Only tell the referees")],
                        default="act",
                        max_length=8,
                        verbose_name="A ruling that nobody gives",
                    ),
                ),
                (
                    "on_proposal",
                    models.CharField(
                        choices=[
                            ("act", "Refuse it"),
                            ("allow", "Apply the suggestion"),
                            ("tell", "Only tell the referees"),
                        ],
                        default="act",
                        max_length=8,
                        verbose_name="A complex action that nobody rules on",
                    ),
                ),
                (
                    "on_close",
                    models.CharField(
                        choices=[("act", "Close it"), ("tell", "Only tell the referees")],
                        default="act",
                        max_length=8,
                        verbose_name="A fight that nobody closes",
                    ),
                ),
                (
                    "on_dispute",
                    models.CharField(
                        choices=[("act", "Let the post stand"), ("tell", "Only tell the referees")],
                        default="act",
                        max_length=8,
                        verbose_name="A dispute that nobody settles",
                    ),
                ),
                (
                    "on_approval",
                    models.CharField(
                        choices=[
                            ("act", "Call it off"),
                            ("allow", "Begin it"),
                            ("tell", "Only tell the referees"),
                        ],
                        default="act",
                        max_length=8,
                        verbose_name="A fight that nobody approves",
                    ),
                ),
                (
                    "campaign",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.campaign"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Fight",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("turn_hours", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("due", models.DateTimeField(blank=True, db_index=True, null=True)),
                ("remind_at", models.DateTimeField(blank=True, db_index=True, null=True)),
                ("overdue", models.BooleanField(default=False)),
                ("clock_key", models.CharField(blank=True, max_length=60)),
                ("clock_hours", models.PositiveSmallIntegerField(default=0)),
                ("clock_since", models.DateTimeField(blank=True, null=True)),
                ("clock_bank", models.JSONField(default=dict)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("proposed", "Challenge"),
                            ("agreed", "Awaiting approval"),
                            ("live", "Under way"),
                            ("over", "Awaiting closure"),
                            ("closed", "Closed"),
                            ("annulled", "Annulled"),
                            ("cancelled", "Called off"),
                        ],
                        default="proposed",
                        max_length=12,
                    ),
                ),
                ("places", models.PositiveSmallIntegerField(default=2)),
                ("team_places", models.JSONField(default=dict)),
                ("round_limit", models.PositiveSmallIntegerField(default=30)),
                ("first_blood", models.BooleanField(default=False)),
                ("friendly", models.BooleanField(default=False)),
                ("pin_yields", models.BooleanField(default=True)),
                ("seed", models.CharField(max_length=64)),
                ("commitment", models.CharField(max_length=64)),
                ("dice_rolled", models.PositiveIntegerField(default=0)),
                ("revision", models.PositiveIntegerField(default=0)),
                ("thread_length", models.PositiveIntegerField(default=0)),
                ("snapshot", models.TextField(blank=True)),
                ("snapshot_version", models.CharField(blank=True, max_length=64)),
                ("round", models.PositiveSmallIntegerField(default=0)),
                ("winner", models.CharField(blank=True, max_length=20)),
                ("waits_for_referee", models.BooleanField(default=False)),
                ("unattended", models.BooleanField(default=False)),
                ("question", models.CharField(blank=True, max_length=20)),
                ("waiting_since", models.DateTimeField(default=django.utils.timezone.now)),
                ("paused_until", models.DateField(blank=True, null=True)),
                ("created", models.DateTimeField(auto_now_add=True)),
                ("updated", models.DateTimeField(auto_now=True)),
                ("closed", models.DateTimeField(blank=True, null=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="fights",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "paused_for",
                    models.ForeignKey(
                        blank=True,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "proposer",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "waits_for",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Death",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("date", models.DateTimeField()),
                (
                    "slayer",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="warriors.warrior",
                    ),
                ),
                (
                    "warrior",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="death",
                        to="warriors.warrior",
                    ),
                ),
                (
                    "fight",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="deaths", to="combat.fight"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Combatant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("side", models.CharField(max_length=20)),
                ("name", models.CharField(max_length=60)),
                ("style", models.CharField(blank=True, max_length=40)),
                ("phrase", models.CharField(blank=True, max_length=100)),
                ("house", models.BooleanField(default=False)),
                ("beast", models.BooleanField(default=False)),
                ("accepted", models.BooleanField(default=False)),
                ("engaged", models.BooleanField(default=False)),
                ("preferences", models.JSONField(default=dict)),
                ("orders", models.JSONField(default=list)),
                ("queued", models.JSONField(blank=True, null=True)),
                ("queued_text", models.TextField(blank=True)),
                ("misses", models.PositiveSmallIntegerField(default=0)),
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
                    "main",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="warriors.weapon",
                    ),
                ),
                (
                    "off",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="warriors.weapon",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="combats",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "warrior",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="combats",
                        to="warriors.warrior",
                    ),
                ),
                (
                    "fight",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="combatants",
                        to="combat.fight",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Bookmark",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("read", models.PositiveIntegerField()),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "fight",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="combat.fight"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Post",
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
                            ("play", "Play"),
                            ("story", "Story"),
                            ("side", "Side"),
                            ("notice", "Notice"),
                        ],
                        max_length=8,
                    ),
                ),
                ("number", models.PositiveIntegerField(blank=True, null=True)),
                (
                    "voice",
                    models.CharField(
                        choices=[
                            ("player", "Player"),
                            ("referee", "Referee"),
                            ("interested", "Interested"),
                            ("house", "House"),
                        ],
                        max_length=12,
                    ),
                ),
                ("text", models.TextField(blank=True)),
                ("private", models.BooleanField(default=False)),
                ("last_event", models.PositiveIntegerField(default=0)),
                ("injury_names", models.JSONField(default=dict)),
                ("fallbacks", models.JSONField(default=list)),
                (
                    "act",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("undo", "Undo"),
                            ("amend", "Amend"),
                            ("stand_in", "Stand In"),
                            ("pause", "Pause"),
                            ("resume", "Resume"),
                            ("dispute", "Dispute"),
                            ("dismiss", "Dismiss"),
                            ("orders", "Orders"),
                            ("clock", "Clock"),
                            ("timeout", "Timeout"),
                            ("lapsed", "Lapsed"),
                            ("unheard", "Unheard"),
                            ("pace", "Pace"),
                        ],
                        max_length=8,
                    ),
                ),
                ("about", models.PositiveIntegerField(default=0)),
                ("back_to_event", models.PositiveIntegerField(default=0)),
                ("until", models.DateField(blank=True, null=True)),
                ("stands_to", models.PositiveIntegerField(default=0)),
                ("dismissed", models.BooleanField(default=False)),
                ("token", models.CharField(blank=True, max_length=32)),
                ("created", models.DateTimeField(auto_now_add=True)),
                ("edited", models.DateTimeField(blank=True, null=True)),
                ("hidden", models.BooleanField(default=False)),
                (
                    "author",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "combatant",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="combat.combatant",
                    ),
                ),
                (
                    "fight",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="posts", to="combat.fight"
                    ),
                ),
                (
                    "private_to",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "voided_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="combat.post",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="fight",
            name="dispute",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="combat.post",
            ),
        ),
        migrations.AddField(
            model_name="fight",
            name="pause",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="combat.post",
            ),
        ),
        migrations.CreateModel(
            name="Event",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("sequence", models.PositiveIntegerField()),
                ("data", models.TextField()),
                (
                    "fight",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="events", to="combat.fight"
                    ),
                ),
                (
                    "post",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="events", to="combat.post"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Bout",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("season", models.PositiveIntegerField()),
                ("closed", models.DateTimeField()),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "fight",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="bout", to="combat.fight"
                    ),
                ),
                (
                    "annulment",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="combat.post",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Result",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("side", models.CharField(max_length=20)),
                ("outcome", models.CharField(max_length=4)),
                ("ranked", models.BooleanField()),
                ("rating", models.IntegerField()),
                ("change", models.SmallIntegerField()),
                ("memo", models.JSONField(default=dict)),
                (
                    "fight",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="results",
                        to="combat.fight",
                    ),
                ),
                (
                    "warrior",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="results",
                        to="warriors.warrior",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Season",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("name", models.CharField(blank=True, max_length=60)),
                ("closed", models.DateTimeField(auto_now_add=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seasons",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "champion",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="crowns",
                        to="warriors.warrior",
                    ),
                ),
            ],
            options={
                "ordering": ["-number"],
            },
        ),
        migrations.CreateModel(
            name="Placing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("place", models.PositiveIntegerField()),
                ("name", models.CharField(max_length=60)),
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
                        max_length=12,
                    ),
                ),
                ("rating", models.IntegerField()),
                ("ranked_fights", models.PositiveIntegerField()),
                ("wins", models.PositiveIntegerField()),
                ("losses", models.PositiveIntegerField()),
                ("draws", models.PositiveIntegerField()),
                ("kills", models.PositiveIntegerField()),
                (
                    "warrior",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="warriors.warrior"
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="placings",
                        to="combat.season",
                    ),
                ),
            ],
            options={
                "ordering": ["place"],
            },
        ),
        migrations.CreateModel(
            name="Simulation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("names", models.JSONField()),
                ("setup", models.TextField()),
                ("fights", models.PositiveIntegerField()),
                ("fought", models.PositiveIntegerField(default=0)),
                ("wins", models.JSONField(default=dict)),
                ("deaths", models.JSONField(default=dict)),
                ("lengths", models.JSONField(default=dict)),
                ("finished", models.BooleanField(db_index=True, default=False)),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="simulations",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="simulations",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Tournament",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("description", models.TextField(blank=True)),
                (
                    "format",
                    models.CharField(
                        choices=[("knockout", "Knockout"), ("round_robin", "Round robin")], max_length=12
                    ),
                ),
                (
                    "seeding",
                    models.CharField(
                        choices=[
                            ("lot", "Seeded by lot"),
                            ("rating", "Seeded by rating"),
                            ("hand", "Seeded by the referee"),
                        ],
                        max_length=12,
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("sign_up", "Taking names"),
                            ("running", "Under way"),
                            ("finished", "Finished"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="sign_up",
                        max_length=12,
                    ),
                ),
                ("round_limit", models.PositiveSmallIntegerField(default=30)),
                ("first_blood", models.BooleanField(default=False)),
                ("friendly", models.BooleanField(default=False)),
                ("pin_yields", models.BooleanField(default=True)),
                ("reason", models.CharField(blank=True, max_length=200)),
                ("created", models.DateTimeField(auto_now_add=True)),
                ("finished", models.DateTimeField(blank=True, null=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tournaments",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "champion",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="tournaments_won",
                        to="warriors.warrior",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Match",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("round", models.PositiveSmallIntegerField()),
                ("place", models.PositiveSmallIntegerField()),
                (
                    "outcome",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("won", "Fought"),
                            ("drawn", "Drawn"),
                            ("bye", "Bye"),
                            ("walkover", "Walkover"),
                            ("void", "Nobody came"),
                            ("conceded", "Conceded"),
                            ("awarded", "Awarded"),
                        ],
                        max_length=12,
                    ),
                ),
                ("winner", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("reason", models.CharField(blank=True, max_length=200)),
                ("called_off", models.PositiveIntegerField(default=0)),
                (
                    "fight",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="match",
                        to="combat.fight",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="matches",
                        to="combat.tournament",
                    ),
                ),
            ],
            options={
                "ordering": ["round", "place"],
            },
        ),
        migrations.CreateModel(
            name="Contender",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seed", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("withdrawn", models.BooleanField(default=False)),
                (
                    "warrior",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="contentions",
                        to="warriors.warrior",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="contenders",
                        to="combat.tournament",
                    ),
                ),
            ],
            options={
                "ordering": ["seed", "pk"],
            },
        ),
        migrations.AddIndex(
            model_name="combatant",
            index=models.Index(
                condition=models.Q(("accepted", False)), fields=["player"], name="combat_unanswered"
            ),
        ),
        migrations.AddConstraint(
            model_name="combatant",
            constraint=models.UniqueConstraint(fields=("fight", "number"), name="one_fighter_a_number"),
        ),
        migrations.AddConstraint(
            model_name="combatant",
            constraint=models.UniqueConstraint(fields=("fight", "warrior"), name="one_place_a_warrior"),
        ),
        migrations.AddConstraint(
            model_name="combatant",
            constraint=models.UniqueConstraint(
                condition=models.Q(("engaged", True)), fields=("warrior",), name="one_open_fight"
            ),
        ),
        migrations.AddConstraint(
            model_name="bookmark",
            constraint=models.UniqueConstraint(fields=("fight", "user"), name="one_bookmark"),
        ),
        migrations.AddIndex(
            model_name="post",
            index=models.Index(
                condition=models.Q(("private", True)), fields=["fight"], name="combat_private"
            ),
        ),
        migrations.AddConstraint(
            model_name="post",
            constraint=models.UniqueConstraint(fields=("fight", "number"), name="one_post_a_number"),
        ),
        migrations.AddIndex(
            model_name="fight",
            index=models.Index(
                fields=["campaign", "status", "-updated"], name="combat_figh_campaig_596c8b_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="fight",
            index=models.Index(
                condition=models.Q(("overdue", True)), fields=["campaign"], name="combat_overdue"
            ),
        ),
        migrations.AddIndex(
            model_name="fight",
            index=models.Index(
                condition=models.Q(("unattended", True)), fields=["campaign"], name="combat_unattended"
            ),
        ),
        migrations.AddIndex(
            model_name="fight",
            index=models.Index(
                condition=models.Q(("paused_until__isnull", False)),
                fields=["campaign"],
                name="combat_paused_until",
            ),
        ),
        migrations.AddIndex(
            model_name="fight",
            index=models.Index(
                condition=models.Q(("paused_for__isnull", False)),
                fields=["paused_for"],
                name="combat_paused_for",
            ),
        ),
        migrations.AddIndex(
            model_name="fight",
            index=models.Index(
                condition=models.Q(("pause__isnull", False)), fields=["pause"], name="combat_pause"
            ),
        ),
        migrations.AddIndex(
            model_name="fight",
            index=models.Index(
                condition=models.Q(("dispute__isnull", False)), fields=["dispute"], name="combat_dispute"
            ),
        ),
        migrations.AddConstraint(
            model_name="event",
            constraint=models.UniqueConstraint(fields=("fight", "sequence"), name="one_event_a_number"),
        ),
        migrations.AddIndex(
            model_name="bout",
            index=models.Index(fields=["campaign", "-closed"], name="combat_bout_campaig_e259c4_idx"),
        ),
        migrations.AddConstraint(
            model_name="result",
            constraint=models.UniqueConstraint(fields=("fight", "warrior"), name="one_result_a_fight"),
        ),
        migrations.AddConstraint(
            model_name="season",
            constraint=models.UniqueConstraint(fields=("campaign", "number"), name="one_season_a_number"),
        ),
        migrations.AddConstraint(
            model_name="placing",
            constraint=models.UniqueConstraint(fields=("season", "place"), name="one_warrior_a_place"),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.UniqueConstraint(
                fields=("tournament", "round", "place"), name="one_match_a_slot"
            ),
        ),
        migrations.AddConstraint(
            model_name="contender",
            constraint=models.UniqueConstraint(fields=("tournament", "warrior"), name="one_entry_a_warrior"),
        ),
        migrations.AddConstraint(
            model_name="contender",
            constraint=models.UniqueConstraint(fields=("tournament", "seed"), name="one_contender_a_seed"),
        ),
    ]
