"""All that needs no person: reflexes, preferences, standing orders, automatic rulings and the house."""

from itertools import pairwise

from combat.engine import events as ev
from combat.engine.decisions import Answer, Decision, Option
from combat.engine.state import State
from combat.models import Combatant, Post
from combat.policies import preferences, standing_orders
from combat.services.closing import record_result
from combat.services.locked_fight import Table


def carry_on(table: Table) -> None:
    """Play on until somebody has to be asked. If the fight closes, write it to the sheets.

    Orders take one turn for each player's fighter, and leave any more to the worker. A paused or disputed
    fight finishes the exchange in hand, and leaves the rest to the worker too.
    """
    table.fight.unattended = False
    present, ordered = table.post, set()
    _note_forced_dodges(table, since=0)
    while (decision := table.state.decision) and (option := _unasked(table, decision, present)):
        if table.fight.is_held and (decision.kind == "turn" or decision == table.part.state.decision):
            table.fight.unattended = True
            break
        if decision.kind == "turn" and decision.who is not None:
            fighter = table.combatants[decision.who]
            if fighter.player_id and fighter in ordered:
                table.fight.unattended = True
                break
            ordered.add(fighter)
            _open_turn(table, fighter, option)
        elif not table.post:
            table.write(Post.Voice.HOUSE, table.part.awaited)
        since = len(table.happened)
        table.run(Answer(decision.id, option))
        _note_forced_dodges(table, since)
    if table.state.closed:
        record_result(table)


def _open_turn(table: Table, fighter: Combatant, option: Option) -> None:
    if not fighter.player:
        table.write(Post.Voice.HOUSE, fighter)
    elif not (queued := fighter.queued_action) or option != queued.option:
        table.write(Post.Voice.PLAYER, fighter, author=fighter.player, act=Post.Act.ORDERS)
    else:
        table.write(Post.Voice.PLAYER, fighter, fighter.queued_text, author=fighter.player)
        table.unqueue(fighter)


def _unasked(table: Table, decision: Decision, present: Post | None) -> Option | None:
    """`present` is the post of whoever has just acted, and so is still there to be asked."""
    state = table.state
    if decision == table.put_to_someone:
        # Somebody was asked this already, and an intervention does not take it from him.
        return None
    if decision.who is None:
        campaign = table.fight.campaign
        # With no player to be fair to, the house needs its referee only to close the fight.
        house_alone = decision.kind != "close" and not any(one.player_id for one in table.combatants)
        automatic = campaign.practice or house_alone or table.question in campaign.automatic_rulings
        return decision.default if automatic else None
    fighter = table.combatants[decision.who]
    if decision.kind == "reaction":
        return _reaction(table, fighter, decision)
    if reading := standing_orders.read(state, fighter.standing_orders, fighter.queued_action):
        return reading.option
    if not fighter.player_id:
        return preferences.preferred(state, {})
    his = present and present.voice == Post.Voice.PLAYER and present.combatant_id == fighter.pk
    just_posted = his and present is table.post and decision.kind in preferences.ASKED_AT_ONCE
    if just_posted or preferences.wanted(state, fighter.preferences) == preferences.ASK:
        return None
    return preferences.preferred(state, fighter.preferences)


def _wanted_reaction(table: Table, fighter: Combatant) -> str:
    if order := standing_orders.first(
        table.state, fighter.number, fighter.standing_orders, standing_orders.ON_ATTACK
    ):
        return {"reflex": preferences.BEST, "ask_reaction": preferences.ASK}.get(order.then, order.then)
    return str(fighter.preferences.get("reaction", preferences.BEST))


def _reaction(table: Table, fighter: Combatant, decision: Decision) -> Option | None:
    """One that has become impossible falls back to the reflex, since a reaction should cost no post."""
    wanted = _wanted_reaction(table, fighter)
    if wanted == preferences.ASK:
        return None
    option = preferences.preferred(table.state, {decision.kind: wanted})
    if table.post:
        _note_fallback(table.post, table.state, fighter, wanted, option.do)
    return option


def _note_forced_dodges(table: Table, since: int) -> None:
    """A fighter with one reaction left is never asked for it, so this is read from what happened."""
    for (_, before), (post, event) in pairwise(table.happened[since:]):
        unasked = isinstance(event, ev.Checked) and not isinstance(before, ev.Answered | ev.TechniqueUsed)
        if unasked and isinstance(event, ev.Checked) and event.action == "dodge":
            fighter = table.combatants[event.who]
            wanted = _wanted_reaction(table, fighter)
            _note_fallback(post, table.state, fighter, wanted, event.action)


def _note_fallback(post: Post, state: State, fighter: Combatant, wanted: str, taken: str) -> None:
    if wanted in (preferences.BEST, preferences.ASK, taken):
        return
    note = [fighter.number, standing_orders.obstacle_to(state, fighter.number, wanted)]
    if note not in post.fallbacks:
        post.fallbacks.append(note)
        post.save(update_fields=["fallbacks"])
