"""Duels between the arena's players. They are friendlies, so that none can help or harm a climb."""

from contextlib import suppress
from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns.accounts.models import User
from combat.challenges.services import duels, proposing
from combat.engine.state import Terms
from combat.models import Fight
from palestra.arena.models import Career
from palestra.arena.selectors import duels_of, open_challenges
from palestra.arena.services.bouts import candidate
from palestra.arena.services.careers import lock_career
from warriors.models import Warrior

TERMS = Terms(friendly=True)
# The most challenges that one warrior may have waiting, made or received.
MAX_WAITING = 3
CHALLENGE_AGAIN_AFTER = timedelta(days=1)
_TRIES = 5


@transaction.atomic
def challenge(*, user: User, career: Career, rival: Warrior) -> Fight:
    """Challenge one warrior. The limits keep strangers from filling his player's inbox."""
    lock_career(user, career)
    warrior = career.warrior
    _require_room(warrior)
    _require_room(rival)
    unfought = (Fight.Status.PROPOSED, Fight.Status.CANCELLED)
    lately = warrior.campaign.fights.filter(proposer=user, created__gt=timezone.now() - CHALLENGE_AGAIN_AFTER)
    if (
        rival.owner_id
        and lately.filter(
            status__in=unfought, combatants__number=1, combatants__player=rival.owner_id
        ).exists()
    ):
        raise ValidationError(_("You have challenged that player already. Give it a day."), code="too_soon")
    return duels.challenge(user=user, entry=candidate(warrior), rival=rival, terms=TERMS)


@transaction.atomic
def meet_anyone(*, user: User, career: Career) -> Fight:
    """Take the oldest open challenge or, if there is none, leave one for the next player."""
    lock_career(user, career)
    entry, arena = candidate(career.warrior), career.warrior.campaign
    proposing.lock_for_challenge(user, entry)
    for challenger in open_challenges(arena, user.pk)[:_TRIES]:
        # A challenger may have broken an arm since, and be unable to carry what he offered.
        with suppress(ValidationError):
            duels.accept(user=user, fight=challenger.fight, entry=entry)
            return challenger.fight
    waiting = duels_of(user).filter(status=Fight.Status.PROPOSED, combatants__warrior=career.warrior)
    if left := waiting.exclude(combatants__number=1).first():
        return left
    _require_room(career.warrior)
    return duels.challenge(user=user, entry=entry, rival=None, terms=TERMS)


def _require_room(warrior: Warrior) -> None:
    if (
        not warrior.house
        and warrior.combats.filter(fight__status=Fight.Status.PROPOSED).count() >= MAX_WAITING
    ):
        message = _("%(name)s has %(most)d challenges waiting already.")
        raise ValidationError(message % {"name": warrior, "most": MAX_WAITING}, code="too_many")
