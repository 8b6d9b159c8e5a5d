"""Checks snapshots, columns and other copies against each fight's events.

It takes no lock, so play may go on.
"""

from collections.abc import Iterator
from typing import Any

import msgspec

from combat.engine.dice import CommittedDice, commitment
from combat.engine.events import decode
from combat.engine.evolve import replay
from combat.engine.state import State
from combat.models import Fight, Post
from combat.refereeing import rewinds
from combat.selectors.states import SNAPSHOT_VERSION, combatant_columns, denormalised_columns, question_in
from combat.verification.command import dice_in

Status = Fight.Status


def audit() -> Iterator[tuple[int, list[str]]]:
    """Each fight's id, with a sentence for each difference."""
    for pk in list(Fight.objects.order_by("pk").values_list("pk", flat=True)):
        row = Fight.objects.filter(pk=pk)
        while fight := row.first():
            found = list(differences(fight))
            # A post that arrived between two reads is no difference.
            if not found or row.filter(revision=fight.revision).exists():
                yield pk, found
                break


def differences(fight: Fight) -> Iterator[str]:
    """A sentence for each way in which the fight's rows disagree with its events."""
    rows = list(fight.events.order_by("sequence").values_list("sequence", "post", "data"))
    posts = list(fight.posts.exclude(number=None).defer("text").order_by("number"))
    for kind, numbers in (("event", [row[0] for row in rows]), ("post", [post.number for post in posts])):
        if gap := next((due for due, number in enumerate(numbers, 1) if number != due), None):
            yield f"{kind} {gap} is missing"
            return
    yield from _compare("thread_length", fight.thread_length, len(posts))
    try:
        state = replay([decode(data) for _number, _post, data in rows])
    except Exception as error:
        yield f"its events cannot be replayed ({type(error).__name__}: {error})"
        return
    yield from _posts(posts, {post: number for number, post, _data in rows})
    yield from _engagement(fight)
    if not rows:
        if fight.status not in (*Fight.UNBEGUN, Status.CANCELLED):
            yield f"it is {fight.status}, but has no events"
        return
    yield from _snapshot(fight, state)
    yield from _columns(fight, state)
    yield from _combatants(fight, state)
    yield from _dice(fight, state, [data for _number, _post, data in rows])


def _compare(name: str, cached: Any, rebuilt: Any) -> Iterator[str]:
    if cached != rebuilt:
        yield f"{name} is {cached}, but should be {rebuilt}"


def _snapshot(fight: Fight, state: State) -> Iterator[str]:
    """The snapshot's differences from the replayed state.

    One in another format is never read, so it is skipped.
    """
    if fight.snapshot_version != SNAPSHOT_VERSION:
        return
    try:
        cached = msgspec.json.decode(fight.snapshot, type=State)
    except msgspec.DecodeError:
        yield "its snapshot cannot be read"
        return
    yield from _walk("snapshot", *(msgspec.json.decode(msgspec.json.encode(one)) for one in (cached, state)))


def _walk(path: str, cached: Any, rebuilt: Any) -> Iterator[str]:
    if isinstance(cached, dict) and isinstance(rebuilt, dict):
        for key in cached | rebuilt:
            yield from _walk(f"{path}.{key}", cached.get(key), rebuilt.get(key))
    elif isinstance(cached, list) and isinstance(rebuilt, list) and len(cached) == len(rebuilt):
        for index, pair in enumerate(zip(cached, rebuilt, strict=True)):
            yield from _walk(f"{path}[{index}]", *pair)
    else:
        yield from _compare(path, cached, rebuilt)


def _columns(fight: Fight, state: State) -> Iterator[str]:
    due = denormalised_columns(state)
    if state.closed and fight.status == Status.ANNULLED:
        del due["status"]
    if not (fight.pause_id or fight.dispute_id):
        decision, players = state.decision, dict(fight.combatants.values_list("number", "player"))
        asked = decision.who if decision and not fight.unattended else None
        due["waits_for_id"] = None if asked is None else players.get(asked)
        due["waits_for_referee"] = bool(decision and decision.who is None)
        due["question"] = question_in(state)
    for name, value in due.items():
        yield from _compare(name, getattr(fight, name), value)


def _combatants(fight: Fight, state: State) -> Iterator[str]:
    combatants = list(fight.combatants.all())
    yield from _compare("its number of fighters", len(combatants), len(state.fighters))
    for fighter, combatant in zip(state.fighters, combatants, strict=False):
        for name, value in combatant_columns(state, fighter.id).items():
            yield from _compare(f"fighter {fighter.id}'s {name}", getattr(combatant, name), value)


def _posts(posts: list[Post], last_events: dict[int, int]) -> Iterator[str]:
    for post in posts:
        yield from _compare(f"post {post.number}'s last_event", post.last_event, last_events.get(post.pk, 0))
    if any(post.back_to_event and post.about >= number for number, post in enumerate(posts, 1)):
        yield "an undo goes back to a later post"
        return
    # Going back to the present should change nothing.
    rewind = rewinds.rewind(posts, rewinds.end_of(posts, len(posts)))
    for post in (*rewind.voids, *rewind.cuts):
        yield f"post {post.number} was undone, but is not marked so"
    for post in rewind.restores:
        yield f"post {post.number} stands, but is marked as undone"


def _engagement(fight: Fight) -> Iterator[str]:
    bound = fight.status in (Status.AGREED, *Fight.UNDER_WAY)
    for number, here, at_all in fight.combatants.values_list("number", "engaged", "warrior__engaged"):
        yield from _compare(f"fighter {number}'s engaged", here, bound)
        if bound and not at_all:
            yield f"fighter {number}'s sheet says that he is in no fight"


def _dice(fight: Fight, state: State, events: list[str]) -> Iterator[str]:
    dice = [die for data in events for die in dice_in(msgspec.json.decode(data))]
    yield from _compare("dice_rolled", fight.dice_rolled, len(dice))
    try:
        seed = bytes.fromhex(fight.seed)
    except ValueError:
        seed = b""
    if commitment(seed) != fight.commitment:
        yield "its seed does not match its commitment"
        return
    committed = CommittedDice(seed, state.setup.phrases)
    for n, die in enumerate(dice):
        if die.n != n or (n >= fight.dice_rolled_elsewhere and die.face != committed.face(n, die.sides)):
            yield f"die {n} is not the one that the seed gives"
            return
