"""Queuing and running simulations.

The worker runs short batches, so that none delays a deadline or a notice.
"""

import logging
import random
import time
from collections import Counter
from collections.abc import Sequence
from datetime import timedelta

import msgspec
from django.core.exceptions import ValidationError
from django.db import DatabaseError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns.access.locks import lock_user
from campaigns.access.seats import require_player
from campaigns.accounts.models import User
from campaigns.models import Campaign
from combat.challenges.services.places import Candidate
from combat.challenges.services.proposing import checked_rounds
from combat.engine.simulation import FastDice, play_out
from combat.engine.state import Entrant, Setup, Terms
from combat.models.simulations import Simulation
from combat.policies.manners import plain, player_named
from combat.selectors.sides import DUEL
from combat.services.refusals import refusal
from combat.stunts.selectors import book_of
from warriors.sheets.selectors.numbers import check_kit, kit_of, sheet_of
from warriors.sheets.selectors.rosters import living_warriors

SIZES = (200, 1000, 5000)
MAX_RUNNING = 2
MAX_PER_DAY = 30
KEPT_FOR = timedelta(days=30)
BATCH = 100
# Weighing every option takes several times as long as a plain turn.
BATCH_WITH_CHOICES = 20
SWEEP_SECONDS = 3

logger = logging.getLogger(__name__)


@transaction.atomic
def queue_simulation(
    *,
    user: User,
    campaign: Campaign,
    entries: Sequence[Candidate],
    terms: Terms,
    fights: int,
    plays: Sequence[str] = ("plain", "plain"),
) -> Simulation:
    """Queue a simulation within the user's limits, or return the same one if it is still running."""
    require_player(user, campaign)
    offered = set(living_warriors(campaign, user).values_list("pk", flat=True))
    here = all(entry.warrior.pk in offered for entry in entries)
    if fights not in SIZES or len(entries) != DUEL or len(plays) != DUEL or not here:
        raise ValidationError(_("That match-up cannot be simulated here."))
    checked_rounds(terms.round_limit)
    for entry in entries:
        check_kit(entry.warrior, entry.kit or kit_of(entry.warrior))
        if entry.style and all(style.key != entry.style for style in sheet_of(entry.warrior).styles):
            raise refusal("unknown_style")
    book = book_of(campaign) if terms.stunts else ()
    if not all(player_named(one, book) for one in plays):
        raise refusal("unknown_stunt")
    entrants = (
        Entrant(str(n), sheet_of(one.warrior, one.kit), one.style or None) for n, one in enumerate(entries)
    )
    setup = msgspec.json.encode(Setup(tuple(entrants), campaign.rules, terms, stunts=book)).decode()
    # Two requests at once queue here, so that both are counted.
    lock_user(user)
    own = user.simulations
    own.filter(created__lt=timezone.now() - KEPT_FOR).delete()
    alike = own.filter(finished=False, campaign=campaign, setup=setup, fights=fights)
    if repeated := next((one for one in alike if one.plays == list(plays)), None):
        return repeated
    if own.filter(finished=False).count() >= MAX_RUNNING:
        raise ValidationError(_("Wait until one of your simulations has finished."), code="busy")
    if own.filter(created__gt=timezone.now() - timedelta(days=1)).count() >= MAX_PER_DAY:
        raise ValidationError(
            _("You can run %(most)d simulations a day.") % {"most": MAX_PER_DAY}, code="limit"
        )
    return own.create(
        campaign=campaign,
        names=[str(one.warrior) for one in entries],
        setup=setup,
        fights=fights,
        plays=list(plays),
    )


def run_simulations() -> None:
    """Run batches for a few seconds.

    The least advanced simulation goes next, so a small one never waits behind a large one.
    """
    until = time.monotonic() + SWEEP_SECONDS
    waiting = Simulation.objects.filter(finished=False).order_by("fought", "pk")
    while time.monotonic() < until and (simulation := waiting.first()):
        try:
            _fight_a_batch(simulation)
        except DatabaseError:
            raise
        except Exception:
            # It would fail in the same way at every sweep, and always be first in the queue.
            logger.exception("Simulation %s cannot go on", simulation.pk)
            waiting.filter(pk=simulation.pk).update(finished=True)


def _fight_a_batch(simulation: Simulation) -> None:
    setup = msgspec.json.decode(simulation.setup, type=Setup)
    dice = FastDice(random.Random(f"{simulation.pk}:{simulation.fought}").random)
    wins, deaths, lengths = (
        Counter(tally) for tally in (simulation.wins, simulation.deaths, simulation.lengths)
    )
    players = [player_named(one, setup.stunts) or plain for one in simulation.plays]
    batch = BATCH if all(one is plain for one in players) else BATCH_WITH_CHOICES
    fought = min(simulation.fights, simulation.fought + batch)
    for _fight in range(simulation.fought, fought):
        state = play_out(setup, dice, players).state
        wins.update([state.verdict.winner] if state.verdict and state.verdict.winner else [])
        deaths.update(fighter.side for fighter in state.fighters if fighter.status == "dead")
        lengths[str(max(1, state.round))] += 1
    # If another worker has fought the same batch meanwhile, this changes nothing.
    Simulation.objects.filter(pk=simulation.pk, fought=simulation.fought).update(
        fought=fought, wins=wins, deaths=deaths, lengths=lengths, finished=fought == simulation.fights
    )
