"""Fights against the house that begin at once: practice duels, and the bouts of the arena's ladder."""

from collections.abc import Sequence

from django.core.exceptions import PermissionDenied
from django.db import transaction
from msgspec.structs import replace

from campaigns.access.locks import lock_campaign
from campaigns.accounts.models import User
from combat.challenges.services.beginning import agree, engine_setup
from combat.challenges.services.places import Candidate, add_combatant, check_candidate
from combat.challenges.services.proposing import SIDES, create_fight, lock_for_challenge
from combat.engine.state import Terms
from combat.models import Fight, Post
from combat.selectors.sides import BLUE, RED
from combat.services.pipeline import change_fight
from warriors.fighting.services import engage


@transaction.atomic
def start_practice(*, user: User, entry: Candidate, opponent: Candidate) -> Fight:
    """Create a friendly fight against the house, and begin it at once."""
    campaign = entry.warrior.campaign
    lock_campaign(campaign)
    if not campaign.practice:
        raise PermissionDenied
    check_candidate(user, campaign, entry)
    fight = create_fight(campaign, user, Terms(friendly=True))
    add_combatant(fight, entry, SIDES[0], user, accepted=True)
    add_combatant(fight, opponent, SIDES[1], None, accepted=True)
    with change_fight(user, fight) as locked:
        agree(locked, needs_approval=False)
    return fight


@transaction.atomic
def start_ladder_bout(
    *, user: User, entry: Candidate, opponents: Sequence[Candidate], rung: int, lethal: bool, turn_hours: int
) -> Fight:
    """Begin a bout of the arena's ladder at once. Only the player's warrior is engaged."""
    campaign = lock_for_challenge(user, entry)
    if not campaign.arena:
        raise PermissionDenied
    fight = create_fight(campaign, user, Terms(), 1 + len(opponents), turn_hours)
    own = add_combatant(fight, entry, RED, user, accepted=True)
    for opponent in opponents:
        add_combatant(fight, opponent, BLUE, None, accepted=True)
    engage(warriors=[entry.warrior])
    own.engaged = True
    own.save(update_fields=["engaged"])
    with change_fight(user, fight) as locked:
        fight.rung, fight.team_places = rung, {RED: 1, BLUE: len(opponents)}
        locked.add_post(Post.Voice.HOUSE)
        setup = engine_setup(locked)
        entrants = tuple(replace(one, fixed=one.side == BLUE) for one in setup.entrants)
        locked.run(replace(setup, entrants=entrants, rules=replace(setup.rules, lethal=lethal)))
    return fight
