"""Who can be asked for a check, the checks that wait for a player, and the dice that a user has rolled."""

from typing import Any

from django.apps import apps
from django.db.models import Exists, OuterRef, Q, QuerySet

from campaigns.accounts.models import User
from campaigns.models import Scene
from campaigns.scenes.selectors.access import visible_posts
from warriors.models import Attempt, PostRoll, Warrior


def warriors_in(scene: Scene) -> QuerySet[Warrior]:
    """The active warriors of the house, and those who may be in the scene. Its cast comes first."""
    active = Warrior.objects.filter(campaign=scene.campaign_id, status=Warrior.Status.ACTIVE)
    in_cast = Exists(scene.participants.filter(warrior_id=OuterRef("pk")))
    if not scene.for_everyone:
        active = active.filter(Q(house=True) | Q(in_cast))
    return active.order_by(in_cast.desc(), "house", "search_name", "pk")


def checks_waiting_for(user: User) -> QuerySet[Attempt]:
    readable = visible_posts(user).filter(pk=OuterRef("post"), campaign__archived=False)
    waiting = Attempt.objects.filter(Exists(readable), status=Attempt.Status.WAITING, warrior__owner=user.pk)
    return waiting.select_related("warrior", "post__scene", "post__campaign")


def roll_models() -> list[Any]:
    """Every table of dice that were typed in posts."""
    return [one for one in apps.get_models() if issubclass(one, PostRoll)]


def dice_of(user: User) -> list[dict[str, Any]]:
    """The dice that a user has rolled, for his personal data.

    Only referees learn how his secret dice fell.
    """
    return [
        {"post": roll.post.get_absolute_url(), "label": roll.label, "dice": roll.expression}
        | ({} if roll.secret else {"faces": roll.faces, "total": roll.total})
        for model in roll_models()
        for roll in model.objects.filter(post__author=user).select_related("post")
    ]
