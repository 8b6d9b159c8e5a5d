"""Asking for a check in a scene, and rolling or cancelling it."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.utils.translation import gettext as _
from msgspec.structs import asdict

from campaigns.access.seats import require_referee
from campaigns.accounts.models import User
from campaigns.limits.checks import check_among, check_range, check_text
from campaigns.models import Campaign, Scene, ScenePost
from campaigns.notices.models import Kind
from campaigns.notices.services.notify import tell, withdraw_notices
from campaigns.scenes.selectors.access import SceneSeat, scene_seat
from campaigns.scenes.services.changes import lock_scene, mark_scene_changed
from campaigns.scenes.services.posts import post_in_scene
from campaigns.threads.dice import MAX_LABEL
from warriors.checks.selectors import warriors_in
from warriors.checks.sums import NUMBER, terms_of, title_of, traits_of
from warriors.models import MAX_NAME, Attempt, Change, Warrior
from warriors.rules.checks import MAX_MODIFIER, MAX_TIMES, CheckTerms, grade
from warriors.rules.limits import MAX_SKILL
from warriors.sheets.services import changes

Status = Attempt.Status
# Who rolls a new check.
BY_PLAYERS, OPENLY, IN_SECRET = WAYS = ("players", "openly", "secret")


@dataclass(frozen=True)
class CheckOpponent:
    """A warrior, or else a character with a `name`, whose skill is a number."""

    asked: CheckTerms
    warrior_id: int | None = None
    name: str = ""


@transaction.atomic
def ask_check(
    *,
    user: User,
    scene: Scene,
    warriors: Collection[int],
    asked: CheckTerms,
    opponent: CheckOpponent | None = None,
    label: str = "",
    text: str = "",
    way: str = BY_PLAYERS,
    private: bool = False,
) -> ScenePost:
    """Ask warriors for a check. Those with no player roll at once. Only its players see a `private` one."""
    lock_scene(user, scene)
    require_referee(user, scene.campaign)
    check_among("way", way, WAYS)
    check_text("label", label, MAX_LABEL)
    present = warriors_in(scene).in_bulk()
    if not warriors:
        raise ValidationError({"warriors": _("Choose at least one warrior.")})
    for pk in warriors:
        check_among("warriors", pk, present)
    _check_skill(scene.campaign, asked, "")
    attempts = [Attempt(warrior=one, **asdict(asked)) for pk, one in present.items() if pk in warriors]
    if opponent:
        _check_opponent(scene.campaign, opponent, present.keys() - set(warriors))
        rival = present.get(opponent.warrior_id)
        name = "" if rival else opponent.name
        attempts.append(Attempt(warrior=rival, name=name, opposes=True, **asdict(opponent.asked)))
    players = {player.pk for player in map(_player, attempts) if player}
    post = post_in_scene(
        user=user,
        scene=scene,
        text=text,
        voice=ScenePost.Voice.NARRATOR,
        private=private or way == IN_SECRET,
        readers=players if private and way != IN_SECRET else (),
        has_cards=True,
    )
    for attempt in attempts:
        attempt.post, attempt.label = post, label
        if way == BY_PLAYERS and _player(attempt):
            attempt.save()
            _call(attempt, user)
        else:
            _roll(attempt, by_referee=True, secret=way == IN_SECRET)
    if way == OPENLY:
        _announce_result(post, user)
    return post


@transaction.atomic
def answer_check(*, user: User, attempt: Attempt) -> None:
    """Roll for one's own warrior. A second tap finds it rolled, and does nothing."""
    here = _lock(user, attempt.post)
    attempt.refresh_from_db()
    if not (here.seat.plays and _player(attempt) == user):
        raise PermissionDenied(_("That warrior is not yours."))
    if attempt.status == Status.CANCELLED:
        raise ValidationError(_("That check was cancelled."), code="stale")
    if attempt.status == Status.WAITING:
        _roll(attempt)
        _announce_result(attempt.post, user)


@transaction.atomic
def roll_for_them(*, user: User, post: ScenePost, secret: bool = False) -> None:
    """Roll for everyone who has not answered."""
    for attempt in _still_waiting(user, post):
        _roll(attempt, by_referee=True, secret=secret)
    _announce_result(post, user)


@transaction.atomic
def cancel_check(*, user: User, post: ScenePost) -> None:
    """What has been rolled stays."""
    _cancel(_still_waiting(user, post))


def cancel_checks_of(scene: Scene) -> None:
    """The scene has closed."""
    _cancel(Attempt.objects.filter(post__scene=scene, status=Status.WAITING))


def settle_checks_of(warrior: Warrior, change: Change.Kind) -> None:
    """A warrior who has died or retired rolls nothing. One who changes hands is rolled by his new player."""
    waiting = warrior.attempts.filter(status=Status.WAITING)
    if change in (Change.Kind.DIED, Change.Kind.RETIRED):
        _cancel(waiting)
    else:
        for attempt in waiting:
            _call(attempt, None)


def _check_skill(campaign: Campaign, asked: CheckTerms, prefix: str) -> None:
    check_among(f"{prefix}trait", asked.trait, traits_of(campaign))
    check_range(f"{prefix}times", asked.times, 1, MAX_TIMES)
    check_range(f"{prefix}number", asked.number, int(asked.trait == NUMBER), MAX_SKILL)
    check_range(f"{prefix}modifier", asked.modifier, -MAX_MODIFIER, MAX_MODIFIER)


def _check_opponent(campaign: Campaign, opponent: CheckOpponent, others: Collection[int]) -> None:
    if not opponent.warrior_id:
        check_text("rival_name", opponent.name, MAX_NAME, required=True)
        if opponent.asked.trait != NUMBER:
            raise ValidationError({"rival_trait": _("A character has no sheet, so name a number.")})
    elif opponent.warrior_id not in others:
        raise ValidationError({"rival": _("Choose a warrior of the scene who is not on the other side.")})
    _check_skill(campaign, opponent.asked, "rival_")


def _lock(user: User, post: ScenePost) -> SceneSeat:
    here = lock_scene(user, post.scene)
    if not here.posts.filter(pk=post.pk).exists():
        raise PermissionDenied
    return here


def _still_waiting(user: User, post: ScenePost) -> list[Attempt]:
    require_referee(user, _lock(user, post).seat.campaign)
    if not (waiting := list(post.attempts.filter(status=Status.WAITING))):
        raise ValidationError(_("That check no longer waits for anyone."), code="stale")
    return waiting


def _roll(attempt: Attempt, by_referee: bool = False, secret: bool = False) -> None:
    special_range = attempt.post.campaign.rules.special_range
    attempt.terms = terms_of(attempt)
    attempt.skill = max(0, sum(value for _name, value in attempt.terms))
    attempt.face = changes.roll_die(100)
    attempt.grade, attempt.special_range = grade(attempt.face, attempt.skill, special_range), special_range
    attempt.by_referee, attempt.secret = by_referee, secret
    _end(attempt, Status.ROLLED)


def _cancel(attempts: Iterable[Attempt]) -> None:
    for attempt in attempts:
        _end(attempt, Status.CANCELLED)


def _end(attempt: Attempt, status: str) -> None:
    attempt.status = status
    attempt.save()
    withdraw_notices(f"attempt:{attempt.pk}")
    mark_scene_changed(attempt.post.scene, attempt.post)


def _player(attempt: Attempt) -> User | None:
    return attempt.warrior.owner if attempt.warrior else None


def _reading(post: ScenePost, users: Iterable[User | None]) -> list[User]:
    seats = ((user, scene_seat(user, post.scene)) for user in set(users) if user)
    return [user for user, here in seats if here and here.posts.filter(pk=post.pk).exists()]


def _call(attempt: Attempt, actor: User | None) -> None:
    post = attempt.post
    where = post.campaign, f"attempt:{attempt.pk}", post.get_absolute_url()
    players = _reading(post, [_player(attempt)])
    tell(players, Kind.CHECK, *where, actor=actor, name=str(attempt), check=lambda: title_of(attempt))


def _announce_result(post: ScenePost, actor: User) -> None:
    """Once nobody is awaited, tell whoever asked, and the players whose rolls can be seen."""
    attempts = list(post.attempts.all())
    if all(attempt.status != Status.WAITING for attempt in attempts):
        users = _reading(post, [post.author, *(_player(one) for one in attempts if not one.secret)])
        where = post.campaign, f"check:{post.pk}", post.get_absolute_url()
        tell(users, Kind.CHECKED, *where, actor=actor, check=lambda: title_of(attempts[0]))
