"""Asking a player to send his warrior into a fight under way, and each way in which that question ends."""

from collections.abc import Callable
from functools import partial

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaigns.accounts.models import User
from campaigns.notices.models import Kind
from campaigns.notices.services.notify import tell, withdraw_notices
from combat.challenges.services.places import Candidate, check_loadout
from combat.encounters.selectors import side_names
from combat.encounters.services.arrivals import check_arrival, require_open_to_arrivals, send_in, take_place
from combat.fights.services.posts import post_aside
from combat.models import Fight, Post
from combat.models.encounters import Summons
from combat.selectors import news
from combat.selectors.matchups import name_of
from combat.services.checks import require_referee
from combat.services.locked_fight import LockedFight
from combat.services.notices import referees_in
from combat.services.pipeline import change_fight
from warriors.models import Change, Warrior

NO_LONGER_WAITS = gettext_lazy("That call has been answered or withdrawn.")


def summon(locked: LockedFight, warrior: Warrior, side: str, exempt: bool) -> None:
    """Ask the warrior's player. The warrior is not engaged until he accepts."""
    assert warrior.owner
    fight, title = locked.fight, news.title_of(locked.part)
    summons = fight.summonses.create(warrior=warrior, player=warrior.owner, side=side, exempt=exempt)
    where = fight.campaign, _key(summons), summons.get_absolute_url()
    tell(
        [warrior.owner],
        Kind.SUMMONS,
        *where,
        actor=locked.user,
        name=str(warrior),
        news=lambda: f"{title()}\n{side_names(locked.part)[side]}",
    )


def accept_summons(*, user: User, fight: Fight, entry: Candidate, text: str = "") -> Post:
    with change_fight(user, fight) as locked:
        summons = _own_summons(locked, entry.warrior)
        require_open_to_arrivals(locked)
        check_arrival(locked, entry.warrior, summons.side)
        check_loadout(entry)
        combatant = take_place(locked, entry, summons.side, user)
        combatant.exempt = summons.exempt
        combatant.save(update_fields=["exempt"])
        post = locked.add_post(Post.Voice.PLAYER, combatant, text)
        send_in(locked, combatant)
        withdraw_notices(_key(summons))
        summons.delete()
    return post


@transaction.atomic
def decline_summons(*, user: User, fight: Fight, warrior: Warrior, text: str = "") -> None:
    """The player's words, if any, go in the side thread, since he has no part in the story."""
    with change_fight(user, fight) as locked:
        _tell_referees_and_delete(_own_summons(locked, warrior), user)
    if text:
        post_aside(user=user, fight=fight, text=text)


def withdraw_summons(*, user: User, fight: Fight, warrior: Warrior) -> None:
    with change_fight(user, fight) as locked:
        require_referee(locked.part)
        _tell_player_and_delete(
            _summons(locked, warrior), user, lambda: _("The referee has withdrawn the call.")
        )


def lapse_when_over(locked: LockedFight) -> None:
    """Withdraw the calls to a fight that has just ended. The pipeline calls it at every save."""
    if locked.state.verdict and not locked.part.state.verdict:
        for summons in locked.fight.summonses.all():
            _tell_player_and_delete(summons, None, lambda: _("The fight ended before you answered the call."))


def lapse_with_warrior(warrior: Warrior, change: Change.Kind) -> None:
    """Withdraw the calls to a warrior who has changed hands, retired or died."""
    for summons in Summons.objects.filter(warrior=warrior):
        _tell_referees_and_delete(summons, None)


def _key(summons: Summons) -> str:
    return f"summons:{summons.fight_id}:{summons.warrior_id}"


def _summons(locked: LockedFight, warrior: Warrior) -> Summons:
    if summons := locked.fight.summonses.filter(warrior=warrior).first():
        return summons
    raise ValidationError(NO_LONGER_WAITS, code="stale")


def _own_summons(locked: LockedFight, warrior: Warrior) -> Summons:
    summons = _summons(locked, warrior)
    if summons.player != locked.user:
        raise PermissionDenied(_("That warrior is not yours."))
    return summons


def _tell_player_and_delete(summons: Summons, actor: User | None, why: Callable[[], str]) -> None:
    where = summons.fight.campaign, _key(summons), summons.fight.get_absolute_url()
    tell([summons.player], Kind.LOST_PLACE, *where, actor=actor, name=str(summons.warrior), news=why)
    summons.delete()


def _tell_referees_and_delete(summons: Summons, actor: User | None) -> None:
    fight = summons.fight
    title = partial(name_of, fight, list(fight.combatants.all()))
    where = fight.campaign, _key(summons), fight.get_absolute_url()
    tell(referees_in(fight), Kind.STAYS_OUT, *where, actor=actor, name=str(summons.warrior), news=title)
    summons.delete()
