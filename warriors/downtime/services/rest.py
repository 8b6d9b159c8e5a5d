"""Granting weeks of rest. Each warrior has his own count of game weeks."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaigns.access.locks import lock_campaign
from campaigns.access.seats import require_not_archived, require_referee
from campaigns.accounts.models import User
from campaigns.models import Campaign
from campaigns.notices.models import Kind
from campaigns.notices.services.notify import tell
from warriors.models import Change, Warrior
from warriors.sheets.selectors.numbers import injuries_of
from warriors.sheets.services.changes import lock_warrior, record_change, require_unengaged

MAX_WEEKS = 52


@transaction.atomic
def grant_rest(
    *, user: User, campaign: Campaign, weeks: int, warrior: Warrior | None = None
) -> list[Warrior]:
    """Grant rest to one warrior, or else to every active one who is not in a fight.

    Return those who rested.
    """
    lock_campaign(campaign)
    require_referee(user, campaign)
    require_not_archived(campaign)
    if not 1 <= weeks <= MAX_WEEKS:
        raise ValidationError({"weeks": _("Grant from 1 to %(most)d weeks.") % {"most": MAX_WEEKS}})
    free = Warrior.objects.filter(campaign=campaign, status=Warrior.Status.ACTIVE, engaged=False)
    if warrior:
        lock_warrior(warrior)
        require_unengaged(warrior)
        free = free.filter(pk=warrior.pk)
    resting = list(free.select_for_update().order_by("pk"))
    if not resting:
        raise ValidationError(_("Only active warriors who are not in a fight can rest."), code="nobody")
    for each in resting:
        rest = record_change(each, Change.Kind.RESTED, actor=user, weeks=weeks)
        pass_weeks(each, weeks)
        _announce_rest(rest, weeks)
    return resting


def _announce_rest(rest: Change, weeks: int) -> None:
    def how_long() -> str:
        return ngettext("%(count)d week passes.", "%(count)d weeks pass.", weeks) % {"count": weeks}

    warrior = rest.warrior
    if warrior.owner:
        where = warrior.campaign, f"rest:{rest.pk}", warrior.get_absolute_url()
        tell([warrior.owner], Kind.RESTED, *where, actor=rest.actor, name=warrior.name, news=how_long)


def pass_weeks(warrior: Warrior, weeks: int, fight_id: int | None = None) -> None:
    """Add weeks to a warrior's count, and advance the mending of his injuries."""
    warrior.weeks += weeks
    warrior.save(update_fields=["weeks"])
    for injury in injuries_of(warrior):
        if injury.weeks is None:
            continue
        injury.weeks = max(0, injury.weeks - weeks)
        injury.save(update_fields=["weeks"])
        if not injury.weeks:
            record_change(
                warrior, Change.Kind.MENDED, fight_id=fight_id, name=injury.name, injury=injury.pinned()
            )
