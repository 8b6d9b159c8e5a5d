"""Takes the friendlies of each campaign's current season out of that season's wins, losses and draws."""

from django.db import migrations
from django.db.models import Count, Exists, F, OuterRef

PAST_TALLY = {"win": "past_wins", "loss": "past_losses", "draw": "past_draws"}


def count_friendlies(apps, step):
    Result, Season, Standing = (apps.get_model("combat", name) for name in ("Result", "Season", "Standing"))
    closed = Season.objects.filter(campaign=OuterRef("fight__campaign"), number=OuterRef("fight__bout__season"))
    friendlies = Result.objects.filter(~Exists(closed), ranked=False)
    for warrior, outcome, count in list(friendlies.values_list("warrior", "outcome").annotate(Count("pk"))):
        tally = PAST_TALLY[outcome]
        Standing.objects.filter(warrior=warrior).update(**{tally: F(tally) + step * count})


def leave_out(apps, schema_editor):
    count_friendlies(apps, 1)


def put_back(apps, schema_editor):
    count_friendlies(apps, -1)


class Migration(migrations.Migration):
    dependencies = [("combat", "0006_stunts_and_encounters")]

    operations = [migrations.RunPython(leave_out, put_back)]
