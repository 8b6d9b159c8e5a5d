"""Loads one fight for one viewer, with what that viewer may do in it."""

from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from typing import Any, NamedTuple

from django.db import connection
from django.db.models import Exists, OuterRef
from django.http import Http404
from django.utils.translation import gettext as _

from campaigns.access.seats import Seat, Viewer, seat_of
from campaigns.accounts.models import User
from campaigns.models import Campaign, Member, Role
from campaigns.sql.rows import can_be_an_id, load_related, rows_from, rows_where
from campaigns.threads.selectors import text_for
from campaigns.web.addresses import address_of
from combat.engine.decisions import Decision
from combat.engine.state import State
from combat.models import Combatant, Fight, Post
from combat.models.fights import today
from combat.narration import Participants
from combat.selectors.states import rebuilt_state, snapshot_of
from warriors.models import Warrior
from warriors.rules.places import Place
from warriors.sheets.faces import face_of
from warriors.sheets.selectors.numbers import Kit

RECAP_POSTS = 4
# Every page, poll and turn of a fight runs one of these.
_IF_VISIBLE = """
    FROM combat_fight fight
    JOIN campaigns_campaign campaign ON campaign.id = fight.campaign_id
    LEFT JOIN campaigns_member member ON member.campaign_id = campaign.id AND member.user_id = %(user)s
    WHERE fight.id = %(fight)s AND (campaign.public OR member.id IS NOT NULL)
"""
_VERSION_FOR_VIEWER = "SELECT fight.commitment, fight.revision, fight.paused_until" + _IF_VISIBLE
_FIGHT_FOR_VIEWER = (
    """
    SELECT fight.*, member.role,
        (SELECT read FROM combat_bookmark WHERE fight_id = fight.id AND user_id = %(user)s) AS read,
        EXISTS (SELECT 1 FROM combat_match WHERE fight_id = fight.id) AS is_match,
        EXISTS (
            SELECT 1 FROM combat_post WHERE fight_id = fight.id AND number IS NULL AND kind = 'side'
        ) AS has_side_posts
"""
    + _IF_VISIBLE
)
_POSTS_AFTER = "SELECT * FROM combat_post WHERE fight_id = %s AND number > %s AND NOT private"


@dataclass(frozen=True)
class Part:
    """A fight together with one viewer's role and permissions in it.

    The viewer may be the player of some of its fighters, its referee, both or neither. It also caches the
    fight's combatants and state.
    """

    viewer: Viewer
    fight: Fight
    seat: Seat
    # The last post that the viewer has read. Only `visible_fight` looks it up.
    read: int | None = field(default=None, kw_only=True)

    @cached_property
    def combatants(self) -> list[Combatant]:
        """The fighters, with their warriors. A live fight's players are loaded only by `with_players`."""
        found = sorted(rows_where(Combatant, "fight_id", [self.fight.pk]), key=lambda one: one.number)
        load_related(found, "warrior", Warrior)
        if self.fight.status != Fight.Status.LIVE:
            load_related(found, "player", User)
        return found

    @cached_property
    def with_players(self) -> list[Combatant]:
        """The same `combatants`, for whatever names their players. A player's page names none."""
        if self.fight.status == Fight.Status.LIVE:
            load_related(self.combatants, "player", User)
        return self.combatants

    @cached_property
    def is_match(self) -> bool:
        """Whether the fight belongs to a tournament."""
        return hasattr(self.fight, "match")

    @cached_property
    def has_side_posts(self) -> bool:
        """Whether the side thread has posts.

        It counts those that the viewer may not see, so no page shows it.
        """
        return self.fight.posts.filter(kind=Post.Kind.SIDE).exists()

    @cached_property
    def snapshot(self) -> State | None:
        return snapshot_of(self.fight)

    @cached_property
    def state(self) -> State:
        return self.snapshot or rebuilt_state(self.fight)

    @cached_property
    def cast(self) -> Participants:
        return Participants(
            self.state.setup,
            tuple(one.name for one in self.combatants),
            address_of("rulebook", self.fight.campaign_id),
            tuple(one.warrior.sex for one in self.combatants),
            tuple(one.beast for one in self.combatants),
        )

    @cached_property
    def faces(self) -> list[str]:
        """The address of each fighter's portrait or drawn face."""
        weapons = [self.cast.carried(who, "main") for who in range(len(self.state.fighters))]
        named = {who: weapon.name.en if weapon else "" for who, weapon in enumerate(weapons)}
        return [face_of(one.warrior, named.get(one.number)) for one in self.combatants]

    @property
    def place(self) -> Place | None:
        """The place that the first event pinned or, before that, the one that was chosen."""
        if self.state.fighters:
            return self.state.setup.place
        return self.fight.place.pinned() if self.fight.place else None

    @cached_property
    def last_posts(self) -> list[Post]:
        """The last few posts of the main thread, which notices recap."""
        posts = rows_from(Post, _POSTS_AFTER, [self.fight.pk, self.fight.thread_length - RECAP_POSTS])
        speakers = {one.pk: one for one in self.combatants}
        for post in posts:
            post.fight = self.fight
            post.combatant = speakers.get(post.combatant_id or 0)
        return sorted(posts, key=lambda post: post.number or 0)

    @cached_property
    def own(self) -> list[Combatant]:
        """The fighters that the viewer plays."""
        return [one for one in self.combatants if self.seat.plays and one.player_id == self.viewer.pk]

    @property
    def interested(self) -> list[Combatant]:
        """The viewer's fighters, less those that the viewer only plays for the house."""
        return [one for one in self.own if not one.house]

    @cached_property
    def referees(self) -> bool:
        """Whether the viewer referees this fight.

        A referee who fights in it does only if every other referee fights in it too.
        """
        if not self.seat.referees or not self.interested:
            return self.seat.referees
        fights = Combatant.objects.filter(fight=self.fight, player=OuterRef("user"), house=False)
        referees = Member.objects.filter(campaign=self.fight.campaign_id, role=Role.REFEREE)
        return not referees.filter(~Exists(fights)).exists()

    @property
    def reads_all_secrets(self) -> bool:
        """A referee who fights in it reads only the secrets that name him, even if he has to referee it."""
        return self.seat.referees and not self.interested

    @property
    def confidant_id(self) -> int | None:
        """The id under which the viewer is shown secrets. Only members are."""
        return self.viewer.pk if self.seat.role else None

    def text_of(self, post: Post) -> str:
        """The post's prose, with the secret parts that the viewer may read."""
        return text_for(post, self.confidant_id, self.reads_all_secrets)

    @property
    def referee_voice(self) -> Post.Voice:
        return Post.Voice.INTERESTED if self.interested else Post.Voice.REFEREE

    @property
    def decision(self) -> Decision | None:
        """The open decision, if it is this viewer's to answer."""
        decision = self.state.decision
        if not decision or self.fight.is_suspended or self.seat.campaign.archived:
            return None
        mine = self.referees if decision.who is None else self.combatants[decision.who] in self.own
        return decision if mine else None

    @property
    def is_under_way(self) -> bool:
        return self.fight.status in Fight.UNDER_WAY and not self.seat.campaign.archived

    @property
    def may_correct(self) -> bool:
        """Whether the viewer may undo posts and amend rulings."""
        return self.is_under_way and self.referees

    @property
    def may_stand_in(self) -> bool:
        """Whether a player is being waited for, and the viewer could answer for that player."""
        return self.may_correct and not self.fight.is_suspended and bool(self.awaited) and not self.decision

    @property
    def disputed(self) -> Post | None:
        return self.fight.posts.get(number=self.fight.dispute.about) if self.fight.dispute else None

    def obstacle_to_dispute(self, post: Post) -> str:
        """Why the viewer cannot dispute the post, or an empty string if nothing prevents it."""
        if not self.interested or not self.is_under_way or self.seat.campaign.rules_itself:
            return _("Only the players of a refereed fight can dispute a post, and only until it is closed.")
        if not post.last_event or post.is_void:
            return _("Nothing in this post counts in the fight, so there is nothing to dispute.")
        if post.dismissed:
            return _("The referee has upheld this post, and it cannot be disputed again.")
        if self.fight.dispute_id:
            return _("A dispute is open already. The referee has to settle it first.")
        return ""

    @property
    def may_tell_story(self) -> bool:
        return bool(self.own or self.referees) and self.may_talk

    @property
    def may_talk(self) -> bool:
        """Whether the viewer may post in the side thread. In the arena, only the fight's own players may."""
        running = not self.seat.campaign.archived and self.fight.status != Fight.Status.CANCELLED
        return bool(self.own if self.seat.campaign.arena else self.seat.role) and running

    @property
    def has_room(self) -> bool:
        return self.fight.status == Fight.Status.PROPOSED and len(self.combatants) < self.fight.places

    @property
    def awaited(self) -> Combatant | None:
        """The fighter whose decision is open, if any."""
        decision = self.state.decision
        return self.combatants[decision.who] if decision and decision.who is not None else None

    @cached_property
    def links(self) -> dict[int, str]:
        """The address of each fighter's sheet."""
        return {one.number: address_of("warrior", one.warrior_id) for one in self.combatants}

    @property
    def phrases(self) -> tuple[str, ...]:
        return tuple(combatant.phrase for combatant in self.combatants if combatant.phrase)

    @property
    def seed(self) -> str | None:
        """The dice seed, which is secret until the fight has finished."""
        return self.fight.seed if self.fight.status in Fight.FINISHED else None


def part_in(viewer: Viewer, fight: Fight) -> Part:
    """The viewer's `Part` in a fight that is already loaded. It does not check visibility."""
    return Part(viewer, fight, seat_of(viewer, fight.campaign))


def visible_fight(viewer: Viewer, fight_id: int) -> Part:
    """Load a fight for a viewer, or raise 404 if the viewer may not see it."""
    keys = {"fight": fight_id, "user": viewer.pk or 0}
    found = rows_from(Fight, _FIGHT_FOR_VIEWER, keys) if can_be_an_id(fight_id) else []
    if not found:
        raise Http404
    fight: Any = found[0]
    load_related([fight], "campaign", Campaign)
    part = Part(viewer, fight, Seat(fight.campaign, fight.role), read=fight.read)
    vars(part).update(is_match=bool(fight.is_match), has_side_posts=bool(fight.has_side_posts))
    return part


class Version(NamedTuple):
    """What identifies a fight as it stands. A restored database may reuse an id, but not a commitment."""

    commitment: str
    revision: int
    paused_until: date | None


def visible_version(viewer: Viewer, fight_id: int) -> Version | None:
    """The fight's version. None if the viewer may not see it, or if seeing it will resume a lapsed pause."""
    if not can_be_an_id(fight_id):
        return None
    with connection.cursor() as cursor:
        cursor.execute(_VERSION_FOR_VIEWER, {"fight": fight_id, "user": viewer.pk or 0})
        row = cursor.fetchone()
    version = Version(*row) if row else None
    return None if version and version.paused_until and version.paused_until <= today() else version


def is_unchanged(viewer: Viewer, fight_id: int, revision: int) -> bool:
    """Whether the viewer may see the fight and it is still at `revision`."""
    version = visible_version(viewer, fight_id)
    return version is not None and version.revision == revision


def kit_in(combatant: Combatant) -> Kit:
    return Kit(combatant.main, combatant.off, combatant.armour)
