"""Who may read a scene and its posts. Pages, notices, search and exports all ask here."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import Http404

from campaigns.access.seats import Seat, Viewer, seat_of, visible_seat
from campaigns.accounts.models import User
from campaigns.models import Campaign, Member, Participant, Role, Scene, ScenePost
from campaigns.sql.rows import load_related, row_or_404
from campaigns.threads import hooks
from campaigns.threads.selectors import open_to


@dataclass(frozen=True)
class SceneSeat:
    """A scene and a viewer who may read its posts after the one with id `reads_after`."""

    scene: Scene
    seat: Seat
    viewer: Viewer
    reads_after: int

    @property
    def manages(self) -> bool:
        """A player manages the scenes that he opened."""
        own = self.seat.plays and self.scene.opener_id == self.viewer.pk
        return (self.seat.referees or own) and not (self.scene.is_talk or self.seat.campaign.archived)

    @property
    def takes_part(self) -> bool:
        """Spectators write only in talk."""
        return bool(self.seat.role) if self.scene.is_talk else self.seat.plays

    @property
    def may_post(self) -> bool:
        return self.takes_part and not (self.scene.closed or self.seat.campaign.archived)

    @cached_property
    def posts(self) -> QuerySet[ScenePost]:
        """The scene's posts that the viewer may see, oldest first."""
        posts = self.scene.posts.order_by("pk")
        if self.reads_after:
            posts = posts.filter(pk__gt=self.reads_after)
        return posts if self.seat.referees else posts.filter(open_to(ScenePost, self.confidant_id))

    @property
    def confidant_id(self) -> int | None:
        """The id under which the viewer is shown secrets. Only members are."""
        return self.viewer.pk if self.seat.role else None


def scene_seat(viewer: Viewer, scene: Scene, seat: Seat | None = None) -> SceneSeat | None:
    """The viewer's place in a scene, or None if he may not read it."""
    seat = seat or seat_of(viewer, scene.campaign)
    if not (seat.role or seat.campaign.public):
        return None
    if scene.for_everyone or seat.referees or (seat.role and scene.opener_id == viewer.pk):
        return SceneSeat(scene, seat, viewer, 0)
    if not (seat.role and viewer.pk):
        return None
    parts = scene.participants.filter(warrior_id__in=hooks.warrior_ids_of(viewer.pk))
    first = min(parts.values_list("reads_after", flat=True), default=None)
    return None if first is None else SceneSeat(scene, seat, viewer, first)


def visible_scene(viewer: Viewer, scene: Scene | int) -> SceneSeat:
    """Like `scene_seat`, but a 404 for whoever may not read it."""
    if isinstance(scene, int):
        scene = row_or_404(Scene, scene)
        load_related([scene], "campaign", Campaign)
    if not (found := scene_seat(viewer, scene, visible_seat(viewer, scene.campaign))):
        raise Http404
    return found


def readers_of(scene: Scene, writers_only: bool = False) -> list[User]:
    """The members who can read what is posted in the scene now."""
    members = Member.objects.filter(campaign=scene.campaign_id).select_related("user")
    if writers_only:
        members = members.exclude(role=Role.SPECTATOR)
    if not scene.for_everyone:
        cast = hooks.characters(
            scene.campaign_id, list(scene.participants.values_list("warrior_id", flat=True))
        )
        players = {scene.opener_id, *(one.player_id for one in cast)} - {None}
        members = members.filter(Q(role=Role.REFEREE) | Q(user__in=players))
    return [member.user for member in members.order_by("user__username")]


def arrived_by(user: User, scene: Scene, post_id: int) -> bool:
    """Whether he may read the scene as far back as that post."""
    here = scene_seat(user, scene)
    return bool(here and here.reads_after < post_id)


def visible_scenes(viewer: Viewer) -> QuerySet[Scene]:
    """The scenes that the viewer may read, in all campaigns."""
    public = Q(campaign__public=True, for_everyone=True)
    if not viewer.pk:
        return Scene.objects.filter(public)
    in_cast = Participant.objects.filter(scene=OuterRef("pk"), warrior_id__in=hooks.warrior_ids_of(viewer.pk))
    admitted = Q(for_everyone=True) | Q(opener=viewer.pk) | Q(Exists(in_cast))
    return Scene.objects.filter(public | _refereed(viewer.pk) | (_joined(viewer.pk) & admitted))


def visible_posts(viewer: Viewer) -> QuerySet[ScenePost]:
    """The scene posts that the viewer may see, in all campaigns.

    Show their prose through `campaigns.threads.selectors.text_for`.
    """
    public = Q(campaign__public=True, scene__for_everyone=True, private=False)
    if not viewer.pk:
        return ScenePost.objects.filter(public)
    in_cast = Participant.objects.filter(
        scene=OuterRef("scene"),
        warrior_id__in=hooks.warrior_ids_of(viewer.pk),
        reads_after__lt=OuterRef("pk"),
    )
    admitted = Q(scene__for_everyone=True) | Q(scene__opener=viewer.pk) | Q(Exists(in_cast))
    as_member = _joined(viewer.pk) & admitted & open_to(ScenePost, viewer.pk)
    return ScenePost.objects.filter(public | _refereed(viewer.pk) | as_member)


def _joined(user_id: int) -> Q:
    return Q(campaign__in=Member.objects.filter(user=user_id).values("campaign"))


def _refereed(user_id: int) -> Q:
    return Q(campaign__in=Member.objects.filter(user=user_id, role=Role.REFEREE).values("campaign"))
