"""Claim links, transfers and a referee's retirements.

Only a player or referee of the campaign may own a warrior, and the owner never changes during a fight.
"""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from campaigns.access import locks
from campaigns.access.seats import require_not_archived, seat_of
from campaigns.accounts.models import User
from campaigns.members.services.joining import admit
from campaigns.models import Role
from campaigns.prose.fields import check_prose
from warriors.models import Change, Claim, Warrior
from warriors.sheets.selectors.rosters import allowance, claim_by_token
from warriors.sheets.services.changes import lock_warrior, record_change, require_unengaged
from warriors.sheets.services.notices import announce_transfer


@transaction.atomic
def offer_claim(*, user: User, warrior: Warrior) -> Claim:
    """Create a claim link. A warrior has one link at a time, so asking twice gives the same one."""
    locks.lock_as_referee(user, warrior.campaign)
    lock_warrior(warrior)
    if not warrior.unclaimed:
        raise ValidationError(_("This warrior is not waiting for a player."), code="stale")
    return Claim.objects.get_or_create(warrior=warrior)[0]


@transaction.atomic
def revoke_claim(*, user: User, warrior: Warrior) -> None:
    locks.lock_as_referee(user, warrior.campaign)
    Claim.objects.filter(warrior=warrior).delete()


@transaction.atomic
def claim_warrior(*, user: User, claim: Claim) -> None:
    """Give the user the link's warrior.

    The link is also an invitation for one use: it makes a newcomer or spectator a player.
    """
    warrior, campaign = claim.warrior, claim.warrior.campaign
    locks.lock_for_management(campaign)
    require_not_archived(campaign)
    if not claim_by_token(claim.token):
        raise ValidationError(_("This link no longer works."), code="revoked")
    if not seat_of(user, campaign).plays:
        admit(campaign, user, Role.PLAYER)
    _set_owner(warrior, user)
    record_change(warrior, Change.Kind.CLAIMED, actor=user)


@transaction.atomic
def transfer_warrior(*, user: User, warrior: Warrior, owner: User | None, note: str = "") -> None:
    """Give a warrior to another player or, with no `owner`, leave him to be claimed."""
    locks.lock_as_referee(user, warrior.campaign)
    check_prose(note)
    former = User.objects.filter(warriors=warrior).first()
    _set_owner(warrior, owner)
    announce_transfer(warrior, former, user, note)
    record_change(warrior, Change.Kind.TRANSFERRED, actor=user, note=note, owned=bool(owner))


@transaction.atomic
def retire_as_referee(*, user: User, warrior: Warrior, note: str = "") -> None:
    locks.lock_as_referee(user, warrior.campaign)
    lock_warrior(warrior)
    require_unengaged(warrior)
    check_prose(note)
    if warrior.status != Warrior.Status.ACTIVE:
        raise ValidationError(_("Only an active warrior can be retired."), code="stale")
    warrior.status = Warrior.Status.RETIRED
    warrior.save(update_fields=["status"])
    record_change(warrior, Change.Kind.RETIRED, actor=user, note=note)


def _set_owner(warrior: Warrior, owner: User | None) -> None:
    campaign = warrior.campaign
    if owner and not seat_of(owner, campaign).plays:
        raise ValidationError({"owner": _("Choose a player of this campaign.")})
    lock_warrior(warrior)
    require_unengaged(warrior)
    if not warrior.transferable:
        raise ValidationError(_("This warrior cannot change hands."), code="not_transferable")
    if warrior.owner == owner:
        raise ValidationError({"owner": _("That would change nothing.")})
    if owner and warrior.living and not allowance(campaign, owner.pk).has_room:
        message = _(
            "%(player)s already has as many living warriors as this campaign allows. "
            "A referee can raise the limit."
        )
        raise ValidationError(message % {"player": owner}, code="no_room")
    warrior.owner, warrior.allows_ambush = owner, False
    warrior.save(update_fields=["owner", "allows_ambush"])
    Claim.objects.filter(warrior=warrior).delete()
