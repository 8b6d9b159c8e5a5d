"""Everything that needs no person: reflexes, standing preferences, automatic rulings and the house."""

from combat import preferences
from combat.engine import events as ev
from combat.engine.decisions import Answer, Option
from combat.models import Post
from combat.services.aftermath import settle
from combat.services.table import Table


def carry_on(table: Table) -> None:
    """Play on until somebody has to be asked. If the fight closes, write it to the sheets."""
    while (decision := table.state.decision) and (option := _unasked(table)):
        if decision.kind == "turn" and decision.who is not None:
            table.write(Post.Voice.HOUSE, table.combatants[decision.who])
        table.run(Answer(decision.id, option))
    _note_fallbacks(table)
    if table.state.closed:
        settle(table)


def _unasked(table: Table) -> Option | None:
    state, decision, post = table.state, table.state.decision, table.post
    assert decision
    assert post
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
    if not fighter.player_id:
        return preferences.preferred(state, {})
    wanted = preferences.wanted(state, fighter.preferences)
    just_posted = post.voice == Post.Voice.PLAYER and post.combatant_id == fighter.pk
    if wanted == preferences.ASK or (just_posted and decision.kind in preferences.ASKED_AT_ONCE):
        return None
    return preferences.preferred(state, fighter.preferences)


def _note_fallbacks(table: Table) -> None:
    """Read from what happened, since a fighter with one reaction left is never asked for it."""
    answered = table.put_to_someone
    by_hand = answered.who if answered and answered.kind == "reaction" else None
    for post, event in table.happened:
        if not isinstance(event, ev.Resolved) or not event.reaction or event.defender == by_hand:
            continue
        wanted = table.combatants[event.defender].preferences.get("reaction", preferences.BEST)
        followed = wanted in (preferences.BEST, preferences.ASK, event.reaction)
        if not followed and [event.defender, wanted] not in post.fallbacks:
            post.fallbacks.append([event.defender, wanted])
            post.save(update_fields=["fallbacks"])
