"""Helpers that start and play the demo's fights."""

import secrets
from collections.abc import Callable, Sequence
from itertools import cycle

from django.db import transaction
from django.utils.translation import gettext as _

from campaigns.accounts.models import User
from combat.challenges.services.duels import accept, challenge, set_phrase
from combat.challenges.services.places import Candidate
from combat.engine import policy
from combat.engine.decisions import Answer
from combat.engine.state import State, Terms
from combat.fights.services.playing import answer
from combat.models import Fight
from combat.policies.manners import best
from combat.selectors.fights import part_in
from warriors.models import Warrior

# Given the state, an answer and its prose; or None for the best choice.
Tactics = Callable[[State], tuple[Answer, str] | None]


def start_duel(first: Candidate, second: Candidate, terms: Terms, words: str, reply: str) -> Fight:
    challenger, rival = _player(first.warrior), _player(second.warrior)
    fight = challenge(user=challenger, entry=first, rival=second.warrior, terms=terms, text=words)
    set_phrase(user=challenger, fight=fight, fighter=0, phrase=secrets.token_hex(6))
    accept(user=rival, fight=fight, entry=second, phrase=secrets.token_hex(6), text=reply)
    return fight


def _player(warrior: Warrior) -> User:
    assert warrior.owner
    return warrior.owner


def _turn_prose() -> list[str]:
    return [
        _("*A step to the left, so that the sun is at my back.* Now."),
        _("The sand is hot underfoot. I keep my guard high and go in low."),
        "",
        _("“Is that all they teach in your village?”"),
        _("I let the noise of the crowd pass over me, and watch the shoulders, never the hands."),
        _("Sweat stings my eyes. One more, with everything that is left."),
        "",
    ]


def play_out(
    fight: Fight,
    referee: User,
    tactics: Tactics = lambda state: None,
    *,
    prose: Sequence[str] = (),
    until_round: int | None = None,
) -> None:
    """Play to the close, or to the first turn of `until_round`. With no `prose`, the fight is on the sand."""
    lines = cycle(prose or _turn_prose())
    while decision := (part := part_in(referee, fight)).state.decision:
        state, is_turn = part.state, decision.kind == "turn"
        if is_turn and until_round and state.round >= until_round:
            break
        user = part.awaited.player if part.awaited else referee
        assert user
        words = next(lines) if is_turn else ""
        if decision.kind == "close" and not prose:
            words = _("The sand is raked, and the gates are closed. Well fought, both.")
        option = best(state) if is_turn and state.setup.stunts else policy.sensible(state)
        reply, text = tactics(state) or (Answer(decision.id, option), words)
        answer(user=user, fight=fight, reply=reply, text=text)
    fight.refresh_from_db()


def retry_until(attempt: Callable[[], Fight], worthy: Callable[[Fight], bool]) -> Fight:
    """Repeat `attempt` until `worthy` accepts its fight, rolling back the others.

    The dice are real, so a fight may end on its first blow.
    """
    while True:
        with transaction.atomic():
            fight = attempt()
            if worthy(fight):
                return fight
            transaction.set_rollback(True)
