"""Everything that needs no person: reflexes, standing preferences, automatic rulings and the house."""

from combat import preferences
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
    if table.state.closed:
        settle(table)


def _unasked(table: Table) -> Option | None:
    state, decision, post = table.state, table.state.decision, table.post
    assert decision
    assert post
    if decision.who is None:
        campaign = table.fight.campaign
        return decision.default if campaign.practice or table.question in campaign.automatic_rulings else None
    fighter = table.combatants[decision.who]
    if not fighter.player_id:
        return preferences.preferred(state, {})
    wanted = preferences.wanted(state, fighter.preferences)
    just_posted = post.voice == Post.Voice.PLAYER and post.combatant_id == fighter.pk
    if wanted == preferences.ASK or (just_posted and decision.kind in preferences.ASKED_AT_ONCE):
        return None
    option = preferences.preferred(state, fighter.preferences)
    if decision.kind == "reaction" and wanted not in (preferences.BEST, option.do):
        _note_fallback(post, decision.who, wanted)
    return option


def _note_fallback(post: Post, who: int, wanted: str) -> None:
    if [who, wanted] not in post.fallbacks:
        post.fallbacks.append([who, wanted])
        post.save(update_fields=["fallbacks"])
