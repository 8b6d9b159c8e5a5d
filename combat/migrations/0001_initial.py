import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('campaigns', '0001_initial'),
        ('warriors', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Fight',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('status', models.CharField(choices=[('proposed', 'Challenge'), ('agreed', 'Awaiting approval'), ('live', 'Under way'), ('over', 'Awaiting closure'), ('closed', 'Closed'), ('annulled', 'Annulled'), ('cancelled', 'Called off')], default='proposed', max_length=12)),
                ('places', models.PositiveSmallIntegerField(default=2)),
                ('round_limit', models.PositiveSmallIntegerField(default=30)),
                ('first_blood', models.BooleanField(default=False)),
                ('friendly', models.BooleanField(default=False)),
                ('pin_yields', models.BooleanField(default=True)),
                ('seed', models.CharField(max_length=64)),
                ('commitment', models.CharField(max_length=64)),
                ('dice_rolled', models.PositiveIntegerField(default=0)),
                ('revision', models.PositiveIntegerField(default=0)),
                ('thread_length', models.PositiveIntegerField(default=0)),
                ('snapshot', models.TextField(blank=True)),
                ('snapshot_version', models.CharField(blank=True, max_length=64)),
                ('round', models.PositiveSmallIntegerField(default=0)),
                ('winner', models.CharField(blank=True, max_length=20)),
                ('waits_for_referee', models.BooleanField(default=False)),
                ('question', models.CharField(blank=True, max_length=20)),
                ('waiting_since', models.DateTimeField(default=django.utils.timezone.now)),
                ('created', models.DateTimeField(auto_now_add=True)),
                ('updated', models.DateTimeField(auto_now=True)),
                ('closed', models.DateTimeField(blank=True, null=True)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='fights', to='campaigns.campaign')),
                ('proposer', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('waits_for', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='Combatant',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveSmallIntegerField()),
                ('side', models.CharField(max_length=20)),
                ('name', models.CharField(max_length=60)),
                ('style', models.CharField(blank=True, max_length=40)),
                ('phrase', models.CharField(blank=True, max_length=100)),
                ('accepted', models.BooleanField(default=False)),
                ('engaged', models.BooleanField(default=False)),
                ('preferences', models.JSONField(default=dict)),
                ('armour', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='warriors.armour')),
                ('main', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='warriors.weapon')),
                ('off', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='warriors.weapon')),
                ('player', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='combats', to=settings.AUTH_USER_MODEL)),
                ('warrior', models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name='combats', to='warriors.warrior')),
                ('fight', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='combatants', to='combat.fight')),
            ],
            options={
                'ordering': ['number'],
            },
        ),
        migrations.CreateModel(
            name='Bookmark',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('read', models.PositiveIntegerField()),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('fight', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='combat.fight')),
            ],
        ),
        migrations.CreateModel(
            name='Post',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('play', 'Play'), ('story', 'Story'), ('side', 'Side')], max_length=8)),
                ('number', models.PositiveIntegerField(blank=True, null=True)),
                ('voice', models.CharField(choices=[('player', 'Player'), ('referee', 'Referee'), ('interested', 'Interested'), ('house', 'House')], max_length=12)),
                ('text', models.TextField(blank=True)),
                ('private', models.BooleanField(default=False)),
                ('last_event', models.PositiveIntegerField(default=0)),
                ('injury_names', models.JSONField(default=dict)),
                ('fallbacks', models.JSONField(default=list)),
                ('token', models.CharField(blank=True, max_length=32)),
                ('created', models.DateTimeField(auto_now_add=True)),
                ('edited', models.DateTimeField(blank=True, null=True)),
                ('author', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('combatant', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='combat.combatant')),
                ('fight', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='posts', to='combat.fight')),
                ('private_to', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='Event',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('sequence', models.PositiveIntegerField()),
                ('data', models.TextField()),
                ('fight', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='events', to='combat.fight')),
                ('post', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='events', to='combat.post')),
            ],
        ),
        migrations.AddIndex(
            model_name='fight',
            index=models.Index(fields=['campaign', 'status', '-updated'], name='combat_figh_campaig_596c8b_idx'),
        ),
        migrations.AddIndex(
            model_name='fight',
            index=models.Index(fields=['campaign', 'waits_for_referee'], name='combat_figh_campaig_f3375f_idx'),
        ),
        migrations.AddConstraint(
            model_name='combatant',
            constraint=models.UniqueConstraint(fields=('fight', 'number'), name='one_fighter_a_number'),
        ),
        migrations.AddConstraint(
            model_name='combatant',
            constraint=models.UniqueConstraint(fields=('fight', 'warrior'), name='one_place_a_warrior'),
        ),
        migrations.AddConstraint(
            model_name='combatant',
            constraint=models.UniqueConstraint(condition=models.Q(('engaged', True)), fields=('warrior',), name='one_open_fight'),
        ),
        migrations.AddConstraint(
            model_name='bookmark',
            constraint=models.UniqueConstraint(fields=('fight', 'user'), name='one_bookmark'),
        ),
        migrations.AddConstraint(
            model_name='post',
            constraint=models.UniqueConstraint(fields=('fight', 'number'), name='one_post_a_number'),
        ),
        migrations.AddConstraint(
            model_name='event',
            constraint=models.UniqueConstraint(fields=('fight', 'sequence'), name='one_event_a_number'),
        ),
    ]
