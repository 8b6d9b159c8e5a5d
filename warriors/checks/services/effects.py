"""What a referee does to a sheet from a scene. Each act is a post, which the sheet's history points at.

The post's words are not copied to the history, since fewer people may be able to read the scene.
"""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _
from msgspec.structs import asdict

from campaigns.access.seats import require_referee
from campaigns.accounts.models import User
from campaigns.limits.checks import check_among, check_range, check_text
from campaigns.models import Scene, ScenePost
from campaigns.notices.models import Kind
from campaigns.notices.services.notify import tell
from campaigns.scenes.services.changes import lock_scene
from campaigns.scenes.services.posts import post_in_scene
from warriors.amending.services import mend_injury
from warriors.checks.selectors import warriors_in
from warriors.downtime.services.rest import grant_rest
from warriors.fighting.services import unequip_useless_arms
from warriors.models import MAX_NAME, Change, Injury, Warrior, labels
from warriors.rules import body
from warriors.rules.limits import MAX_INJURY_POINTS, MAX_INJURY_WEEKS
from warriors.sheets.selectors.history import latest_change
from warriors.sheets.services.changes import lock_warrior, record_change, require_unengaged


def injure(
    *, user: User, scene: Scene, warrior: Warrior, injury: body.Injury, name: str = "", text: str = ""
) -> ScenePost:
    with _posting(user, scene, [warrior], text) as post:
        _check_injury(injury, name)
        columns = asdict(injury) | {"characteristic": injury.characteristic or ""}
        row = warrior.injuries.create(name=name, scene_post_id=post.pk, **columns)
        record_change(warrior, Change.Kind.INJURED, actor=user, name=name, injury=injury)
        unequip_useless_arms(warrior)
        warrior.save(update_fields=["main", "off"])
        _announce(Kind.INJURED, row, user)
    return post


def heal(*, user: User, scene: Scene, injury: Injury, text: str = "") -> ScenePost:
    with _posting(user, scene, [injury.warrior], text) as post:
        mend_injury(user, injury.warrior, injury.pk)
        _announce(Kind.HEALED, injury, user)
    return post


def rest(*, user: User, scene: Scene, warriors: Collection[Warrior], weeks: int, text: str = "") -> ScenePost:
    with _posting(user, scene, warriors, text) as post:
        for warrior in warriors:
            grant_rest(user=user, campaign=scene.campaign, weeks=weeks, warrior=warrior)
    return post


@contextmanager
def _posting(user: User, scene: Scene, warriors: Collection[Warrior], text: str) -> Iterator[ScenePost]:
    """Post in the scene, and make that post the cause of whatever the block adds to these histories."""
    with transaction.atomic():
        lock_scene(user, scene)
        require_referee(user, scene.campaign)
        if not warriors:
            raise ValidationError({"warriors": _("Choose at least one warrior.")})
        present = warriors_in(scene).in_bulk()
        for warrior in warriors:
            check_among("warrior", warrior.pk, present)
            lock_warrior(warrior)
            require_unengaged(warrior)
        before = [(warrior, latest_change(warrior)) for warrior in warriors]
        post = post_in_scene(
            user=user, scene=scene, text=text, voice=ScenePost.Voice.NARRATOR, has_cards=True
        )
        yield post
        for warrior, last in before:
            warrior.history.filter(pk__gt=last).update(scene_post_id=post.pk)


def _check_injury(injury: body.Injury, name: str) -> None:
    check_text("name", name, MAX_NAME)
    check_among("location", injury.location, body.LOCATIONS)
    check_among("kind", injury.kind, labels.INJURY)
    check_range("points", injury.points, 0, MAX_INJURY_POINTS)
    if injury.points and not injury.characteristic:
        raise ValidationError({"characteristic": _("Choose the characteristic that loses those points.")})
    check_among("characteristic", injury.characteristic, (None, *body.CHARACTERISTICS))
    if injury.weeks is not None:
        check_range("weeks", injury.weeks, 1, MAX_INJURY_WEEKS)


def _announce(kind: Kind, injury: Injury, actor: User) -> None:
    warrior = injury.warrior
    where = warrior.campaign, f"injury:{injury.pk}", warrior.get_absolute_url()
    tell([warrior.owner], kind, *where, actor=actor, name=warrior.name, news=lambda: str(injury))
