"""Queries for refereeing: what can be undone or amended, and which fights are paused."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import Q, QuerySet

from campaigns.accounts.models import User
from campaigns.members.selectors import refereed_by
from combat.engine import events as ev
from combat.engine.agenda import ComplexAction, Ruling
from combat.engine.decisions import Answer, Decision
from combat.engine.evolve import history
from combat.engine.state import State
from combat.fights.selectors.lists import lapsed_pauses
from combat.models import Fight, Post
from combat.models.fights import today
from combat.refereeing import rewinds
from combat.refereeing.rewinds import Rewind, ThreadPosition
from combat.selectors.fights import Part
from combat.selectors.states import events_of


@dataclass(frozen=True)
class StandIn(Part):
    """A referee's view of the decision in state `facing`, which is a player's or was answered before."""

    facing: State

    @cached_property
    def state(self) -> State:
        return self.facing

    @property
    def decision(self) -> Decision | None:
        return self.facing.decision


def standing_in(part: Part, state: State) -> StandIn:
    return StandIn(part.viewer, part.fight, part.seat, state)


@dataclass(frozen=True)
class AmendableRuling:
    """The ruling that event number `event` answered, in `post`, and the `state` that asked for it.

    `made` is the answer that was given.
    """

    event: int
    post: Post
    state: State
    rewind: Rewind
    made: Answer | None = None

    @property
    def injury_names(self) -> list[str]:
        """The name that each injury in `made` was given, or an empty one."""
        dealt = self.post.events.filter(sequence__gt=self.event).order_by("sequence")
        return [
            self.post.injury_names.get(str(row.sequence), "")
            for row in dealt
            if isinstance(ev.decode(row.data), ev.Injured)
        ]


class FightHistory:
    """A fight's whole thread and every state that it has been in."""

    def __init__(self, fight: Fight) -> None:
        self.fight = fight
        self.posts = list(fight.posts.exclude(number=None).defer("text").order_by("number"))
        self.events = events_of(fight)
        self.states = history(self.events)

    def back_to(self, number: int) -> Rewind | None:
        """The rewind to the end of a post.

        None if there is no such post, the fight had not begun, or nothing has happened since.
        """
        if not 0 < number <= len(self.posts):
            return None
        moment = rewinds.end_of(self.posts, number)
        if not self.states[moment.event].decision or moment.event == len(self.events):
            return None
        return rewinds.rewind(self.posts, moment)

    def back_before(self, post: Post) -> Rewind | None:
        return self.back_to(post.number - 1) if post.number and not post.is_void else None

    def ruling(self, event: int) -> AmendableRuling | None:
        """The ruling that an event answered, or None if it answered none or has been undone."""
        if not 0 < event <= len(self.events) or not isinstance(self.events[event - 1], ev.Answered):
            return None
        state = self.states[event - 1]
        number, post = next((n, post) for n, post in enumerate(self.posts, 1) if post.last_event >= event)
        is_ruling = (
            isinstance(state.work, Ruling | ComplexAction) and state.decision and state.decision.who is None
        )
        if not is_ruling or (post.voided_by_id and event > post.stands_to):
            return None
        opens_post = rewinds.end_of(self.posts, number - 1).event == event - 1
        moment = ThreadPosition(number - 1 if opens_post else number, event - 1)
        return AmendableRuling(event, post, state, rewinds.rewind(self.posts, moment), self._answer(event))

    def _answer(self, event: int) -> Answer:
        """The answer that event number `event` records. The event after it has the ruling's details."""
        answered, ruled = self.events[event - 1 : event + 1]
        assert isinstance(answered, ev.Answered)
        effects = ruled.effects if isinstance(ruled, ev.Ruled) else ()
        approval = ruled.approval if isinstance(ruled, ev.ProposalRuled) else None
        return Answer(answered.decision, answered.option, effects=effects, approval=approval)

    def forfeited_by_leaving(self, fighter: int) -> bool:
        """Whether the fighter has ever forfeited other than by the clock, even in a post now void."""
        forfeits = [n for n, event in enumerate(self.events, 1) if event == ev.Forfeited(fighter)]
        return self.fight.events.filter(sequence__in=forfeits).exclude(post__act=Post.Act.TIMEOUT).exists()

    def rulings_in(self, post: Post) -> list[AmendableRuling]:
        start = rewinds.end_of(self.posts, (post.number or 1) - 1).event
        return [found for event in range(start + 1, post.last_event + 1) if (found := self.ruling(event))]


def paused_fights(user: User) -> QuerySet[Fight]:
    """The paused fights that the user referees. A disputed one waits for the referee, so it is left out."""
    return Fight.objects.filter(campaign__in=refereed_by(user), paused_until__gt=today(), dispute=None)


def waiting_after_pause(user: User) -> QuerySet[Fight]:
    """The fights whose pause has ended and that now wait for this user."""
    waits_for_user = Q(paused_for=user) | Q(paused_for=None, campaign__in=refereed_by(user))
    return lapsed_pauses().filter(waits_for_user, dispute=None)
