"""What every proposed duel, melee or match needs: its row, its terms and their checks."""

import secrets

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from campaigns.access.locks import lock_campaign
from campaigns.access.seats import require_not_archived
from campaigns.accounts.models import User
from campaigns.models import Campaign
from combat.challenges.services.places import Candidate, check_candidate
from combat.engine.dice import commitment
from combat.engine.state import MAX_ROUNDS, Terms
from combat.models import Fight, Post
from combat.models.deadlines import MAX_HOURS
from combat.selectors.sides import BLUE, RED
from combat.services.locked_fight import LockedFight

SIDES = (RED, BLUE)
SEED_BYTES = 32


def lock_for_challenge(user: User, entry: Candidate) -> Campaign:
    """Lock the campaign, check that the user may send this warrior, and return the campaign."""
    campaign = entry.warrior.campaign
    # The same form sent twice at once queues here, so that the second finds the first.
    lock_campaign(campaign)
    require_not_archived(campaign)
    check_candidate(user, campaign, entry)
    return campaign


def create_fight(
    campaign: Campaign, proposer: User | None, terms: Terms, places: int = 2, turn_hours: int | None = None
) -> Fight:
    """Create a proposed fight, with its secret seed and no fighters yet."""
    check_turn_hours(turn_hours)
    rounds = checked_rounds(terms.round_limit)
    seed = secrets.token_bytes(SEED_BYTES)
    return Fight.objects.create(
        campaign=campaign,
        proposer=proposer,
        places=places,
        turn_hours=turn_hours,
        round_limit=rounds,
        first_blood=terms.first_blood,
        friendly=terms.friendly,
        pin_yields=terms.pin_yields,
        stunts=terms.stunts,
        seed=seed.hex(),
        commitment=commitment(seed),
    )


def checked_rounds(rounds: int | None) -> int:
    if rounds is None or not 1 <= rounds <= MAX_ROUNDS:
        raise ValidationError(
            {"round_limit": _("A fight lasts from 1 to %(most)d rounds.") % {"most": MAX_ROUNDS}}
        )
    return rounds


def check_turn_hours(hours: int | None) -> None:
    if hours is not None and not 0 <= hours <= MAX_HOURS:
        raise ValidationError({"turn_hours": _("Give from 0 to %(most)d hours.") % {"most": MAX_HOURS}})


def require_status(locked: LockedFight, *statuses: str) -> None:
    if locked.fight.status not in statuses:
        raise ValidationError(_("This challenge has been answered already."), code="stale")


def add_comment(locked: LockedFight, text: str) -> None:
    """Post the user's optional words as a story post, as his own fighter if he has one."""
    if text:
        speaker = next((one for one in locked.part.own if not one.house), None)
        voice = Post.Voice.REFEREE if locked.part.referees and not speaker else Post.Voice.PLAYER
        locked.add_post(voice, speaker, text, Post.Kind.STORY)
