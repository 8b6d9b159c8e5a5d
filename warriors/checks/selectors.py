"""Who can be asked for a check, the checks that wait for a player, and the dice that a viewer may see."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from django.apps import apps
from django.db.models import Exists, OuterRef, Q, QuerySet

from campaigns.accounts.models import User
from campaigns.models import Scene
from campaigns.scenes.selectors.access import visible_posts
from warriors.models import Attempt, PostRoll, Warrior, labels
from warriors.rules.dice import parse


@dataclass(frozen=True)
class ShownRoll:
    """A post's roll for one viewer.

    With no `total`, he rolled it for the referees and is not told how it fell.
    """

    label: str
    expression: str
    secret: bool
    in_secret_part: bool
    faces: tuple[int, ...] = ()
    bonus: str = ""
    total: int | None = None


def shown_rolls(
    rolls: Iterable[Any], authors: Mapping[int, int | None], user_id: int | None, referees: bool
) -> dict[int, list[ShownRoll]]:
    """By post, the rolls that a reader of those posts may know of. `authors` is by post too."""
    found = defaultdict(list)
    for roll in rolls:
        is_author = bool(user_id) and authors[roll.post_id] == user_id
        is_reader = not roll.secret and (roll.readers is None or user_id in roll.readers)
        if referees or is_author or is_reader:
            found[roll.post_id].append(_shown_roll(roll, sees_result=referees or not roll.secret))
    return found


def _shown_roll(roll: PostRoll, sees_result: bool) -> ShownRoll:
    known = roll.label, roll.expression.replace("-", "−"), roll.secret, roll.readers is not None
    if not sees_result:
        return ShownRoll(*known)
    bonus = parse(roll.expression).bonus
    return ShownRoll(*known, tuple(roll.faces), labels.signed(bonus) if bonus else "", roll.total)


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
