"""Public campaigns, with what a stranger needs to choose among them."""

from datetime import timedelta
from typing import Any

from django.db.models import (
    BooleanField,
    Exists,
    ExpressionWrapper,
    F,
    IntegerField,
    OuterRef,
    Q,
    QuerySet,
    Subquery,
)
from django.db.models.functions import Coalesce, Greatest
from django.utils import timezone

from campaigns.models import Campaign, Member, Role, ScenePost
from campaigns.sql.counting import count_rows
from combat.models import Combatant, Fight
from combat.models.deadlines import Deadlines

# A campaign in which nothing has happened for this long goes to the end of the list.
QUIET_AFTER = timedelta(days=30)
# By the hours that a player has for a turn. None at all is 0.
PACES = {
    "quick": Q(turn_hours__range=(1, 24)),
    "steady": Q(turn_hours__range=(25, 72)),
    "slow": Q(turn_hours__gt=72) | Q(turn_hours=0),
}


def open_challenges() -> QuerySet[Fight]:
    """The proposed fights that have a place for anyone."""
    taken = count_rows(Combatant.objects.filter(fight=OuterRef("pk")))
    return Fight.objects.filter(status=Fight.Status.PROPOSED).alias(taken=taken).filter(taken__lt=F("places"))


def listed_campaigns() -> QuerySet[Any]:
    """The living ones that want players come first, and then the most lately active.

    Each is annotated with what its card shows. `free_places` is None where there is no limit.
    """
    here = {"campaign": OuterRef("pk")}
    fights = Fight.objects.filter(**here).order_by("-updated").values("updated")
    posts = ScenePost.objects.filter(**here, private=False, scene__for_everyone=True).order_by("-pk")
    # One status at a time, so that each reads a single row of the index.
    statuses = (Fight.Status.PROPOSED, Fight.Status.LIVE, Fight.Status.CLOSED)
    latest = [*(fights.filter(status=status) for status in statuses), posts.values("created")]
    hours = Subquery(Deadlines.objects.filter(**here).values("turn_hours"))
    has_room = Q(max_players=None) | Q(max_players__gt=F("players"))
    campaigns = Campaign.objects.filter(public=True, archived=False, practice=False, arena=False).annotate(
        players=count_rows(Member.objects.filter(**here, role=Role.PLAYER)),
        free_places=ExpressionWrapper(F("max_players") - F("players"), IntegerField()),
        turn_hours=Coalesce(hours, Deadlines().turn_hours, output_field=IntegerField()),
        challenges=count_rows(open_challenges().filter(**here)),
        active=Greatest(*(Coalesce(Subquery(one[:1]), "created") for one in latest)),
        is_alive=ExpressionWrapper(Q(active__gt=timezone.now() - QUIET_AFTER), BooleanField()),
        recruits=ExpressionWrapper(Q(wants_players=True) & has_room, BooleanField()),
    )
    return campaigns.order_by("-is_alive", "-recruits", "-active", "-pk")


def matching(
    *, language: str = "", pace: str = "", alive: bool = False, places: bool = False, challenges: bool = False
) -> QuerySet[Any]:
    """A campaign that names no language is found in both."""
    wanted = [
        (language, Q(language__in=[language, ""])),
        (pace, PACES.get(pace, Q())),
        (alive, Q(is_alive=True)),
        (places, Q(recruits=True)),
        (challenges, Q(challenges__gt=0)),
    ]
    return listed_campaigns().filter(*(condition for asked, condition in wanted if asked))


def suggested_to(user_id: int | None) -> QuerySet[Any]:
    """The list, less the user's own campaigns."""
    return listed_campaigns().filter(
        ~Exists(Member.objects.filter(campaign=OuterRef("pk"), user=user_id or 0))
    )
