"""A fight while it is locked: its posts are added here, and its engine commands are run."""

from collections.abc import Callable
from typing import Any

from django.contrib.auth.models import AnonymousUser

from campaigns.accounts.models import User
from campaigns.prose.fields import check_prose
from campaigns.sql.rows import write, write_each
from campaigns.threads.writing import CheckedProse
from combat.engine import events as ev
from combat.engine.decide import Command, perform
from combat.engine.decisions import Refusal
from combat.engine.dice import CommittedDice
from combat.engine.state import Setup
from combat.models import Combatant, Fight, Post
from combat.selectors.fights import Part, part_in
from combat.selectors.states import question_in
from combat.services.checks import require_reason, require_referee
from combat.services.effect_limits import check_effects_in
from combat.services.fighter_notices import fates_in
from combat.services.refusals import refusal
from combat.services.secrets import announce_secrets, in_the_open

_ADD_EVENT = "INSERT INTO combat_event (fight_id, post_id, sequence, data) VALUES (%s, %s, %s, %s)"


class LockedFight:
    """What `change_fight` yields. It has no way to save itself: the end of that block does.

    `part` is the acting user's, as things stood when the lock was taken. `state` follows each command.
    """

    def __init__(self, user: User | None, fight: Fight) -> None:
        self.user, self.fight = user, fight
        self.part = part_in(user or AnonymousUser(), fight)
        self.combatants = self.part.with_players
        self.state = self.part.state
        # The post that new events belong to, and the events so far, each with its post.
        self.post: Post | None = None
        self.new_events: list[tuple[Post, ev.Event]] = []
        # The decision that a person has been asked, which automatic play must leave to that person.
        self.asked = None if fight.unattended else self.state.decision
        self.needs_automatic_play = False
        # The number of the last post that people have been told of in full.
        self.announced_to = fight.thread_length
        self.fates = fates_in(self.part)
        # Gives a reason for the notice of the fight's end. With None, there is no such notice.
        self.why_ended: Callable[[], str] | None = str
        # Only secrets have changed, so the fight keeps its place in lists of the latest.
        self.is_secret = False
        self.is_released = False

    @property
    def question(self) -> str:
        return question_in(self.state)

    @property
    def by_token(self) -> bool:
        return bool(self.user and self.user.by_token)

    def public_part(self) -> Part:
        """The fight as anyone may see it now, made without reading it again."""
        part = part_in(AnonymousUser(), self.fight)
        vars(part).update(combatants=self.combatants, snapshot=self.state)
        return part

    def add_post(
        self,
        voice: Post.Voice,
        combatant: Combatant | None = None,
        text: str = "",
        kind: str = Post.Kind.PLAY,
        *,
        words: CheckedProse | None = None,
        **details: Any,
    ) -> Post:
        """Add a post to the main thread. The events that follow belong to it.

        Prose that may hold secrets is checked by the caller, and given as `words`. `text` may hold none.
        """
        self._require_lock()
        check_prose(text)
        self.fight.thread_length += 1
        self.post = Post(
            fight=self.fight,
            kind=kind,
            number=self.fight.thread_length,
            voice=voice,
            combatant=combatant,
            text=text,
            **{"author": None if voice == Post.Voice.HOUSE else self.user} | details,
        )
        # Standing orders and queued turns name their own author, and no token sent them.
        self.post.by_token = "author" not in details and voice != Post.Voice.HOUSE and self.by_token
        if words:
            in_the_open(words).write_on(self.post)
        self.post.save()
        if self.post.secret_readers:
            announce_secrets(self.post)
        return self.post

    def add_referee_post(self, reason: str, **details: Any) -> Post:
        """Add a post by the acting user, who must be the fight's referee and give a reason."""
        require_referee(self.part)
        require_reason(reason)
        return self.add_post(self.part.referee_voice, text=reason, **details)

    def continue_post(self, post: Post) -> None:
        """Give the next events to the thread's last post, and announce that post again with its outcome."""
        self.post, self.announced_to = post, self.fight.thread_length - 1

    def run(self, command: Command) -> list[tuple[int, ev.Event]]:
        """Have the engine decide a command. Store its events, and return them with their numbers."""
        self._require_lock()
        assert self.post, "Events belong to a post, so add one first."
        check_effects_in(command)
        fight, before = self.fight, self.state
        phrases = command.phrases if isinstance(command, Setup) else before.setup.phrases
        dice = CommittedDice(bytes.fromhex(fight.seed), phrases, fight.dice_rolled)
        try:
            self.state, events = perform(before, command, dice)
        except Refusal as refused:
            raise refusal(refused.code) from None
        numbered = list(enumerate(events, before.seq + 1))
        write_each(
            _ADD_EVENT, [(fight.pk, self.post.pk, number, ev.encode(event)) for number, event in numbered]
        )
        self.new_events += [(self.post, event) for event in events]
        self.needs_automatic_play = True
        fight.dice_rolled = dice.n
        self.post.last_event = self.state.seq
        write("UPDATE combat_post SET last_event = %s WHERE id = %s", self.state.seq, self.post.pk)
        return numbered

    def allow_automatic_answer(self) -> None:
        """Let orders, preferences or the house answer the open decision, even if a person was asked it."""
        self.asked, self.needs_automatic_play = None, True

    def _require_lock(self) -> None:
        if self.is_released:
            raise RuntimeError("A fight can be changed only inside its `change_fight` block.")
