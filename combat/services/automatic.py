"""Automatic play: reflexes, preferences, standing orders, automatic rulings and house warriors."""

from itertools import pairwise

from combat.engine import events as ev
from combat.engine.agenda import ComplexAction
from combat.engine.decisions import Answer, Decision, Option
from combat.engine.state import State
from combat.models import Combatant, Post
from combat.policies import preferences, standing_orders
from combat.services.locked_fight import LockedFight
from combat.services.secrets import queued_words

# How many turns one transaction plays. On SQLite, every other writer waits for it.
TURNS_AT_ONCE = 20


def play_automatic(locked: LockedFight) -> None:
    """Play until a person has to be asked.

    `change_fight` does this when its block ends. A service calls it only between two commands of its own.

    Orders take one turn for each player's fighter and the house takes a few, and any more are left to the
    worker. A paused or disputed fight finishes the exchange in hand, and leaves the rest to the worker too.
    """
    locked.fight.unattended = False
    present = locked.post
    ordered: list[Combatant] = []
    _note_forced_dodges(locked, since=0)
    while (decision := locked.state.decision) and (option := _automatic_answer(locked, decision, present)):
        if locked.fight.is_suspended and (decision.kind == "turn" or decision == locked.part.state.decision):
            locked.fight.unattended = True
            break
        if decision.kind == "turn" and decision.who is not None:
            fighter = locked.combatants[decision.who]
            if (fighter.player_id and fighter in ordered) or len(ordered) >= TURNS_AT_ONCE:
                locked.fight.unattended = True
                break
            ordered.append(fighter)
            _open_turn(locked, fighter, option)
        elif not locked.post:
            locked.add_post(Post.Voice.HOUSE, locked.part.awaited)
        since = len(locked.new_events)
        locked.run(Answer(decision.id, option))
        _note_forced_dodges(locked, since)
    locked.needs_automatic_play = False


def clear_queued_turn(combatant: Combatant) -> None:
    if combatant.queued or combatant.queued_text:
        combatant.queued, combatant.queued_text, combatant.queued_readers = None, "", None
        combatant.save(update_fields=["queued", "queued_text", "queued_readers"])


def _open_turn(locked: LockedFight, fighter: Combatant, option: Option) -> None:
    if not fighter.player:
        locked.add_post(Post.Voice.HOUSE, fighter)
    elif not (queued := fighter.queued_action) or option != queued.option:
        locked.add_post(Post.Voice.PLAYER, fighter, author=fighter.player, act=Post.Act.ORDERS)
    else:
        locked.add_post(Post.Voice.PLAYER, fighter, words=queued_words(fighter), author=fighter.player)
        clear_queued_turn(fighter)


def _automatic_answer(locked: LockedFight, decision: Decision, present: Post | None) -> Option | None:
    """The option to take without asking anyone, or None if a person must be asked.

    `present` is the post of whoever has just acted, and so is still there to be asked.
    """
    state = locked.state
    if decision == locked.asked:
        # A person was asked this already, and still answers it after an intervention.
        return None
    if decision.who is None:
        campaign = locked.fight.campaign
        # With no player to be fair to, the house needs its referee only to close the fight.
        house_alone = decision.kind != "close" and not any(one.player_id for one in locked.combatants)
        if (
            campaign.arena
            and isinstance(work := state.work, ComplexAction)
            and work.proposal.action.do == "spell"
        ):
            # A spell needs no check, so only a referee could put a fair price on it.
            return Option("refuse")
        automatic = campaign.rules_itself or house_alone or locked.question in campaign.automatic_rulings
        return decision.default if automatic else None
    fighter = locked.combatants[decision.who]
    if decision.kind == "reaction":
        return _reaction(locked, fighter, decision)
    if reading := standing_orders.evaluate(state, fighter.standing_orders, fighter.queued_action):
        return reading.option
    if not fighter.player_id:
        return preferences.preferred(state, {})
    is_own_post = present and present.voice == Post.Voice.PLAYER and present.combatant_id == fighter.pk
    just_posted = is_own_post and present is locked.post and decision.kind in preferences.ASKED_AT_ONCE
    if just_posted or preferences.wanted(state, fighter.preferences) == preferences.ASK:
        return None
    return preferences.preferred(state, fighter.preferences)


def _wanted_reaction(locked: LockedFight, fighter: Combatant) -> str:
    if order := standing_orders.first_matching(
        locked.state, fighter.number, fighter.standing_orders, standing_orders.ON_ATTACK
    ):
        return {"reflex": preferences.BEST, "ask_reaction": preferences.ASK}.get(order.then, order.then)
    return str(fighter.preferences.get("reaction", preferences.BEST))


def _reaction(locked: LockedFight, fighter: Combatant, decision: Decision) -> Option | None:
    """The automatic reaction.

    An impossible one falls back to the reflex, since a reaction should cost no post.
    """
    wanted = _wanted_reaction(locked, fighter)
    if wanted == preferences.ASK:
        return None
    option = preferences.preferred(locked.state, {decision.kind: wanted})
    if locked.post:
        _note_fallback(locked.post, locked.state, fighter, wanted, option.do)
    return option


def _note_forced_dodges(locked: LockedFight, since: int) -> None:
    """Note each preference that a forced dodge overrode.

    A fighter with one reaction left is never asked for it, so this is read from what happened.
    """
    for (_, before), (post, event) in pairwise(locked.new_events[since:]):
        unasked = isinstance(event, ev.Checked) and not isinstance(before, ev.Answered | ev.TechniqueUsed)
        if unasked and isinstance(event, ev.Checked) and event.action == "dodge":
            fighter = locked.combatants[event.who]
            wanted = _wanted_reaction(locked, fighter)
            _note_fallback(post, locked.state, fighter, wanted, event.action)


def _note_fallback(post: Post, state: State, fighter: Combatant, wanted: str, taken: str) -> None:
    """Record on the post why a preferred reaction was not possible."""
    if wanted in (preferences.BEST, preferences.ASK, taken):
        return
    note = [fighter.number, standing_orders.obstacle_to(state, fighter.number, wanted)]
    if note not in post.fallbacks:
        post.fallbacks.append(note)
        post.save(update_fields=["fallbacks"])
