"""Builds a fight's export, in the format of docs/developers/formats.md, and its replay.

Fields are listed one by one, so that no secret is included by accident.
"""

import json
from typing import Any

import msgspec
from django.db.models import F

from combat.engine.evolve import history
from combat.engine.state import State
from combat.models import Combatant, Fight, Post
from combat.selectors.fights import Part
from combat.selectors.states import events_of
from combat.selectors.thread import dice_by_post, visible_posts
from combat.verification.command import EXPORT_VERSION, dice_in


def export_of(part: Part) -> dict[str, Any]:
    """The fight as plain data, as this viewer may see it.

    It takes no lock. One query reads the posts, and the events, which never change, are cut to match.
    """
    fight = part.fight
    posts = list(visible_posts(part).annotate(status=F("fight__status")).order_by("pk"))
    if posts and posts[0].status != fight.status:
        fresh = Fight.objects.select_related("campaign").get(pk=fight.pk)
        return export_of(Part(part.viewer, fresh, part.seat))
    last = max((post.last_event for post in posts), default=0)
    rows = fight.events.filter(sequence__lte=last).order_by("sequence").values_list("post", "data")
    events, numbers = [], dict[int, list[int]]()
    for number, (post_id, data) in enumerate(rows, 1):
        events.append(json.loads(data))
        numbers.setdefault(post_id, []).append(number)
    dice = {pk: {"typed_dice": msgspec.to_builtins(rolls)} for pk, rolls in dice_by_post(part, posts).items()}
    fighters = {combatant.pk: combatant.number for combatant in part.combatants}
    return {
        "version": EXPORT_VERSION,
        "fight": {
            "id": fight.pk,
            "campaign": fight.campaign.name,
            "title": fight.title or None,
            "place": msgspec.to_builtins(part.place),
            "ambush": fight.ambush,
            "status": fight.status,
            "winner": fight.winner or None,
            "created": fight.created,
            "closed": fight.closed,
        },
        "fighters": [_fighter(combatant) for combatant in part.with_players],
        "posts": [
            _post(part, post, fighters, numbers.get(post.pk, [])) | dice.get(post.pk, {}) for post in posts
        ],
        "events": events,
        "dice": {
            "commitment": fight.commitment,
            "seed": part.seed,
            "phrases": events[0]["setup"]["phrases"] if events else list(part.phrases),
            "rolls": [[die.sides, die.face] for event in events for die in dice_in(event)],
            **({"earlier": fight.earlier_commitments} if fight.earlier_commitments else {}),
        },
    }


def _fighter(combatant: Combatant) -> dict[str, Any]:
    return {
        "number": combatant.number,
        "name": combatant.name,
        "side": combatant.side,
        "warrior": combatant.warrior_id,
        "player": combatant.player and combatant.player.username,
        "surprised": combatant.surprised,
        "exempt": combatant.exempt,
        "absent": combatant.absent,
    }


def _post(part: Part, post: Post, fighters: dict[int, int], events: list[int]) -> dict[str, Any]:
    return {
        "number": post.number,
        "kind": post.kind,
        "voice": post.voice,
        "author": post.author and post.author.username,
        "fighter": fighters.get(post.combatant_id or 0),
        "text": part.text_of(post),
        "private": post.private,
        "act": post.act or None,
        "about": post.about or None,
        "until": post.until,
        "injury_names": post.injury_names,
        "events": events,
        "voided": post.is_void,
        "voided_by": post.voided_by and post.voided_by.number,
        "voided_events": [number for number in events if post.voided_by_id and number > post.stands_to],
        "created": post.created,
        "edited": post.edited,
        "by_token": post.by_token,
        "hidden": post.hidden,
    }


def states_by_post(part: Part) -> dict[int, State]:
    """The state after each post, by post number. It is empty if the fight has not begun."""
    posts = list(part.fight.posts.exclude(number=None).order_by("number").values_list("number", "last_event"))
    # Read after the posts, so that it reaches at least as far as they do.
    states = history(events_of(part.fight))
    found, reached = {}, 0
    for number, last_event in posts:
        reached = max(reached, last_event)
        if number and reached:
            found[number] = states[reached]
    return found


def hit_points_by_post(part: Part, states: dict[int, State]) -> tuple[list[str], dict[int, list[int | None]]]:
    """The names of all who ever fought, and their hit points after each post: None while not in the fight."""
    present = {
        post: {one.id: one.hp for one in then.fighters if one.has_joined} for post, then in states.items()
    }
    fought = [one for one in part.combatants if any(one.number in points for points in present.values())]
    by_post = {post: [points.get(one.number) for one in fought] for post, points in present.items()}
    return [one.name for one in fought], by_post
