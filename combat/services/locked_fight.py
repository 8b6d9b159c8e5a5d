"""The one door through which a fight changes: its row is locked until the caller's transaction ends."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgspec
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns.access.locks import lock_campaign_by_id
from campaigns.access.seats import require_running
from campaigns.accounts.models import User
from campaigns.prepared import prepared
from campaigns.prose.fields import check_length
from combat.deadlines.clock import update_clock
from combat.engine import events as ev
from combat.engine.decide import Command, perform
from combat.engine.decisions import Refusal
from combat.engine.dice import CommittedDice
from combat.engine.state import Setup
from combat.models import Combatant, Event, Fight, Post
from combat.selectors.fights import part_in
from combat.selectors.states import SNAPSHOT_VERSION, copies_of, question_in
from combat.services.notices import Before, announce
from combat.services.refusals import refusal


def require_reason(reason: str) -> None:
    if not reason.strip():
        raise ValidationError({"text": _("Give a reason, for everyone to read.")})


@prepared
def _locked(fight: Fight) -> QuerySet[Fight]:
    return Fight.objects.select_for_update(of=["self"]).select_related("campaign").filter(pk=fight.pk)


def _lock(fight: Fight) -> None:
    """And reread it, dropping whatever rows it had kept."""
    if not (found := _locked(fight)):
        raise Fight.DoesNotExist
    vars(fight).update(vars(found[0]), _prefetched_objects_cache={})


class Table:
    """`part` is the acting user's, as things stood when the lock was taken. `state` moves with the play."""

    def __init__(self, user: User | None, fight: Fight) -> None:
        lock_campaign_by_id(fight.campaign_id)
        _lock(fight)
        self.user, self.fight = user, fight
        self.part = part_in(user or AnonymousUser(), fight)
        self.combatants = self.part.combatants
        self.state = self.part.state
        self.post: Post | None = None
        self.happened: list[tuple[Post, ev.Event]] = []
        # The question that a person has been asked, which no preference may answer for him.
        self.put_to_someone = None if fight.unattended else self.state.decision
        self._before = Before(fight.thread_length, fight.status)
        self._held_by = fight.pause_id, fight.dispute_id, fight.unattended

    def require_referee(self) -> None:
        if not self.part.referees:
            raise PermissionDenied(_("Only this fight's referee can do that."))

    def require_under_way(self) -> None:
        if self.fight.status not in Fight.UNDER_WAY:
            raise refusal("over")

    def require_unheld(self) -> None:
        if self.fight.is_held:
            raise refusal("held")

    def own(self, number: int) -> Combatant:
        for combatant in self.part.own:
            if combatant.number == number:
                return combatant
        raise PermissionDenied(_("That warrior is not yours."))

    def write(
        self,
        voice: Post.Voice,
        combatant: Combatant | None = None,
        text: str = "",
        kind: str = Post.Kind.PLAY,
        **details: Any,
    ) -> Post:
        """Open a post in the main thread. The events that follow belong to it."""
        check_length(text)
        self.fight.thread_length += 1
        self.post = self.fight.posts.create(
            kind=kind,
            number=self.fight.thread_length,
            voice=voice,
            combatant=combatant,
            text=text,
            **{"author": None if voice == Post.Voice.HOUSE else self.user} | details,
        )
        return self.post

    def reopen(self, post: Post) -> None:
        """Go on with the thread's last post. It is news again, since it was told without its outcome."""
        self.post = post
        self._before = Before(self.fight.thread_length - 1, self._before.status)

    def unqueue(self, combatant: Combatant) -> None:
        if combatant.queued or combatant.queued_text:
            combatant.queued, combatant.queued_text = None, ""
            combatant.save(update_fields=["queued", "queued_text"])

    def rule(self, reason: str, **details: Any) -> Post:
        """Open a post of the referee's, which has to give its reason."""
        self.require_referee()
        require_reason(reason)
        return self.write(self.part.referee_voice, text=reason, **details)

    def run(self, command: Command) -> list[tuple[int, ev.Event]]:
        """Store what the command brings about, and return it with each event's number."""
        assert self.post
        fight, before = self.fight, self.state
        phrases = command.phrases if isinstance(command, Setup) else before.setup.phrases
        dice = CommittedDice(bytes.fromhex(fight.seed), phrases, fight.dice_rolled)
        try:
            self.state, events = perform(before, command, dice)
        except Refusal as refused:
            raise refusal(refused.code) from None
        numbered = list(enumerate(events, before.seq + 1))
        Event.objects.bulk_create(
            Event(fight=fight, post=self.post, sequence=number, data=ev.encode(event))
            for number, event in numbered
        )
        self.happened += [(self.post, event) for event in events]
        fight.dice_rolled = dice.n
        self.post.last_event = self.state.seq
        self.post.save(update_fields=["last_event"])
        return numbered

    def save(self) -> None:
        fight = self.fight
        if self.state.closed:
            fight.dispute = None
        if self.state.closed or not fight.is_paused:
            fight.pause = fight.paused_until = None
        held_anew = self._held_by != (fight.pause_id, fight.dispute_id, fight.unattended)
        if moved := self.state.seq != self.part.state.seq:
            self._copy_state()
        if moved or held_anew:
            self._copy_wait()
        if held_anew or self.state.decision != self.part.state.decision:
            fight.waiting_since = timezone.now()
        update_clock(self)
        fight.revision += 1
        fight.save()
        announce(fight, actor=self.user, before=self._before)

    def _copy_state(self) -> None:
        fight, state = self.fight, self.state
        fight.snapshot, fight.snapshot_version = msgspec.json.encode(state).decode(), SNAPSHOT_VERSION
        for column, value in copies_of(state).items():
            setattr(fight, column, value)

    def _copy_wait(self) -> None:
        fight, decision = self.fight, self.state.decision
        player = self.combatants[decision.who].player if decision and decision.who is not None else None
        fight.paused_for = player if fight.pause_id else None
        if fight.dispute_id:
            fight.waits_for, fight.waits_for_referee, fight.question = None, True, "dispute"
        elif fight.pause_id:
            fight.waits_for, fight.waits_for_referee, fight.question = None, False, "paused"
        else:
            fight.waits_for, fight.question = None if fight.unattended else player, self.question
            fight.waits_for_referee = bool(decision and decision.who is None)

    @property
    def question(self) -> str:
        return question_in(self.state)


@contextmanager
def at_table(user: User | None, fight: Fight) -> Iterator[Table]:
    """With no `user`, the site itself acts."""
    with transaction.atomic():
        table = Table(user, fight)
        require_running(fight.campaign)
        yield table
        table.save()
