"""Annulling a closed fight. Its thread and dice stay, and its effects on sheets and standings are undone."""

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from campaigns.accounts.models import User
from combat.models import Fight, Post
from combat.models.standings import Bout, Result
from combat.selectors.fights import part_in
from combat.services.pipeline import change_fight
from combat.standings.selectors import season_number
from combat.standings.services import remove_results
from combat.tournaments.progress import advance_all, before_annulment
from warriors.fighting.annulment import check_reversible, reverse_fight
from warriors.models import Warrior
from warriors.prizes.services import discard


def _check(fight: Fight) -> None:
    if fight.status == Fight.Status.ANNULLED:
        raise ValidationError(_("This fight is already annulled."), code="annulled")
    bout = Bout.objects.filter(fight=fight).first()
    if not bout:
        raise ValidationError(_("Only a closed fight can be annulled."), code="not_closed")
    if bout.season != season_number(fight.campaign):
        raise ValidationError(_("This fight's season is closed, and its table is final."), code="past_season")
    for result in fight.results.select_related("warrior"):
        if Result.objects.filter(warrior=result.warrior, pk__gt=result.pk).exists():
            message = _("%(name)s has fought since. The later fight would have to be annulled first.")
            raise ValidationError(message % {"name": result.warrior}, code="fought_since")
        check_reversible(warrior=result.warrior, fight_id=fight.pk, memo=result.memo)


@transaction.atomic
def check_annullable(*, fight: Fight) -> None:
    """Raise if the fight cannot be annulled, and change nothing.

    Annulment frees a tournament winner from his next match, so that step is run and rolled back.
    """
    before_annulment(fight=fight)
    _check(fight)
    transaction.set_rollback(True)


@transaction.atomic
def annul(*, user: User, fight: Fight, reason: str) -> None:
    if not part_in(user, fight).referees:
        raise PermissionDenied(_("Only this fight's referee can do that."))
    # A tournament's lock comes before its fight's.
    before_annulment(fight=fight)
    with change_fight(user, fight) as locked:
        fighters = Warrior.objects.filter(pk__in=[one.warrior_id for one in locked.combatants])
        warriors = fighters.select_for_update().order_by("pk").in_bulk()
        _check(fight)
        post = locked.add_referee_post(reason, kind=Post.Kind.STORY, is_reason=True)
        for result in fight.results.all():
            reverse_fight(
                user=user,
                warrior=warriors[result.warrior_id],
                fight_id=fight.pk,
                memo=result.memo,
                reason=reason,
                post_number=post.number,
            )
        discard(fight.campaign.prizes.filter(fight_id=fight.pk), user)
        remove_results(fight)
        Bout.objects.filter(fight=fight).update(annulment=post)
        fight.status = Fight.Status.ANNULLED
    transaction.on_commit(lambda: advance_all(campaign=fight.campaign))
