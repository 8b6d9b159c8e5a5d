"""A fight as it stood after each post of its main thread. A voided post has the state it made."""

from combat.engine.evolve import history
from combat.engine.state import State
from combat.selectors.fights import Part
from combat.selectors.states import events_of


def states_by_post(part: Part) -> dict[int, State]:
    """From the post that began the fight. With no such post, it is empty."""
    posts = list(part.fight.posts.exclude(number=None).order_by("number").values_list("number", "last_event"))
    # Read after the posts, so that it reaches at least as far as they do.
    states = history(events_of(part.fight))
    found, reached = {}, 0
    for number, last_event in posts:
        reached = max(reached, last_event)
        if number and reached:
            found[number] = states[reached]
    return found
