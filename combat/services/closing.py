"""Writes a closed fight to its warriors' sheets and to the standings."""

from typing import Literal

from django.utils import timezone

from combat.engine import events as ev
from combat.engine.closing import learns, leaves_marks
from combat.engine.state import Fighter, State
from combat.models import Post
from combat.models.standings import Result
from combat.selectors.states import events_in_force
from combat.services import hooks
from combat.services.locked_fight import LockedFight
from combat.standings.services import enter_results
from warriors.fighting.annulment import memo_before_fight
from warriors.fighting.services import FightOutcome, PostNumbers, record_fight, release
from warriors.rules.body import with_limb_saved


def record_result(locked: LockedFight) -> None:
    fight = locked.fight
    fight.closed = timezone.now()
    fight.combatants.update(engaged=False)
    if fight.campaign.practice:
        release(warriors=[combatant.warrior for combatant in locked.combatants])
        return
    events = events_in_force(fight)
    posts = list(fight.posts.filter(last_event__gt=0).defer("text").order_by("last_event"))
    results = []
    for combatant in sorted(locked.combatants, key=lambda combatant: combatant.warrior_id):
        fighter, warrior = locked.state.fighters[combatant.number], combatant.warrior
        if fight.rung and combatant.house:
            continue
        if not fighter.has_joined:
            release(warriors=[warrior])
            continue
        aftermath = _aftermath(locked, fighter, events, posts)
        memo = memo_before_fight(warrior=warrior, week=aftermath.week)
        record_fight(warrior=warrior, aftermath=aftermath, fight_id=fight.pk)
        if aftermath.died:
            slayer = None if fighter.felled_by is None else locked.combatants[fighter.felled_by].warrior
            fight.deaths.create(warrior=warrior, slayer=slayer, date=fight.closed)
        results.append(
            Result(
                fight=fight,
                warrior=warrior,
                side=fighter.side,
                outcome=result_for(locked.state, fighter),
                ranked=not (aftermath.friendly or fight.rung),
                memo=memo,
            )
        )
    enter_results(fight, results)
    for hook in hooks.after_result:
        hook(locked, results)


def result_for(state: State, fighter: Fighter) -> Literal["win", "loss", "draw"]:
    assert state.verdict
    if fighter.forfeited:
        return "loss"
    if state.verdict.winner is None:
        return "draw"
    return "win" if state.verdict.winner == fighter.side else "loss"


def _aftermath(
    locked: LockedFight, fighter: Fighter, events: list[tuple[int, ev.Event]], posts: list[Post]
) -> FightOutcome:
    state, who = locked.state, fighter.id
    marked = leaves_marks(state, fighter)
    names = {int(n): name for post in posts for n, name in post.injury_names.items()}
    injuries = [(names.get(n, ""), e.injury) for n, e in events if isinstance(e, ev.Injured) and e.who == who]
    if locked.fight.rung and not state.rules.lethal:
        injuries = [(name, with_limb_saved(injury)) for name, injury in injuries]
    rolls = [event for _, event in events if isinstance(event, ev.ExperienceRolled) and event.who == who]
    slain = [other for other in state.fighters if other.status == "dead" and leaves_marks(state, other)]
    rivals = [other.id for other in state.fighters if other.side != fighter.side and other.has_joined]
    return FightOutcome(
        result=result_for(state, fighter),
        rivals=", ".join(locked.combatants[rival].name for rival in rivals),
        kills=sum(other.felled_by == who for other in slain),
        died=fighter in slain,
        injuries=tuple(injuries) if marked else (),
        experience=tuple((roll.trial, roll.dice[0].face, roll.gain) for roll in rolls),
        week=learns(state, fighter),
        friendly=state.setup.terms.friendly,
        posts=_post_numbers(who, events, posts),
    )


def _post_numbers(who: int, events: list[tuple[int, ev.Event]], posts: list[Post]) -> PostNumbers:
    result = death = None
    injuries = []
    for number, event in events:
        if isinstance(event, ev.FightEnded):
            result = _post_of(number, posts)
        elif isinstance(event, ev.StatusChanged) and (event.who, event.status) == (who, "dead"):
            death = _post_of(number, posts)
        elif isinstance(event, ev.Injured) and event.who == who:
            injuries.append(_post_of(number, posts))
    return PostNumbers(result, death, posts[-1].number, tuple(injuries))


def _post_of(event: int, posts: list[Post]) -> int | None:
    return next(post for post in posts if post.last_event >= event).number
