import django.db.models.deletion
import django.utils.timezone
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
            name="Heartbeat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("sweep", models.CharField(max_length=40, unique=True)),
                ("at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Subscription",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "mail",
                    models.CharField(
                        choices=[
                            ("at_once", "At once"),
                            ("digest", "In one daily digest, at 8 in the morning"),
                            ("off", "Send me no mail"),
                        ],
                        default="at_once",
                        max_length=8,
                    ),
                ),
                (
                    "feed_token",
                    models.CharField(default=campaigns.models.new_token, max_length=32, unique=True),
                ),
                (
                    "unsubscribe_token",
                    models.CharField(default=campaigns.models.new_token, max_length=32, unique=True),
                ),
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="subscription",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Webhook",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=40)),
                ("url", models.CharField(max_length=500)),
                ("language", models.CharField(max_length=8)),
                ("every_post", models.BooleanField(default=True)),
                ("free_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("lease", models.CharField(blank=True, max_length=32)),
                ("failures", models.PositiveSmallIntegerField(default=0)),
                (
                    "fault",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("silent", "The server could not be reached, or did not answer in time."),
                            ("broken", "The server answered with an error."),
                            (
                                "refused",
                                "The server refused a message. If the webhook has stopped, that one is skipped.",
                            ),
                            ("busy", "The server keeps asking us to slow down."),
                            ("gone", "The server does not know this webhook. It may have been deleted."),
                            ("moved", "The server pointed to another address, which is never followed."),
                            ("forbidden", "This site no longer allows that server."),
                        ],
                        max_length=12,
                    ),
                ),
                ("stopped", models.BooleanField(default=False)),
                ("delivered", models.DateTimeField(blank=True, null=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="webhooks",
                        to="campaigns.campaign",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Dispatch",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("content", models.TextField()),
                (
                    "webhook",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="dispatches",
                        to="notices.webhook",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Notice",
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
                            ("turn", "Turn"),
                            ("challenge", "Challenge"),
                            ("sent_back", "Sent Back"),
                            ("reminder", "Reminder"),
                            ("ruling", "Ruling"),
                            ("closing", "Closing"),
                            ("dispute", "Dispute"),
                            ("approval", "Approval"),
                            ("submitted", "Submitted"),
                            ("join_request", "Join Request"),
                            ("overdue", "Overdue"),
                            ("ended", "Ended"),
                            ("closed", "Closed"),
                            ("annulled", "Annulled"),
                            ("called_off", "Called Off"),
                            ("approved", "Approved"),
                            ("admitted", "Admitted"),
                            ("mention", "Mention"),
                        ],
                        max_length=16,
                    ),
                ),
                ("topic", models.CharField(max_length=40)),
                ("moment", models.CharField(blank=True, max_length=80)),
                ("path", models.CharField(max_length=200)),
                ("data", models.JSONField(default=dict)),
                ("due", models.DateTimeField(blank=True, null=True)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                ("read", models.BooleanField(default=False)),
                ("superseded", models.BooleanField(default=False)),
                ("mail_due", models.DateTimeField(blank=True, null=True)),
                ("lease", models.CharField(blank=True, max_length=32)),
                ("failures", models.PositiveIntegerField(default=0)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.campaign"
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="notices",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["mail_due"], name="notices_not_mail_du_e095d3_idx"),
                    models.Index(
                        condition=models.Q(("read", False), ("superseded", False)),
                        fields=["user"],
                        name="unread",
                    ),
                    models.Index(fields=["topic"], name="notices_not_topic_4aef7a_idx"),
                ],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("superseded", False)),
                        fields=("topic", "user", "kind", "moment"),
                        name="one_standing_notice",
                    )
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="webhook",
            constraint=models.UniqueConstraint(fields=("campaign", "url"), name="one_webhook_an_address"),
        ),
    ]
