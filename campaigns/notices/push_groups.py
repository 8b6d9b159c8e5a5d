"""The groups of notices among which a device chooses. A kind that is in none is among the other news."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from campaigns.notices.models import FOR_REFEREES, Kind


class Group(models.TextChoices):
    TURNS = "turns", _("Your turns and deadlines")
    REQUESTS = "requests", _("Challenges, and other requests to you")
    RESULTS = "results", _("How your fights end")
    MESSAGES = "messages", _("Mentions, secrets and messages")
    SCENES = "scenes", _("New posts in your scenes")
    REFEREEING = "refereeing", _("What waits for you as a referee")
    NEWS = "news", _("Other news of your warriors and campaigns")


KINDS = {
    Group.TURNS: (Kind.TURN, Kind.REMINDER, Kind.MISSED, Kind.SCENE_WAITS, Kind.CHECK),
    Group.REQUESTS: (
        *(Kind.CHALLENGE, Kind.TAKEN_UP, Kind.MATCH, Kind.SUMMONS, Kind.AMBUSHED),
        *(Kind.SENT_BACK, Kind.STYLE_SENT_BACK, Kind.PUPIL),
    ),
    Group.RESULTS: (
        *(Kind.ENDED, Kind.CLOSED, Kind.ANNULLED, Kind.CALLED_OFF),
        *(Kind.DIED, Kind.MATCH_WON, Kind.MATCH_LOST),
    ),
    Group.MESSAGES: (Kind.MENTION, Kind.SECRET, Kind.ASIDE, Kind.ANSWER),
    Group.SCENES: (Kind.IN_SCENE, Kind.SCENE_NEWS, Kind.CHECKED),
    Group.REFEREEING: FOR_REFEREES,
}


def group_of(kind: str) -> Group:
    return next((group for group, kinds in KINDS.items() if kind in kinds), Group.NEWS)
