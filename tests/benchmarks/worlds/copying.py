"""Copies rows, where playing so much would take too long."""

from datetime import timedelta

from campaigns.notices.models import Notice
from combat.models import Combatant, Event, Fight, Post


def cloned(row, **changes):
    values = {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}
    return type(row)(**values | {"id": None} | changes)


def copy_with_events(fight, times):
    posts, events = list(fight.posts.all()), list(fight.events.all())
    for copy in Fight.objects.bulk_create(cloned(fight) for _ in range(times)):
        Combatant.objects.bulk_create(
            cloned(row, fight_id=copy.pk, engaged=False) for row in fight.combatants.all()
        )
        fighters = dict(
            zip(
                fight.combatants.values_list("pk", flat=True),
                copy.combatants.values_list("pk", flat=True),
                strict=True,
            )
        )
        copied = Post.objects.bulk_create(
            cloned(row, fight_id=copy.pk, combatant_id=fighters.get(row.combatant_id)) for row in posts
        )
        ids = {old.pk: new.pk for old, new in zip(posts, copied, strict=True)}
        Event.objects.bulk_create(cloned(row, fight_id=copy.pk, post_id=ids[row.post_id]) for row in events)
        yield copy


def copy_closed(fight, times):
    dates = (fight.closed - timedelta(hours=n) for n in range(1, times + 1))
    copies = type(fight).objects.bulk_create(cloned(fight, closed=date) for date in dates)
    for row in (*fight.combatants.all(), *fight.posts.all(), *fight.results.all(), fight.bout):
        type(row).objects.bulk_create(cloned(row, fight_id=copy.pk) for copy in copies)
    for row in Notice.objects.filter(path=fight.get_absolute_url()):
        Notice.objects.bulk_create(cloned(row, topic=f"fight:{copy.pk}", mail_due=None) for copy in copies)
    for combatant in fight.combatants.all():
        for row in combatant.warrior.history.filter(fight_id=fight.pk):
            type(row).objects.bulk_create(cloned(row, fight_id=copy.pk) for copy in copies)
