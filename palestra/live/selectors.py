"""Who may watch a topic, and whether that still holds.

A stream keeps the facts that its right depends on. Those of all streams are read again in a few queries, and
the pages' own selectors are asked only about a stream whose facts have changed.
"""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.models import Session
from django.db.models import Count, Max, Sum
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils import timezone

from campaigns.access.seats import Seat, Viewer, visible_seat
from campaigns.accounts.models import User
from campaigns.models import Campaign, Member
from campaigns.scenes.selectors.access import SceneSeat, visible_scene
from combat.models import Combatant, Fight


@dataclass(eq=False)
class Watch:
    """One viewer's interest in one topic. `kind` is "fight", "scene" or "user"."""

    kind: str
    key: int
    user_id: int | None
    session: str | None
    # Its hash: a new password ends the sign-in.
    password: str
    campaign_id: int | None = None
    # The viewer's role, and whether the campaign is public.
    standing: tuple[str | None, bool] | None = None
    # Of a scene: a summary of what the viewer can see, so that another's secret post tells him nothing.
    seen: Any = None
    # For the cast of a private scene, the right depends on more than `standing`.
    by_cast: bool = False
    # A member who neither plays in the fight nor referees it, or someone who is no member.
    is_onlooker: bool = False
    topic: str = field(init=False)

    def __post_init__(self) -> None:
        self.topic = f"{self.kind}:{self.key}"


def watch_for(viewer: Viewer, session: str | None, kind: str, key: int) -> Watch:
    """Raise Http404 if the viewer may not read that page."""
    signed_in = isinstance(viewer, User)
    watch = Watch(kind, key, viewer.pk, session if signed_in else None, getattr(viewer, "password", ""))
    _look(watch, viewer)
    return watch


def review(watches: Collection[Watch], *, changed: bool) -> tuple[set[Watch], set[Watch]]:
    """Return those that have lost their right and, if their topics have `changed`, those that have news."""
    lost = _signed_out(watches)
    standings = _access_of([one for one in watches if one.campaign_id])
    quiet: set[Watch] = set()
    alike: dict[tuple[str, int | None], list[Watch]] = {}
    for watch in set(watches) - lost:
        is_scene = watch.kind == "scene" and (changed or watch.by_cast)
        if is_scene or (watch.campaign_id and standings[watch] != watch.standing):
            # All who are not members see the same.
            member = watch.user_id if (standings[watch] or (None,))[0] else None
            alike.setdefault((watch.topic, member), []).append(watch)
    users = User.objects.in_bulk({member for _topic, member in alike if member})
    for (_topic, member), group in alike.items():
        now = Watch(group[0].kind, group[0].key, member, None, "")
        try:
            _look(now, users.get(member) or AnonymousUser())
        except Http404:
            lost.update(group)
            continue
        for watch in group:
            if watch.kind == "scene" and watch.seen == now.seen:
                quiet.add(watch)
            watch.standing, watch.by_cast, watch.is_onlooker = now.standing, now.by_cast, now.is_onlooker
            watch.seen = now.seen if changed else watch.seen
    return lost, set(watches) - lost - quiet if changed else set()


def _look(watch: Watch, viewer: Viewer) -> None:
    seat: Seat
    if watch.kind == "fight":
        seat = visible_seat(viewer, get_object_or_404(Campaign, pk__in=_campaign_of_fight(watch.key)))
        watch.is_onlooker = not (seat.referees or (seat.plays and _fights_in(watch.key, viewer)))
    elif watch.kind == "scene":
        here = visible_scene(viewer, watch.key)
        seat, watch.seen = here.seat, _summary(here)
        watch.is_onlooker = not seat.role
        watch.by_cast = not (here.scene.for_everyone or seat.referees)
    elif watch.kind == "user" and watch.key == viewer.pk:
        return
    else:
        raise Http404
    watch.campaign_id, watch.standing = seat.campaign.pk, (seat.role, seat.campaign.public)


def _fights_in(fight_id: int, viewer: Viewer) -> bool:
    return Combatant.objects.filter(fight=fight_id, player=viewer.pk).exists()


def _campaign_of_fight(fight_id: int) -> Any:
    return Fight.objects.filter(pk=fight_id).values("campaign")


def _summary(here: SceneSeat) -> Any:
    scene, posts = here.scene, here.posts.aggregate(Count("pk"), Max("pk"), Sum("revision"))
    return scene.title, scene.closed, posts, set(scene.waits_for.values_list("pk", flat=True))


def _signed_out(watches: Collection[Watch]) -> set[Watch]:
    signed_in = [one for one in watches if one.user_id]
    sessions = Session.objects.filter(
        pk__in={one.session for one in signed_in}, expire_date__gt=timezone.now()
    )
    alive = set(sessions.values_list("pk", flat=True))
    users = User.objects.filter(pk__in={one.user_id for one in signed_in}, is_active=True)
    passwords = dict(users.values_list("pk", "password"))
    return {
        one
        for one in signed_in
        if one.session not in alive or passwords.get(one.user_id or 0) != one.password
    }


def _access_of(watches: list[Watch]) -> dict[Watch, tuple[str | None, bool] | None]:
    """None where the campaign has been deleted."""
    campaigns, users = {one.campaign_id for one in watches}, {one.user_id for one in watches if one.user_id}
    public = dict(Campaign.objects.filter(pk__in=campaigns).values_list("pk", "public"))
    members = Member.objects.filter(campaign__in=campaigns, user__in=users)
    roles = {
        (campaign, user): role for campaign, user, role in members.values_list("campaign", "user", "role")
    }
    return {
        one: (roles.get((one.campaign_id, one.user_id or 0)), public[one.campaign_id])
        if one.campaign_id in public
        else None
        for one in watches
    }
